// Runs damit's test vectors against rules.mjs, with no port process:
//
//   damit vectors exported
//   DAMIT_VECTORS=exported node --test vectors.test.mjs

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { respond } from "./rules.mjs";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

function readVectors(root) {
  const advice = "Run `damit vectors DIR`, and set DAMIT_VECTORS to that DIR.";
  if (!root) throw new Error(`DAMIT_VECTORS is not set. ${advice}`);
  const manifest = join(root, "manifest.json");
  if (!existsSync(manifest)) throw new Error(`There is no ${manifest}. ${advice}`);
  const { files } = readJson(manifest);
  const { ops } = respond({ op: "hello" });
  return ops.flatMap((op) => readJson(join(root, files[op])).vectors);
}

/** Legal actions may come in any order. All else, this port writes just as damit does. */
function comparable(response) {
  if (response.steps) return { ...response, steps: response.steps.map(comparable) };
  return response.actions ? { ...response, actions: response.actions.toSorted() } : response;
}

for (const { id, description, request, response } of readVectors(process.env.DAMIT_VECTORS)) {
  test(`${id}: ${description}`, () => {
    assert.deepEqual(comparable(respond(request)), comparable(response));
  });
}

// Runs damit's test vectors against rules.mjs, with no port process:
//
//   damit vectors exported
//   DAMIT_VECTORS=exported node --test vectors.test.mjs

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { respond } from "./rules.mjs";

function readVectors(root) {
  const advice = "Run `damit vectors DIR`, and set DAMIT_VECTORS to that DIR.";
  if (!root) throw new Error(`DAMIT_VECTORS is not set. ${advice}`);
  const folder = join(root, "vectors");
  const vectors = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")).vectors);
  if (vectors.length === 0) throw new Error(`There are no vectors in ${folder}. ${advice}`);
  return vectors;
}

/** Legal actions may come in any order. All else, this port writes just as damit does. */
const comparable = (response) =>
  response.actions ? { ...response, actions: response.actions.toSorted() } : response;

for (const { id, description, request, response } of readVectors(process.env.DAMIT_VECTORS)) {
  test(`${id}: ${description}`, () => {
    assert.deepEqual(comparable(respond(request)), comparable(response));
  });
}

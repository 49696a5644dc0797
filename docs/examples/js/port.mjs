// The loop of docs/protocol.md: one line of JSON in, one line of JSON out.
// Check it with: damit check -- node port.mjs
// Standard output is for responses only, so debug with console.error.

import { createInterface } from "node:readline";
import { respond } from "./rules.mjs";

function answer(line) {
  let request;
  try {
    request = JSON.parse(line);
    return respond(request);
  } catch (error) {
    console.error(error);
    return { id: request?.id ?? null, error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  process.stdout.write(`${JSON.stringify(answer(line))}\n`);
}

// Cargo's runner for unit tests that are built for the browser. They have nowhere to print, and
// a failure ends in a trap, whose stack names the test.

import { readFileSync } from "node:fs";

Error.stackTraceLimit = 50;
const { instance } = await WebAssembly.instantiate(readFileSync(String(process.argv[2])));
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);

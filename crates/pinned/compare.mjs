// Runs the WebAssembly build and compares its text with the native build's, byte for byte:
//   print-native | node compare.mjs pinned.wasm
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
/** @type {number} */
const address = instance.exports.everything_address();
/** @type {Uint8Array} */
const memory = new Uint8Array(instance.exports.memory.buffer, address);
/** @type {string} */
const wasm = new TextDecoder().decode(memory.subarray(0, memory.indexOf(0)));

/** @type {Buffer[]} */
const native = await process.stdin.toArray();
assert.equal(wasm, Buffer.concat(native).toString());
console.log(`WebAssembly gives the same ${wasm.split("\n").length} lines as the native build`);

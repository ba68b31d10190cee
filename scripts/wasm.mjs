// Searches under WebAssembly, with SIMD and without, and fails unless the native program gives
// the same move and nodes.
// Usage: node scripts/wasm.mjs MODULE NARABE
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const DEPTH = 12;
const OPENING = "h8 g8 g7 f7 h7 f6";
const TO_THE_BLUNDER = "g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 e5";

const [module, narabe] = process.argv.slice(2);
const { exports } = (await WebAssembly.instantiate(readFileSync(module))).instance;

function play(moves) {
  for (const move of moves.split(" ")) {
    assert(exports.play(move.charCodeAt(0) - 97, Number(move.slice(1)) - 1), move);
  }
}

play(OPENING);
const flags = ["analyze", OPENING, `--depth=${DEPTH}`, "--json"];
const { best, nodes } = JSON.parse(execFileSync(narabe, flags));
assert.equal(exports.paths(), 2, "SIMD and plain Rust");
for (const path of [0, 1]) {
  const point = exports.search(DEPTH, path);
  const name = String.fromCharCode(97 + (point % 32)) + (Math.floor(point / 32) + 1);
  assert.deepEqual({ best: name, nodes: exports.nodes() }, { best, nodes });
}

assert(!exports.wins(1000));
play(TO_THE_BLUNDER);
assert(exports.wins(10_000_000));
console.log(`wasm32: ${best} after ${nodes} nodes, as on this machine; the win is proved.`);

// Splits a function into its instructions.
import { Reader } from "./binary.js";

/** The opcodes that the build looks for or writes. */
export const OP = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  localGet: 0x20,
  localSet: 0x21,
  i32Const: 0x41,
  i64Const: 0x42,
  i32Eqz: 0x45,
};

const PREFIX = 0xfc;

/**
 * How many LEB128 operands follow each opcode that Go writes, from a first opcode to a last. A block's type reads as one.
 * @type {[first: number, last: number, operands: number][]}
 */
const RANGES = [
  [0x00, 0x01, 0], // unreachable, nop
  [0x02, 0x04, 1], // block, loop, if
  [0x05, 0x05, 0], // else
  [0x0b, 0x0b, 0], // end
  [0x0c, 0x0d, 1], // br, br_if
  [0x0f, 0x0f, 0], // return
  [0x10, 0x10, 1], // call
  [0x11, 0x11, 2], // call_indirect
  [0x1a, 0x1b, 0], // drop, select
  [0x20, 0x24, 1], // locals and globals
  [0x28, 0x3e, 2], // loads and stores
  [0x3f, 0x42, 1], // the memory's size, and whole constants
  [0x45, 0xc4, 0], // arithmetic
];
const OPERANDS = Array.from({ length: 256 }, (_, op) => RANGES.find(([first, last]) => first <= op && op <= last)?.[2]);
// After the prefix come the eight truncations, and then memory.copy and memory.fill.
const OPERANDS_AFTER_PREFIX = [0, 0, 0, 0, 0, 0, 0, 0, undefined, undefined, 2, 1];
const FLOAT_BYTES = new Map([
  [0x43, 4],
  [0x44, 8],
]);

/**
 * @typedef {object} Instruction
 * @property {number} op
 * @property {number} operand The last, such as a label or a constant.
 * @property {number[]} [labels] Those of a br_table, with the default last.
 * @property {number} start Where it is in the function's body.
 * @property {number} end
 */

/**
 * @param {Uint8Array} body
 * @throws {RangeError} At an instruction that Go is not known to write, since its length would be a guess.
 */
export function instructionsOf(body) {
  const reader = new Reader(body);
  reader.list(() => [reader.number(), reader.byte()]); // the locals
  const instructions = [];
  while (!reader.isDone) instructions.push(readInstruction(reader));
  return instructions;
}

/**
 * @param {Reader} reader
 * @returns {Instruction}
 */
function readInstruction(reader) {
  const start = reader.place;
  const op = reader.byte();
  let operand = 0;
  let labels;
  if (op === OP.brTable) {
    labels = [...reader.list(() => reader.number()), reader.number()];
  } else if (FLOAT_BYTES.has(op)) {
    reader.place += FLOAT_BYTES.get(op) ?? 0;
  } else {
    const operands = op === PREFIX ? OPERANDS_AFTER_PREFIX[reader.number()] : OPERANDS[op];
    if (operands === undefined) throw new RangeError(`the build does not know the instruction 0x${op.toString(16)}; add it to build/instructions.js`);
    for (let i = 0; i < operands; i++) operand = reader.number();
  }
  return { op, operand, labels, start, end: reader.place };
}

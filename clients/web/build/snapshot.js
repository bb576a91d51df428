// Starts the module once, at build time, and makes the memory that this leaves its first contents.
//
// A host compiles each function when it is first called. Starting Go and reading the built-in sets
// call a thousand functions that play does not, and compiling those would be most of the wait for a first reply.
// Wizer does this job too, but gives the module a real clock and random bytes, so no two builds would be the same.
import { wasiFor } from "../src/internal/wasi.js";
import { changeSections, join, list, SECTION, sectionOf, signed, sized, unsigned } from "./binary.js";

/** @import { Reader } from "./binary.js" */

const PAGE_BYTES = 65536;
const GLOBAL_EXPORT = 3;
const OP = { end: 0x0b, i32Const: 0x41, i64Const: 0x42 };
const START = "_initialize";
// Memory starts as zeros, so a run this long is left out. A host is slow to read many short segments.
const GAP = Buffer.alloc(96);

/**
 * Gives a module that is ready for calls, with no `_initialize`.
 * @param {Uint8Array} module
 */
export function snapshot(module) {
  const exports = start(new WebAssembly.Module(exportGlobals(module)));
  const memory = Buffer.from(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
  const valueOf = (/** @type {number} */ index) => /** @type {WebAssembly.Global} */ (exports[`global ${index}`]).value;
  return changeSections(module, {
    [SECTION.memory]: () => list([[0, ...unsigned(memory.length / PAGE_BYTES)]]), // The 0 says that it has no largest size.
    [SECTION.global]: (section) => list(readGlobals(section).map((head, index) => [...head, ...signed(valueOf(index)), OP.end])),
    [SECTION.export]: (section) => list(readExports(section).flatMap(({ name, bytes }) => (name === START ? [] : [bytes]))),
    [SECTION.data]: () => list([...segmentsOf(memory)]),
  });
}

/**
 * The clock stands still and the random bytes are fixed, so that every build gives the same file.
 * Go's own generator is then the same in every copy, which is why base/seed asks the host.
 * @param {WebAssembly.Module} module
 */
function start(module) {
  const memory = () => /** @type {WebAssembly.Memory} */ (exports.memory).buffer;
  const wasi = wasiFor(module, memory, { milliseconds: () => 0, fillAtRandom: (bytes) => bytes.fill(1) });
  const { exports } = new WebAssembly.Instance(module, { host: { reply() {} }, wasi_snapshot_preview1: wasi });
  /** @type {() => void} */ (exports[START])();
  return exports;
}

/**
 * Go keeps its stack pointer and its goroutine in globals, which can be read only if they are exported.
 * @param {Uint8Array} module
 */
function exportGlobals(module) {
  const added = readGlobals(sectionOf(module, SECTION.global)).map((_, index) => writeExport(`global ${index}`, GLOBAL_EXPORT, index));
  return changeSections(module, { [SECTION.export]: (section) => list([...readExports(section).map(({ bytes }) => bytes), ...added]) });
}

/**
 * Gives what comes before each one's first value: its type, whether it may change, and the opcode of the constant.
 * @param {Reader} section
 */
function readGlobals(section) {
  return section.list(() => {
    const head = [section.byte(), section.byte(), section.byte()];
    section.number();
    if (![OP.i32Const, OP.i64Const].includes(head[2] ?? 0) || section.byte() !== OP.end) throw new RangeError("a global is not a whole number");
    return head;
  });
}

/** @param {Reader} section */
function readExports(section) {
  return section.list(() => {
    const name = Buffer.from(section.sized()).toString();
    return { name, bytes: writeExport(name, section.byte(), section.number()) };
  });
}

/**
 * @param {string} name
 * @param {number} kind
 * @param {number} index
 */
const writeExport = (name, kind, index) => join([sized(Buffer.from(name)), [kind], unsigned(index)]);

/** @param {Buffer} memory */
function* segmentsOf(memory) {
  for (let place = 0; place < memory.length; place++) {
    if (memory[place] === 0) continue;
    const gap = memory.indexOf(GAP, place);
    const content = memory.subarray(place, gap < 0 ? memory.length : gap);
    yield join([[0, OP.i32Const, ...signed(place), OP.end], sized(content)]);
    place += content.length;
  }
}

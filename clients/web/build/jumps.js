// Makes the forward jumps of Go's functions direct.
//
// WebAssembly has no goto, and a goroutine must be able to resume in the middle of a function. So Go lays each
// function out as numbered parts, and a table at the top leads to the part that local 0 names:
//
//   loop
//     block block block
//       local.get 0, br_table
//     end, part 0
//     end, part 1
//     end, part 2
//   end
//
// Every jump, even that of a plain `if`, sets local 0 and goes round the loop. That is slow, and V8 also takes it for a
// hot loop, and spends a processor on optimizing code that runs once. A later part can be reached by leaving its block.
import { changeSections, join, list, SECTION, sized, unsigned } from "./binary.js";
import { instructionsOf, OP } from "./instructions.js";

/** @import { Instruction } from "./instructions.js" */
/** @typedef {{start: number, end: number, bytes: number[]}} Edit */

// A plain call has 0 in local 0, and need not search the table.
const SKIP_THE_TABLE = [OP.localGet, 0, OP.i32Eqz, OP.brIf, 0];

/** @param {Uint8Array} module */
export function straightenJumps(module) {
  return changeSections(module, { [SECTION.code]: (code) => list(code.list(() => sized(straighten(code.sized())))) });
}

/** @param {Uint8Array} body */
function straighten(body) {
  const pieces = [];
  let place = 0;
  for (const { start, end, bytes } of editsOf(instructionsOf(body))) {
    pieces.push(body.subarray(place, start), bytes);
    place = end;
  }
  return join([...pieces, body.subarray(place)]);
}

/**
 * A function that is not laid out as above gets none.
 * @param {Instruction[]} code
 * @returns {Generator<Edit>}
 */
function* editsOf(code) {
  const at = (/** @type {number} */ i) => /** @type {Instruction} */ (code[i]);
  const top = code.findIndex(({ op }) => op === OP.brTable);
  const table = code[top]?.labels;
  if (!table || table[0] !== 0 || at(top - 1).op !== OP.localGet || at(top - 1).operand !== 0) return;
  yield { start: at(top - 1).start, end: at(top - 1).start, bytes: SKIP_THE_TABLE };

  const lastPart = table.at(-1) ?? 0;
  if (code[top - lastPart - 3]?.op !== OP.loop) return;
  // The depth counts only the blocks that the part has opened itself.
  let [part, depth] = [-1, 0];
  for (let i = top + 1; part <= lastPart; i++) {
    const { op, operand } = at(i);
    if (op === OP.block || op === OP.loop || op === OP.if) depth++;
    else if (op === OP.end && depth > 0) depth--;
    else if (op === OP.end) part++;
    if (op !== OP.br || operand !== depth + lastPart - part) continue;

    const [constant, set] = [at(i - 2), at(i - 1)];
    if (constant.op !== OP.i32Const || set.op !== OP.localSet || set.operand !== 0) continue;
    const partsSkipped = (table[constant.operand] ?? lastPart) - part - 1;
    if (partsSkipped < 0) continue;
    const isAllOfAnIf = at(i - 3).op === OP.if && at(i + 1).op === OP.end;
    yield isAllOfAnIf
      ? { start: at(i - 3).start, end: at(i + 1).end, bytes: [OP.brIf, ...unsigned(depth - 1 + partsSkipped)] }
      : { start: constant.start, end: at(i).end, bytes: [OP.br, ...unsigned(depth + partsSkipped)] };
  }
}

// A body as its tree of named parts, for one whose figure would be too crowded to read.

import { h } from './dom.js';
import { percent, words } from './format.js';
import { grow } from './skeleton.js';

/** @import { PartState } from './anatomy.js' */
/** @import { Child } from './dom.js' */
/** @import { Joint } from './skeleton.js' */

/** Deeper parts are not indented further, or a long tail would leave the screen. */
const maxDepth = 4;

/**
 * The root has a box, and so has each branch that leaves it.
 * @param {PartState[]} parts
 * @param {(part: PartState) => number} heatOf
 */
export function outline(parts, heatOf) {
  const root = grow(parts);
  const isTip = (/** @type {Joint} */ { children }) => children.length === 0;
  const chipOf = (/** @type {Joint} */ { part }) => chip(/** @type {PartState} */ (part), heatOf);
  /** @type {(joint: Joint, depth: number) => Child} */
  const line = (joint, depth) => h('p', { style: { '--depth': Math.min(depth, maxDepth) } }, chipOf(joint), joint.children.filter(isTip).map(chipOf));
  /** @type {(joint: Joint, depth: number) => Child[]} */
  const below = (joint, depth) => joint.children.filter((child) => !isTip(child)).flatMap((child) => [line(child, depth), ...below(child, depth + 1)]);
  return h('figure', { class: 'outline', 'aria-label': 'Tree of parts' },
    h('div', {}, line(root, 0)), root.children.filter((child) => !isTip(child)).map((branch) => h('div', {}, line(branch, 0), below(branch, 1))),
    h('figcaption', {}, 'Each line is a part, and then the tips that hang from it. Blue is the next blow\'s chance, red is hit points left, and dotted is inside.'));
}

/**
 * @param {PartState} part
 * @param {(part: PartState) => number} heatOf
 */
function chip(part, heatOf) {
  const { id, hp, full, chance, inside, struck, bionic } = part;
  const marks = ['part', inside && 'inside', bionic && 'artificial', hp === 0 && 'gone', struck && 'struck'];
  return h('span', { class: marks.filter(Boolean).join(' '), style: { '--heat': heatOf(part) } },
    words(id), bionic && ` (${bionic})`, chance ? h('b', {}, ` ${percent(chance)}`) : '', hp < full && h('em', {}, ` ${hp}/${full}`));
}

// What a foe's triggers said and picked, in words.

import { words } from './format.js';

/** @import { Run } from './run.js' */
/** @import { PacifistRules, Reaction } from './wire.js' */

/**
 * In order of time, with a pick before what it says.
 * @param {Run} run
 * @param {string} foe
 * @param {PacifistRules} rules the foe's
 */
export function doingsOf({ replies }, foe, { triggers = [] }) {
  return replies.flatMap(({ picks = [], signals }) => [
    ...picks.filter((each) => each.foe === foe).map(({ at, trigger, entry }) => {
      const { name, by, pick = [] } = triggers[trigger] ?? {};
      const source = name ?? (by ? `by ${words(by)}` : `trigger ${trigger + 1}`);
      return { at, tone: 'offer', label: `picks ${spell(pick[entry] ?? {})}`, detail: `${source}, entry ${entry + 1} of ${pick.length}` };
    }),
    ...signals.filter((each) => each.type === 'say' && each.foe === foe).map(({ at, name, caption }) => ({ at, tone: 'info', label: `says ${words(name)}`, detail: caption })),
  ].sort((a, b) => a.at - b.at));
}

/** @param {Reaction} reaction */
function spell({ add = {}, set = {}, flag, unflag, effect, say, ending }) {
  return [
    ...Object.entries(add).map(([name, amount]) => `add ${amount} to ${name}`), ...Object.entries(set).map(([name, value]) => `set ${name} to ${value}`),
    ...Object.entries({ flag, unflag, effect, say, ending }).filter(([, name]) => name).map((pair) => pair.join(' ')),
  ].join(', ') || 'nothing';
}

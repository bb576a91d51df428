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
export function doingsOf({ picks, signals }, foe, { triggers = [] }) {
  const picked = picks.filter((each) => each.foe === foe).map(({ at, trigger, entry }) => {
    const { name, by, pick = [] } = triggers[trigger] ?? {};
    return { at, tone: 'offer', label: `picks ${entry + 1} of ${pick.length}`, detail: `${name ?? (by ? `by ${words(by)}` : `trigger ${trigger + 1}`)}: ${spell(pick[entry] ?? {})}` };
  });
  const said = signals.filter((each) => each.type === 'say' && each.foe === foe).map(({ at, name, caption }) => ({ at, tone: 'info', label: `says ${words(name)}`, detail: caption }));
  return [...picked, ...said].sort((a, b) => a.at - b.at);
}

/** @param {Reaction} reaction */
function spell({ add = {}, set = {}, flag, unflag, effect, say, ending }) {
  return [
    ...Object.entries(add).map(([name, amount]) => `add ${amount} to ${name}`), ...Object.entries(set).map(([name, value]) => `set ${name} to ${value}`),
    ...Object.entries({ flag, unflag, effect, say, ending }).filter(([, name]) => name).map((pair) => pair.join(' ')),
  ].join(', ') || 'nothing';
}

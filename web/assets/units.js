// How a time is written under each of the two clocks.

import { seconds } from './format.js';

/** @import { PacifistRules } from './wire.js' */

export const inSeconds = {
  isTurns: false, symbol: 's', heading: 'Time (s)', step: 0.01, figure: seconds,
  label: (/** @type {number} */ time) => `${seconds(time)} s`,
  tick: (/** @type {number} */ time) => `${time} s`,
  readout: (/** @type {number} */ time) => `${time.toFixed(2)} s`,
  spoken: (/** @type {number} */ time) => `${seconds(time)} seconds`,
  help: 'Drag an event, or move it with the arrow keys (Shift for larger steps). Delete removes it.',
};

/** @typedef {typeof inSeconds} Unit */

const turn = (/** @type {number} */ time) => `turn ${Math.floor(time)}`;

/** @type {Unit} */
export const inTurns = {
  isTurns: true, symbol: 'turns', heading: 'Turn', step: 1, figure: (time) => String(Math.floor(time)), label: turn, tick: turn, readout: turn, spoken: turn,
  help: 'Only End turn moves the clock. Drag an event to another turn, or move it with the arrow keys. Delete removes it.',
};

/**
 * A group that names no clock has that of its foes.
 * @param {PacifistRules | undefined} rules
 */
export function unitOf(rules) {
  return rules?.clock === 'turns' || rules?.foes?.some(({ pacifist }) => pacifist.clock === 'turns') ? inTurns : inSeconds;
}

export const endTurn = /** @type {const} */ ({ type: 'action', name: 'end_turn' });

/** @param {{type: string, name?: string}} event */
export function endsTurn({ type, name }) {
  return type === endTurn.type && name === endTurn.name;
}

/**
 * Gives each event the turn that it falls in, which is the number that were ended before it.
 * @template {{type: string, name?: string}} Event
 * @param {Event[]} events
 */
export function onTheirTurns(events) {
  let at = 0;
  return events.map((event) => ({ ...event, at: endsTurn(event) ? at++ : at }));
}

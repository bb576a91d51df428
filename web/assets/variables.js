// A variable's value between two calls, from the drift that its rules give it.

import { fold, toMillisecond } from './format.js';
import { stateOf } from './group.js';

/** @import { AdvanceReply, PacifistRules } from './wire.js' */

/**
 * @param {AdvanceReply['state']} state
 * @param {string} foe
 * @param {string} name
 * @param {PacifistRules | undefined} rules the foe's
 */
function courseOf(state, foe, name, rules) {
  const { variables = [], result } = stateOf(state, foe);
  const { drift = 0, min = -1e12, max = 1e12 } = Object.entries(rules?.variables ?? {}).find(([key]) => fold(key) === fold(name))?.[1] ?? {};
  const value = variables.find((each) => each.name === name)?.value ?? 0;
  // Under turns it drifts only as a turn ends, which is a call.
  const rate = result || state.result || state.interrupted || state.clock === 'turns' ? 0 : drift;
  return { value, rate, stopsAt: state.now + (rate ? ((rate > 0 ? max : min) - value) / rate : 0) };
}

/**
 * @param {AdvanceReply['state']} state
 * @param {string} foe
 * @param {string} name
 * @param {PacifistRules | undefined} rules the foe's
 * @param {number} time
 */
export function valueAt(state, foe, name, rules, time) {
  const { value, rate, stopsAt } = courseOf(state, foe, name, rules);
  return toMillisecond(value + rate * (Math.min(time, stopsAt) - state.now));
}

/**
 * The corners of its line: at each call, and where it meets a bound.
 * @param {AdvanceReply[]} replies
 * @param {string} foe
 * @param {string} name
 * @param {PacifistRules} rules the foe's
 * @param {number} length
 */
export function lineOf(replies, foe, name, rules, length) {
  const starts = placesOf(replies);
  return replies.flatMap(({ state }, index) => {
    const [from, until] = [starts[index], starts[index + 1] ?? length];
    const bend = Math.max(from, Math.min(until, courseOf(state, foe, name, rules).stopsAt));
    return [from, bend, until].map((at) => ({ at, value: valueAt(state, foe, name, rules, at) }));
  });
}

/**
 * A turn's events all have one time, so they share out its width.
 * @param {AdvanceReply[]} replies
 */
function placesOf(replies) {
  const times = replies.map(({ state }) => state.now);
  if (replies[0].state.clock !== 'turns') return times;
  return [...Map.groupBy(times, (turn) => turn).values()].flatMap((alike) => alike.map((turn, index) => turn + index / alike.length));
}

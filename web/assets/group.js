// One foe's share of a group. For a boss, whose name is empty, that is the whole.

/** @import { AdvanceReply, PacifistRules } from './wire.js' */

/**
 * @param {PacifistRules} rules
 * @param {string} foe
 */
export function rulesOf(rules, foe) {
  return rules.foes?.find(({ name }) => name === foe)?.pacifist ?? rules;
}

/**
 * @param {AdvanceReply['state']} state
 * @param {string} foe
 */
export function stateOf(state, foe) {
  return state.foes.find(({ name }) => name === foe) ?? state;
}

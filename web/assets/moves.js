// The events that a rule set offers, and what each is called.

import { about, words } from './format.js';
import { players } from './script.js';
import { endTurn, endsTurn, unitOf } from './units.js';

/** @import { Description, EncounterEvent, PacifistRules } from './wire.js' */

/** @typedef {{label: string, event: EncounterEvent}} Move */

/** Of a move's damage or healing. */
const amount = 10;

/** @type {EncounterEvent[]} */
const againstAll = [{ type: 'spare', target: 'all' }, { type: 'fight', target: 'all' }, { type: 'damage', target: 'all', amount }, { type: 'finish', target: 'all' }];

/** An ending by one of these is taken by no action of that name. */
const noActions = ['spare', 'kill', 'trigger', 'party_down'];

/** @param {string} by */
export const isAction = (by) => !noActions.includes(by);

/**
 * Every event that means something under these rules. Actions that the route names come first.
 * @param {PacifistRules} rules
 * @param {Description} route
 * @returns {Move[]}
 */
export function movesOf(rules, route) {
  /** @type {EncounterEvent[]} */
  const aimed = rules.foes?.flatMap(({ name, pacifist }) => movesAgainst(pacifist, route).map((event) => ({ ...event, target: name }))) ?? movesAgainst(rules, route);
  const { isTurns } = unitOf(rules);
  /** @type {EncounterEvent[]} */
  const events = [
    ...(isTurns ? [endTurn, ...aimed.filter((event) => !endsTurn(event))] : aimed),
    ...(rules.foes ? [...actionsOf(endersOf(rules)), ...againstAll] : []),
    ...route.protected_actors.flatMap((actor) => /** @type {EncounterEvent[]} */ ([{ type: 'damage', target: actor, amount }, { type: 'down', actor }])),
    { type: 'interrupt' }, { type: 'resume' }, { type: 'leave' }, { type: 'join' }, { type: 'down' }, { type: 'retry' },
  ];
  return events.map((event) => ({ label: labelOf(event), event }));
}

/**
 * What can be done to a boss, or to one foe of a group.
 * @param {PacifistRules} rules
 * @param {Description} route
 * @returns {EncounterEvent[]}
 */
function movesAgainst(rules, route) {
  // Under default_damage the rules list only their own sources.
  const sources = [...new Set([...Object.keys(rules.damage), ...(rules.default_damage ? ['attack', ...route.sources] : [])])];
  const triggering = (rules.triggers ?? []).flatMap(({ by }) => (by && by !== 'start' && !sources.includes(by) ? [by] : []));
  return [
    ...actionsOf([...route.actions, ...triggering, ...endersOf(rules), ...Object.keys(rules.actions)].filter((name) => name !== 'spare')),
    { type: 'spare' }, { type: 'fight' },
    ...sources.map((source) => /** @type {const} */ ({ type: 'damage', source, amount })),
    { type: 'finish' }, { type: 'heal', amount },
    ...[...new Set([...rules.requires.flags, ...route.flags])].flatMap((name) => /** @type {EncounterEvent[]} */ ([{ type: 'flag', name }, { type: 'unflag', name }])),
    ...Object.keys(rules.variables ?? {}).map((name) => /** @type {const} */ ({ type: 'set', name, amount: 0 })),
    { type: 'phase', phase: rules.requires.phase || 2 },
  ];
}

/** @param {PacifistRules} rules */
function endersOf({ endings = [] }) {
  return endings.map(({ by }) => by).filter(isAction);
}

/** @param {string[]} names */
function actionsOf(names) {
  return [...new Set(names)].map((name) => /** @type {const} */ ({ type: 'action', name }));
}

/** @param {EncounterEvent} event */
export function labelOf({ type, name = '', source = 'attack', target, actor = players[0], phase }) {
  const by = players.includes(actor) ? '' : ` (${actor})`;
  if (type === 'action') return about(target, words(String(name))) + by;
  if (type === 'damage') return about(target, `${words(String(source))} damage`) + by;
  return about(target, [type, name, phase].filter(Boolean).join(' ')) + by;
}

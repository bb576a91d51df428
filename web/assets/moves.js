// The events that a rule set offers, and what each is called.

import { about, words } from './format.js';
import { players } from './script.js';

/** @import { Description, EncounterEvent, PacifistRules } from './wire.js' */

/** @typedef {{label: string, event: EncounterEvent}} Move */

/** Of a move's damage or healing. */
const amount = 10;

/** @type {EncounterEvent[]} */
const againstAll = [{ type: 'spare', target: 'all' }, { type: 'fight', target: 'all' }, { type: 'damage', target: 'all', amount }, { type: 'finish', target: 'all' }];

/**
 * Every event that means something under these rules. Actions that the route names come first.
 * @param {PacifistRules} rules
 * @param {Description} route
 * @returns {Move[]}
 */
export function movesOf(rules, route) {
  /** @type {EncounterEvent[]} */
  const events = [
    ...rules.foes?.flatMap(({ name, pacifist }) => movesAgainst(pacifist, route).map((event) => ({ ...event, target: name }))) ?? movesAgainst(rules, route),
    ...(rules.foes ? againstAll : []),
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
  const enders = (rules.endings ?? []).map(({ by }) => by).filter((by) => by !== 'kill');
  const actions = new Set([...route.actions, ...enders, ...Object.keys(rules.actions)].filter((name) => name !== 'spare'));
  return [
    ...[...actions].map((name) => /** @type {const} */ ({ type: 'action', name })),
    { type: 'spare' }, { type: 'fight' },
    ...Object.keys(rules.damage).map((source) => /** @type {const} */ ({ type: 'damage', source, amount })),
    { type: 'finish' }, { type: 'heal', amount },
    ...[...new Set([...rules.requires.flags, ...route.flags])].flatMap((name) => /** @type {EncounterEvent[]} */ ([{ type: 'flag', name }, { type: 'unflag', name }])),
    { type: 'phase', phase: rules.requires.phase || 2 },
  ];
}

/** @param {EncounterEvent} event */
export function labelOf({ type, name = '', source = 'attack', target, actor = players[0], phase }) {
  const by = players.includes(actor) ? '' : ` (${actor})`;
  if (type === 'action') return about(target, words(String(name))) + by;
  if (type === 'damage') return about(target, `${words(String(source))} damage`) + by;
  return about(target, [type, name, phase].filter(Boolean).join(' ')) + by;
}

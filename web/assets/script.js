// An encounter's script: the events that a designer has placed, and the moves that a rule set offers.

import { Problem } from './api.js';
import { about, numeric, words } from './format.js';

/** @import { EncounterEvent, PacifistRules, RouteDescription } from './wire.js' */

/** @typedef {EncounterEvent & {at: number}} TimedEvent */
/** @typedef {{label: string, event: EncounterEvent}} Move */

export const encounterDefaults = {
  rules: 'kern', events: '', at: '0', length: '6', coop: 'false', agreement: '', flags: '', story: '', phase: '', duration: '', choice: '', buffer: '',
};

/** @typedef {typeof encounterDefaults} Settings */

export const players = ['player', 'partner'];

/** Of a move's damage or healing. */
const amount = 10;

/**
 * The example of the Boss Fight Atlas.
 * @type {TimedEvent[]}
 */
export const kernScript = [{ at: 0.42, type: 'action', name: 'sheathe' }, { at: 3.46, type: 'spare' }, { at: 5.2, type: 'retry' }];

/**
 * @param {string} text
 * @returns {TimedEvent[]}
 */
export function readScript(text) {
  try {
    /** @type {TimedEvent[]} */
    const events = JSON.parse(text || '[]');
    if (events.every(({ at, type }) => typeof at === 'number' && at >= 0 && typeof type === 'string')) return inOrder(events);
  } catch {
    // Text that is not a list gets the same advice.
  }
  throw new Problem({ detail: 'The link\'s events cannot be read. They are a JSON list, each with an "at" and a "type". Was the link cut short?' });
}

/** @param {TimedEvent[]} events */
export function inOrder(events) {
  return events.toSorted((a, b) => a.at - b.at);
}

/** @param {string} text */
function itemsOf(text) {
  return text.split(',').map((item) => item.trim()).filter(Boolean);
}

/** @param {string} item "flag=2", or a flag alone for once */
function countOf(item) {
  const [, flag = item, count = '1'] = /^(.*?)\s*=([^=]*)$/.exec(item) ?? [];
  return { flag, count: numeric(count) };
}

/**
 * What every call of an encounter says. With no playthrough and a dry run, it never touches the ledger.
 * @param {Settings} settings
 */
export function openingOf({ rules, coop, agreement, flags, story, phase, duration, choice, buffer }) {
  return {
    rules,
    dry_run: true,
    overrides: agreement ? { choice: { agreement } } : undefined,
    start: {
      players: players.slice(0, coop === 'true' ? 2 : 1),
      flags: flags ? itemsOf(flags) : undefined,
      story: story ? itemsOf(story).map(countOf) : undefined,
      phase: numeric(phase),
      seed: 'workbench', // so that an edit or a link meets the same rolls
    },
    assists: duration || choice || buffer ? { duration_scale: numeric(duration), choice_scale: numeric(choice), buffer: numeric(buffer) } : undefined,
  };
}

/**
 * Every event that means something under these rules. Actions that the route names come first.
 * @param {PacifistRules} rules
 * @param {RouteDescription} route
 * @returns {Move[]}
 */
export function movesOf(rules, route) {
  /** @type {EncounterEvent[]} */
  const events = [
    ...rules.foes?.flatMap(({ name, pacifist }) => movesAgainst(pacifist, route).map((event) => ({ ...event, target: name }))) ?? movesAgainst(rules, route),
    ...route.protected_actors.flatMap((actor) => /** @type {EncounterEvent[]} */ ([{ type: 'damage', target: actor, amount }, { type: 'down', actor }])),
    { type: 'interrupt' }, { type: 'resume' }, { type: 'leave' }, { type: 'join' }, { type: 'down' }, { type: 'retry' },
  ];
  return events.map((event) => ({ label: labelOf(event), event }));
}

/**
 * What can be done to a boss, or to one foe of a group.
 * @param {PacifistRules} rules
 * @param {RouteDescription} route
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
    ...rules.requires.flags.flatMap((name) => /** @type {EncounterEvent[]} */ ([{ type: 'flag', name }, { type: 'unflag', name }])),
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

// The work of the Encounter view: how it starts, and the events that a designer has placed.

import { Problem } from './api.js';
import { count, numeric } from './format.js';
import { endsTurn, inSeconds, onTheirTurns } from './units.js';
import { Work } from './work.js';

/** @import { Subject } from './catalog.js' */
/** @import { EncounterEvent, StoryCount } from './wire.js' */

/** @typedef {EncounterEvent & {at: number}} TimedEvent */
/** @typedef {{key: number, event: TimedEvent}} Entry an event, under a key that lasts through its edits */

/** How a fight begins, unless the designer or a route says otherwise. */
export const blankStart = { flags: '', story: '', variables: '', party: '', phase: '', seed: 'workbench' };

/**
 * What goes with one rule set. With no `events` at all, the view looks for a route.
 * `under` is the hash of the rules that they were meant for, and `found` says that they are a route which nobody has edited.
 */
export const blankScript = { events: '', under: '', found: 'false', at: '0', length: '6', ...blankStart, agreement: '' };

export const encounterWork = new Work('encounter', {
  rules: 'kern', document: '', ...blankScript, coop: 'false', duration: '', choice: '', buffer: '',
}, {
  check({ events, at }) {
    if (!isTime(Number(at))) throw new Problem({ detail: `The link's "at" is "${at}"; give it in seconds.` });
    readEvents(events);
  },
  summary: ({ rules, events }) => `${rules}, ${count(readEvents(events).length, 'event')}`,
});

/** @typedef {typeof encounterWork.defaults} Settings */
/** @typedef {ReturnType<typeof openingOf>} Opening */

export const maxTime = 1e10;
export const isTime = (/** @type {number} */ time) => time >= 0 && time <= maxTime;

export const players = ['player', 'partner'];

/**
 * The example of the Boss Fight Atlas.
 * @type {TimedEvent[]}
 */
export const kernScript = [{ at: 0.42, type: 'action', name: 'sheathe' }, { at: 3.46, type: 'spare' }, { at: 5.2, type: 'retry' }];

/**
 * @param {string} text
 * @returns {TimedEvent[]}
 */
function readEvents(text) {
  try {
    /** @type {TimedEvent[]} */
    const events = JSON.parse(text || '[]');
    if (events.every(({ at, type }) => typeof at === 'number' && isTime(at) && typeof type === 'string')) return events;
  } catch {
    // Text that is not a list gets the same advice.
  }
  throw new Problem({ detail: 'The link\'s events cannot be read. They are a JSON list, each with an "at" and a "type". Was the link cut short?' });
}

/** The work's events, in order of time. */
export class Script {
  #edited;
  /** @type {Entry[]} */
  #entries = [];
  #text = '';
  #lastKey = 0;
  #unit = inSeconds;

  /** @param {() => void} edited is called before each edit by hand */
  constructor(edited) {
    this.#edited = edited;
  }

  get unit() {
    return this.#unit;
  }

  set unit(unit) {
    if (unit !== this.#unit) [this.#unit, this.#text, this.#entries] = [unit, '', []];
  }

  get entries() {
    const { events } = encounterWork.state;
    if (events !== this.#text) [this.#text, this.#entries] = [events, this.#inOrder(readEvents(events).map((event) => ({ key: ++this.#lastKey, event })))];
    return this.#entries;
  }

  /** @param {TimedEvent} event */
  append(event) {
    const entry = { key: ++this.#lastKey, event };
    this.#save([...this.entries, entry]);
    return entry;
  }

  /** @param {TimedEvent} event */
  add(event) {
    this.#edited();
    this.append(event);
  }

  /**
   * @param {number} key
   * @param {Partial<TimedEvent>} changes
   */
  change(key, changes) {
    this.#edited();
    this.#save(this.entries.map((entry) => (entry.key === key ? { key, event: { ...entry.event, ...changes } } : entry)));
  }

  /** @param {number} key */
  remove(key) {
    this.#edited();
    this.#save(this.entries.filter((entry) => entry.key !== key));
  }

  /** @param {Entry[]} entries */
  #save(entries) {
    this.#entries = this.#inOrder(entries);
    this.#text = JSON.stringify(this.#entries.map(({ event }) => event));
    encounterWork.set({ events: this.#text });
  }

  /**
   * The server ignores an event's time under turns, so there it is worked out from the event's place. A turn's end is its last event.
   * @param {Entry[]} entries
   */
  #inOrder(entries) {
    if (!this.#unit.isTurns) return entries.toSorted((a, b) => a.event.at - b.event.at);
    const place = (/** @type {Entry} */ { event }) => Math.floor(event.at) + (endsTurn(event) ? 0.5 : 0);
    const sorted = entries.toSorted((a, b) => place(a) - place(b));
    return onTheirTurns(sorted.map(({ event }) => event)).map((event, i) => ({ key: sorted[i].key, event }));
  }
}

/**
 * A name that holds a comma or an equals sign stands in double quotes, in which a quote is doubled.
 * @param {string} text
 */
function itemsOf(text) {
  return (text.match(/(?:"[^"]*"|[^,])+/g) ?? []).map((item) => item.trim()).filter(Boolean);
}

const unquote = (/** @type {string} */ name) => /^"(.*)"$/.exec(name)?.[1].replaceAll('""', '"') ?? name;
const quote = (/** @type {string} */ name) => (/[,="]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);

/** @param {string} item "flag=2", or a flag alone for once */
function countOf(item) {
  const [, flag = item, times = '1'] = /^(.*?)\s*=([^="]*)$/.exec(item) ?? [];
  return { flag: unquote(flag), count: numeric(times) };
}

/** @param {string[]} names */
export function namesText(names) {
  return names.map(quote).join(', ');
}

/** @param {StoryCount[]} story */
export function storyText(story) {
  return story.map(({ flag, count: times }) => `${quote(flag)}=${times}`).join(', ');
}

/** @param {{name: string, value: number}[]} variables */
export function variablesText(variables) {
  return storyText(variables.map(({ name, value }) => ({ flag: name, count: value })));
}

/**
 * The players, the host first.
 * @param {Settings} settings
 */
export function rosterOf({ party, coop }) {
  const named = itemsOf(party).map(unquote);
  return [...(named.length > 0 ? named : [players[0]]), ...(coop === 'true' && !named.includes(players[1]) ? [players[1]] : [])];
}

/**
 * What the first call of an encounter says. With no playthrough and a dry run, it never touches the ledger.
 * @param {Settings} settings
 * @param {Subject} subject
 */
export function openingOf(settings, subject) {
  const { agreement, flags, story, variables, phase, seed, duration, choice, buffer } = settings;
  return {
    ...subject,
    dry_run: true,
    overrides: agreement ? { choice: { agreement } } : undefined,
    start: {
      players: rosterOf(settings),
      flags: flags ? itemsOf(flags).map(unquote) : undefined,
      story: story ? itemsOf(story).map(countOf) : undefined,
      variables: variables ? itemsOf(variables).map(countOf).map(({ flag: name, count: value }) => ({ name, value })) : undefined,
      phase: numeric(phase),
      seed: seed || blankScript.seed, // so that an edit or a link meets the same rolls
    },
    assists: duration || choice || buffer ? { duration_scale: numeric(duration), choice_scale: numeric(choice), buffer: numeric(buffer) } : undefined,
  };
}

/**
 * Among several players, a vote must say whose it is.
 * @param {Entry[]} entries
 * @param {Opening} opening
 */
export function eventsOf(entries, { start }) {
  return entries.map(({ event }) => (start.players.length > 1 ? { actor: start.players[0], ...event } : event));
}

// What has been done in a view. The browser's storage keeps it, so the address only chooses the view, and a link only proposes work.

import { Problem } from './api.js';
import { redraw } from './dom.js';
import { saved } from './saved.js';

/** @typedef {{label: string, time: number, state: Record<string, string>, isByHand: boolean, tab?: string}} Checkpoint `tab` is the other one that it is from */

const maxCheckpoints = 20;
/** Of a view's checkpoints but the newest, which leaves the storage room for the work itself. */
const maxCheckpointCharacters = 1_000_000;

/** Tells this tab's writing from another's. It is stored only between pages, or a duplicated tab would copy it. */
const handover = saved('tab', 'sessionStorage');
const thisTab = handover.get() || String(Math.random());
handover.set('');
window.addEventListener('pagehide', () => handover.set(thisTab));
window.addEventListener('pageshow', () => handover.set(''));

const isSwitch = (/** @type {string} */ value) => value === 'true' || value === 'false';

/** @template {Record<string, string>} State */
export class Work {
  /** How often it has been replaced, so that what was begun on one piece of work is not finished on another. */
  replacements = 0;
  #check;
  /** @type {ReturnType<typeof saved>} */
  #own;
  #latest;
  #writer;
  #checkpoints;
  /** The names of the settings that were last put in whole, and would be easy to get again, until one is edited. */
  #given;

  /**
   * @param {string} view
   * @param {State} defaults
   * @param {object} [options]
   * @param {(state: State) => unknown} [options.check] throws a Problem for a link that the view could not show
   * @param {(state: State) => string} [options.summary] tells one checkpoint from another: what it is about, and after a comma, any detail
   */
  constructor(view, defaults, { check = () => {}, summary = () => '' } = {}) {
    this.view = view;
    this.defaults = defaults;
    this.summary = summary;
    this.#check = check;
    this.#own = saved(`work.${view}`, 'sessionStorage');
    this.#latest = saved(`work.${view}`, 'localStorage');
    this.#given = saved(`given.${view}`, 'sessionStorage');
    this.#writer = saved(`writer.${view}`, 'localStorage');
    this.#checkpoints = saved(`earlier.${view}`, 'localStorage');
    // A tab starts from the last that any tab saved, and from then on has its own. They all share the checkpoints.
    if (!this.#own.get()) this.#own.set(this.#latest.get() || '{}');
    /** @type {Readonly<State>} */
    this.state = { ...defaults, ...JSON.parse(this.#own.get()) };
  }

  get isShown() {
    return readLink(location.hash).view === this.view;
  }

  get hasEarlier() {
    return this.#checkpoints.get() !== '';
  }

  /** @returns {Checkpoint[]} newest first */
  earlier() {
    return JSON.parse(this.#checkpoints.get() || '[]');
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    const [latest, writer] = [this.#latest.get(), this.#writer.get()];
    if (latest && writer !== thisTab && latest !== this.#own.get()) this.#store({ label: 'From another tab', state: JSON.parse(latest), isByHand: true, tab: writer });
    if (this.#given.get().split(' ').some((name) => name in changes && changes[name] !== this.state[name])) this.#given.set('');
    this.state = { ...this.state, ...changes };
    const text = JSON.stringify(this.#changed());
    this.#writer.set(thisTab);
    this.#latest.set(text);
    this.#own.set(text);
    redraw();
  }

  /**
   * Sets aside what a change would lose.
   * @param {string} label
   * @param {Readonly<State>} [state]
   */
  keep(label, state = this.state) {
    this.#store({ label, state: this.#changed(state), isByHand: this.#given.get() === '' });
  }

  /**
   * Another tab has one place, however often it writes.
   * @param {Omit<Checkpoint, 'time'>} checkpoint
   */
  #store({ label, state, isByHand, tab }) {
    if (Object.keys(state).length === 0) return;
    const earlier = this.earlier().filter((each) => !tab || each.tab !== tab);
    const same = earlier.find((each) => JSON.stringify(each.state) === JSON.stringify(state));
    // A copy that was set aside for good must not become a tab's place, which its next writing takes.
    const kept = [{ label, time: Date.now(), state, isByHand: isByHand || Boolean(same?.isByHand), tab: same ? undefined : tab }, ...earlier.filter((each) => each !== same)];
    if (kept.length > maxCheckpoints) kept.splice(this.#leastMissed(kept), 1);
    // Of what was not made by hand, and then of the rest, the largest goes, since it would take many small ones to make the same room.
    const older = kept.slice(1).map((each) => ({ each, size: JSON.stringify(each).length }));
    let excess = older.reduce((sum, { size }) => sum + size, -maxCheckpointCharacters);
    for (const { each, size } of older.reverse().sort((a, b) => Number(a.each.isByHand) - Number(b.each.isByHand) || b.size - a.size)) {
      if (excess > 0) kept.splice(kept.indexOf(each), 1);
      excess -= size;
    }
    this.#checkpoints.set(JSON.stringify(kept));
  }

  /**
   * The oldest that was not made by hand; else the oldest that has a later one about the same thing; else the oldest.
   * @param {Checkpoint[]} kept
   */
  #leastMissed(kept) {
    const given = kept.findLastIndex(({ isByHand }, index) => index > 0 && !isByHand);
    const subjects = kept.map(({ state }) => this.summary({ ...this.defaults, ...state }).split(',')[0]);
    return given > 0 ? given : subjects.findLastIndex((subject, index) => subjects.indexOf(subject) < index);
  }

  /**
   * Puts in something that was not made by hand, such as a recipe.
   * @param {Partial<State>} changes
   */
  give(changes) {
    this.set(changes);
    this.#given.set(Object.keys(changes).join(' '));
  }

  /**
   * @param {string} label of the work that is set aside
   * @param {Partial<State>} changes
   */
  replace(label, changes) {
    if (Object.entries(changes).some(([name, value]) => value !== this.state[name])) this.keep(label);
    this.replacements++;
    this.give(changes);
  }

  /** @param {Checkpoint} checkpoint */
  restore({ state }) {
    this.replace('Before going back to earlier work', { ...this.defaults, ...state });
  }

  /** @param {URLSearchParams} settings a link's */
  open(settings) {
    for (const [name, value] of settings) {
      if (!Object.hasOwn(this.defaults, name)) {
        throw new Problem({ detail: `The link has an unknown setting, "${name}". This view takes ${Object.keys(this.defaults).join(', ')}.` });
      }
      if (isSwitch(this.defaults[name]) && !isSwitch(value)) throw new Problem({ detail: `The link's "${name}" is "${value}"; give true or false.` });
    }
    const state = { ...this.defaults, ...Object.fromEntries(settings) };
    this.#check(state);
    this.replace('Before opening a link', state);
  }

  /** @param {Partial<State>} [changes] */
  href(changes) {
    return linkTo(this.view, this.#changed({ ...this.state, ...changes }));
  }

  /** @param {Readonly<State>} state */
  #changed(state = this.state) {
    return Object.fromEntries(Object.keys(this.defaults).filter((name) => state[name] !== this.defaults[name]).map((name) => [name, state[name]]));
  }
}

/**
 * Even with no settings it has its question mark, which tells it from a way back to the view's own work.
 * @param {string} view
 * @param {Record<string, string>} settings
 */
export function linkTo(view, settings) {
  return `#${view}?${new URLSearchParams(settings)}`;
}

/** @param {string} hash */
export function readLink(hash) {
  const [view, ...query] = hash.slice(1).split('?');
  return { view, settings: query.length > 0 ? new URLSearchParams(query.join('?')) : undefined };
}

// What has been done in a view. The browser's storage keeps it, so history only chooses the view, and a link only proposes work.

import { Problem } from './api.js';
import { toast } from './dialog.js';
import { redraw } from './dom.js';
import { saved } from './saved.js';

/** @typedef {{label: string, time: number, state: Record<string, string>, isByHand: boolean}} Checkpoint */

const maxCheckpoints = 20;
/** Of a view's checkpoints together, which leaves the storage room for the work itself. */
const maxCheckpointCharacters = 1_000_000;

const isSwitch = (/** @type {string} */ value) => value === 'true' || value === 'false';

/** @template {Record<string, string>} State */
export class Work {
  #check;
  #latest;
  #checkpoints;
  /** @type {Partial<State> | undefined} what was last put in whole, and would be easy to get again */
  #given;

  /**
   * @param {string} view
   * @param {State} defaults
   * @param {object} [options]
   * @param {(state: State) => unknown} [options.check] throws a Problem for a link that the view could not show
   * @param {(state: State) => string} [options.summary] tells one checkpoint from another
   */
  constructor(view, defaults, { check = () => {}, summary = () => '' } = {}) {
    this.view = view;
    this.defaults = defaults;
    this.summary = summary;
    this.#check = check;
    // A tab has its own, and until then takes the last that any tab saved. They all share the checkpoints.
    this.#latest = saved(`work.${view}`, 'sessionStorage', 'localStorage');
    this.#checkpoints = saved(`earlier.${view}`, 'localStorage');
    /** @type {Readonly<State>} */
    this.state = { ...defaults, ...JSON.parse(this.#latest.get() || '{}') };
  }

  get isSaved() {
    return this.#latest.get() !== '';
  }

  get hasEarlier() {
    return this.#checkpoints.get() !== '';
  }

  /** @returns {Checkpoint[]} newest first */
  earlier() {
    return JSON.parse(this.#checkpoints.shared() || this.#checkpoints.get() || '[]');
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    const shared = this.#latest.shared();
    if (shared && shared !== this.#latest.get()) this.keep('From another tab', { ...this.defaults, ...JSON.parse(shared) });
    this.state = { ...this.state, ...changes };
    if (!this.#latest.set(JSON.stringify(this.#changed()))) toast('This browser will not store your work, so a reload may lose it.');
    redraw();
  }

  /**
   * Sets aside what a change would lose. When there are too many, what was not made by hand goes first.
   * @param {string} label
   * @param {Readonly<State>} [state]
   */
  keep(label, state = this.state) {
    const changed = this.#changed(state);
    if (Object.keys(changed).length === 0) return;
    const [same, kept] = [true, false].map((is) => this.earlier().filter((each) => (JSON.stringify(each.state) === JSON.stringify(changed)) === is));
    const isByHand = same.some((each) => each.isByHand) || !this.#given || Object.entries(this.#given).some(([name, value]) => value !== state[name]);
    kept.unshift({ label, time: Date.now(), state: changed, isByHand });
    while (kept.length > maxCheckpoints || (kept.length > 1 && JSON.stringify(kept).length > maxCheckpointCharacters)) {
      kept.splice(kept.findLastIndex((each, index) => index > 0 && !each.isByHand), 1); // with none, -1 is the oldest
    }
    this.#checkpoints.set(JSON.stringify(kept));
  }

  /**
   * Puts in something that was not made by hand, such as a recipe.
   * @param {Partial<State>} changes
   */
  give(changes) {
    this.set(changes);
    this.#given = changes;
  }

  /**
   * @param {string} label of the work that is set aside
   * @param {Partial<State>} changes
   */
  replace(label, changes) {
    if (Object.entries(changes).some(([name, value]) => value !== this.state[name])) this.keep(label);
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

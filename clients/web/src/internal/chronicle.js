/** @import * as api from "../../types/contract.js" */
/** @import { Encounter } from "../encounter.js" */

/**
 * Where each of a saved game's encounters belongs.
 * @type {WeakMap<Encounter, {chronicle: Chronicle, id: string}>}
 */
export const places = new WeakMap();

/** @param {string} flag */
const fold = (flag) => flag.trim().toLowerCase();

/** What a saved game shares with its encounters. A load makes a new one, which cuts the old encounters off. */
export class Chronicle {
  isClosed = false;
  /** @type {Map<string, api.StoryEnding>} */
  endings = new Map();
  /** @type {Map<string, Encounter>} */
  open = new Map();
  /** @type {Map<string, api.StoryCount>} By folded flag. Each keeps its first spelling, since the server folds some letters otherwise. */
  counts = new Map();

  /**
   * @param {string} playthrough
   * @param {boolean} isOnline
   * @param {string} owner
   */
  constructor(playthrough, isOnline, owner) {
    this.playthrough = playthrough;
    this.isOnline = isOnline;
    this.owner = owner;
  }

  /** @returns {api.StoryCount[]} */
  get story() {
    return Array.from(this.counts.values(), (item) => ({ ...item }));
  }

  /**
   * An empty story asks for the ledger's, which may have an ending whose reply never came.
   * @returns {api.StoryCount[]}
   */
  get storyToSend() {
    if (this.isOnline) return [];
    return this.counts.size > 0 ? this.story : [{ flag: "result:spared", count: 0 }];
  }

  /** @param {string} flag */
  count(flag) {
    return this.counts.get(fold(flag))?.count ?? 0;
  }

  /**
   * @param {api.StoryCount[]} story
   * @param {1 | -1} [sign]
   */
  add(story, sign = 1) {
    for (const { flag, count } of story) {
      const item = this.counts.get(fold(flag)) ?? { flag, count: 0 };
      item.count += sign * count;
      if (item.count > 0) this.counts.set(fold(flag), item);
      else this.counts.delete(fold(flag));
    }
  }

  /**
   * Puts an ending in the story, unless its encounter has one there.
   * @param {string} encounter
   * @param {api.EncounterState} state
   * @returns {boolean} Whether it did, and so the rewards are due.
   */
  enter(encounter, { rules, result, ending = "", resolution_id, story_flags, story_gain }) {
    if (this.endings.has(encounter)) return false;
    this.endings.set(encounter, /** @type {api.StoryEnding} */ ({ encounter, rules, result, ending, resolution_id }));
    this.open.delete(encounter);
    // A snapshot from before stories has no gain, and only one foe.
    this.add(story_gain?.length ? story_gain : [...story_flags, `result:${result}`].map((flag) => ({ flag, count: 1 })));
    return true;
  }
}

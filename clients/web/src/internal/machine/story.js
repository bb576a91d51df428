/** @import * as api from "../../../types/contract.js" */
import { fold } from "./fold.js";
import { MOST_COUNT } from "./shapes.js";

/**
 * Which game this is. Its `id` lasts from save to save, and unless it is online, its `playthrough` does not.
 * @typedef {{id: string, playthrough: string, online: boolean, owner: string}} Identity
 */

/** What a saved game shares with its fights. A load makes a new one, which cuts the old fights off. */
export class Story {
  isClosed = false;
  /** @type {Map<string, api.StoryEnding>} By encounter. */
  endings = new Map();
  /** @type {Map<string, api.StoryCount>} By folded flag. Each keeps its first spelling. */
  counts = new Map();
  /** @type {Map<string, () => void>} By open encounter. Each is called as an ending enters. */
  watchers = new Map();

  /**
   * @param {Identity} identity
   * @param {api.StoryCount[]} counts
   */
  constructor(identity, counts) {
    this.identity = identity;
    this.add(counts);
  }

  /** @param {string} flag */
  count(flag) {
    return this.counts.get(fold(flag))?.count ?? 0;
  }

  /**
   * Gives the counts of some flags, for a request. An empty list asks for the ledger's story, or keeps the snapshot's.
   * @param {string[]} flags
   * @param {boolean} hasNewRules
   * @returns {api.StoryCount[]}
   */
  countsToSend(flags, hasNewRules) {
    if (this.identity.online) return [];
    return (hasNewRules && flags.length === 0 ? ["result:spared"] : flags).map((flag) => ({ flag, count: this.count(flag) }));
  }

  /** @param {api.StoryCount[]} counts */
  add(counts) {
    for (const { flag, count } of counts) {
      const key = fold(flag);
      const sum = this.counts.get(key) ?? { flag, count: 0 };
      sum.count = Math.min(sum.count + count, MOST_COUNT);
      if (sum.count > 0) this.counts.set(key, sum);
    }
  }

  /**
   * Puts an ending in the story, unless its encounter has one there.
   * @param {api.StoryEnding} ending
   * @param {api.StoryCount[]} gain
   * @returns {boolean} Whether it did.
   */
  enter({ encounter, rules, result, ending, resolution_id }, gain) {
    if (this.endings.has(encounter)) return false;
    this.endings.set(encounter, { encounter, rules, result, ending: ending ?? "", resolution_id });
    this.add(gain);
    this.watchers.delete(encounter);
    for (const watcher of this.watchers.values()) watcher();
    return true;
  }

  /**
   * Does the same for the ending that a snapshot has.
   * @param {string} encounter
   * @param {api.EncounterState} state
   */
  enterSnapshot(encounter, state) {
    // A snapshot from before stories has no gain, and only one foe.
    const gain = state.story_gain?.length ? state.story_gain : [...state.story_flags, `result:${state.result}`].map((flag) => ({ flag, count: 1 }));
    return this.enter(/** @type {api.StoryEnding} */ ({ ...state, encounter }), gain);
  }
}

/** @import * as api from "../../types/contract.js" */
/** @import { Encounter } from "../encounter.js" */
import type * as api from "../../types/contract.js";
import type { Encounter } from "../encounter.js";
/**
 * Where each of a saved game's encounters belongs.
 * @type {WeakMap<Encounter, {chronicle: Chronicle, id: string}>}
 */
export declare const places: WeakMap<Encounter, {
    chronicle: Chronicle;
    id: string;
}>;
/** What a saved game shares with its encounters. A load makes a new one, which cuts the old encounters off. */
export declare class Chronicle {
    playthrough: string;
    isOnline: boolean;
    owner: string;
    isClosed: boolean;
    /** @type {Map<string, api.StoryEnding>} */
    endings: Map<string, api.StoryEnding>;
    /** @type {Map<string, Encounter>} */
    open: Map<string, Encounter>;
    /** @type {Map<string, api.StoryCount>} By folded flag. Each keeps its first spelling, since the server folds some letters otherwise. */
    counts: Map<string, api.StoryCount>;
    /**
     * @param {string} playthrough
     * @param {boolean} isOnline
     * @param {string} owner
     */
    constructor(playthrough: string, isOnline: boolean, owner: string);
    /** @returns {api.StoryCount[]} */
    get story(): api.StoryCount[];
    /**
     * An empty story asks for the ledger's, which may have an ending whose reply never came.
     * @returns {api.StoryCount[]}
     */
    get storyToSend(): api.StoryCount[];
    /** @param {string} flag */
    count(flag: string): number;
    /**
     * @param {api.StoryCount[]} story
     * @param {1 | -1} [sign]
     */
    add(story: api.StoryCount[], sign?: 1 | -1): void;
    /**
     * Puts an ending in the story, unless its encounter has one there.
     * @param {string} encounter
     * @param {api.EncounterState} state
     * @returns {boolean} Whether it did, and so the rewards are due.
     */
    enter(encounter: string, { rules, result, ending, resolution_id, story_flags, story_gain }: api.EncounterState): boolean;
}

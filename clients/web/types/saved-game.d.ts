import type * as api from "../types/contract.js";
import type { Client } from "./client.js";
import type { Save, Setup } from "./encounter.js";
import { Encounter } from "./encounter.js";
export type GameSave = {
    format: number;
    id: string;
    playthrough: string;
    online: boolean;
    owner: string;
    story: api.StoryCount[];
    endings: api.StoryEnding[];
    open: {
        encounter: string;
        save: Save;
    }[];
};
/**
 * All of a saved game, as plain JSON data that any engine's client loads.
 * @typedef {object} GameSave
 * @property {number} format
 * @property {string} id
 * @property {string} playthrough
 * @property {boolean} online
 * @property {string} owner
 * @property {api.StoryCount[]} story
 * @property {api.StoryEnding[]} endings
 * @property {{encounter: string, save: Save}[]} open
 */
/** One player's game: the story so far, and the encounters that are still open. */
export declare class SavedGame {
    #private;
    /**
     * Begins a game.
     * @param {Client} client
     * @param {object} [options]
     * @param {string} [options.owner] The player's account, which is kept with every record. With a token, it is that token's player.
     * @param {api.StoryCount[]} [options.story] Flags to carry over from another game.
     * @param {string} [options.playthrough] Makes it an online game, which keeps this id and leaves its story to the ledger.
     */
    constructor(client: Client, { owner, story, playthrough }?: {
        owner?: string;
        story?: api.StoryCount[];
        playthrough?: string;
    });
    /** The id that records are made under. Unless the game is online, each load changes it. */
    get playthrough(): string;
    /**
     * How often each flag has been given.
     * @returns {api.StoryCount[]}
     */
    get story(): api.StoryCount[];
    /**
     * The endings in the story, in the order in which they entered it.
     * @returns {api.StoryEnding[]}
     */
    get endings(): api.StoryEnding[];
    /** The ids of the encounters that have begun and are not in the story. Resume them after a load. */
    get open(): string[];
    /**
     * Says how often a flag has been given.
     * @param {string} flag
     */
    count(flag: string): number;
    /**
     * Says how an encounter ended, or gives null if it is not in the story.
     * @param {string} id
     * @returns {api.StoryEnding | null}
     */
    ending(id: string): api.StoryEnding | null;
    /**
     * Says which fights of a campaign are open, or how this game has ended. It asks again if the story changes meanwhile.
     * @param {string} campaign
     * @returns {Promise<api.ProgressReply>}
     */
    progress(campaign: string): Promise<api.ProgressReply>;
    /**
     * Begins an encounter, or resumes it if it is open. Gives null if it is in the story.
     * @param {string} id
     * @param {Setup} [setup] Used only to begin. Its `rules` are the id unless given.
     * @returns {Encounter | null}
     */
    encounter(id: string, setup?: Setup): Encounter | null;
    /**
     * Gives the first of `name`, `name#2`, `name#3`... that is not in the story: a rematch, or a repeatable fight.
     * @param {string} name
     * @param {Setup} [setup] Used only to begin. Its `rules` are the name unless given.
     * @returns {Encounter}
     */
    rematch(name: string, setup?: Setup): Encounter;
    /**
     * Forgets an open encounter, so that it next begins afresh. One whose rewards are owed stays open.
     * @param {string} id
     */
    abandon(id: string): void;
    /**
     * Resolves one attack, under this game's playthrough and owner.
     * @param {api.StrikeRequest} request
     * @param {{record?: boolean}} [options]
     * @returns {Promise<api.StrikeReply>}
     */
    strike(request: api.StrikeRequest, options?: {
        record?: boolean;
    }): Promise<api.StrikeReply>;
    /**
     * Resolves many attacks, under this game's playthrough and owner.
     * @param {api.RoundRequest} request
     * @param {{record?: boolean}} [options]
     * @returns {Promise<api.RoundReply>}
     */
    round(request: api.RoundRequest, options?: {
        record?: boolean;
    }): Promise<api.RoundReply>;
    /**
     * Copies the game, at any moment.
     * @returns {GameSave}
     */
    save(): GameSave;
    /**
     * Goes to a save. Every encounter object from before falls silent for good.
     * @param {GameSave} save
     */
    load(save: GameSave): void;
    /**
     * Takes the ledger's story. An ending that is still owed to this game goes in `open`, and pays when it is resumed.
     * @param {string} [playthrough] This game's own, unless it comes from a save made with no `SavedGame`.
     * @param {Save[]} [encounters] What that save holds of `Encounter.save`.
     * @returns {Promise<void>}
     */
    adopt(playthrough?: string, encounters?: Save[]): Promise<void>;
}

/** @import * as api from "../types/contract.js" */
/** @import { Client } from "./client.js" */
/** @import { Save, Setup } from "./encounter.js" */
import { newId } from "./client.js";
import { Encounter } from "./encounter.js";
import { copyJSON } from "./internal/json.js";
import { Game } from "./internal/machine/game.js";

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
export class SavedGame {
  #client;
  #machine;

  /**
   * Begins a game.
   * @param {Client} client
   * @param {object} [options]
   * @param {string} [options.owner] The player's account, which is kept with every record. With a token, it is that token's player.
   * @param {api.StoryCount[]} [options.story] Flags to carry over from another game.
   * @param {string} [options.playthrough] Makes it an online game, which keeps this id and leaves its story to the ledger.
   */
  constructor(client, { owner = "", story = [], playthrough = "" } = {}) {
    if (typeof owner !== "string" || typeof playthrough !== "string") throw new TypeError("owner and playthrough are strings");
    this.#client = client;
    this.#machine = new Game({ owner, story, playthrough }, newId());
  }

  /** The id that records are made under. Unless the game is online, each load changes it. */
  get playthrough() {
    return this.#machine.story.identity.playthrough;
  }

  /**
   * How often each flag has been given.
   * @returns {api.StoryCount[]}
   */
  get story() {
    return copyJSON([...this.#machine.story.counts.values()]);
  }

  /**
   * The endings in the story, in the order in which they entered it.
   * @returns {api.StoryEnding[]}
   */
  get endings() {
    return copyJSON([...this.#machine.story.endings.values()]);
  }

  /** The ids of the encounters that have begun and are not in the story. Resume them after a load. */
  get open() {
    return [...this.#machine.open.keys()];
  }

  /**
   * Says how often a flag has been given.
   * @param {string} flag
   */
  count(flag) {
    return this.#machine.story.count(flag);
  }

  /**
   * Says how an encounter ended, or gives null if it is not in the story.
   * @param {string} id
   * @returns {api.StoryEnding | null}
   */
  ending(id) {
    return copyJSON(this.#machine.story.endings.get(id) ?? null);
  }

  /**
   * Says which fights of a campaign are open, or how this game has ended. It asks again if the story changes meanwhile.
   * @param {string} campaign
   * @returns {Promise<api.ProgressReply>}
   */
  async progress(campaign) {
    for (;;) {
      const question = this.#machine.askProgress(campaign);
      const reply = await this.#client.progress(question.request);
      if (this.#machine.isCurrent(question)) return reply;
    }
  }

  /**
   * Begins an encounter, or resumes it if it is open. Gives null if it is in the story.
   * @param {string} id
   * @param {Setup} [setup] Used only to begin. Its `rules` are the id unless given.
   * @returns {Encounter | null}
   */
  encounter(id, setup = {}) {
    const fight = this.#machine.encounter(id, setup);
    return fight && this.#wrap(fight);
  }

  /**
   * Gives the first of `name`, `name#2`, `name#3`... that is not in the story: a rematch, or a repeatable fight.
   * @param {string} name
   * @param {Setup} [setup] Used only to begin. Its `rules` are the name unless given.
   * @returns {Encounter}
   */
  rematch(name, setup = {}) {
    return this.#wrap(this.#machine.rematch(name, setup));
  }

  /**
   * Forgets an open encounter, so that it next begins afresh. One whose rewards are owed stays open.
   * @param {string} id
   */
  abandon(id) {
    this.#machine.abandon(id);
  }

  /**
   * Resolves one attack, under this game's playthrough and owner.
   * @param {api.StrikeRequest} request
   * @param {{record?: boolean}} [options]
   * @returns {Promise<api.StrikeReply>}
   */
  strike(request, options) {
    const { playthrough, owner } = this.#machine.story.identity;
    return this.#client.strike({ ...request, playthrough, owner }, options);
  }

  /**
   * Resolves many attacks, under this game's playthrough and owner.
   * @param {api.RoundRequest} request
   * @param {{record?: boolean}} [options]
   * @returns {Promise<api.RoundReply>}
   */
  round(request, options) {
    const { playthrough, owner } = this.#machine.story.identity;
    return this.#client.round({ ...request, playthrough, owner }, options);
  }

  /**
   * Copies the game, at any moment.
   * @returns {GameSave}
   */
  save() {
    return this.#machine.save();
  }

  /**
   * Goes to a save. Every encounter object from before falls silent for good.
   * @param {GameSave} save
   */
  load(save) {
    this.#machine.load(save, newId());
  }

  /**
   * Takes the ledger's story. An ending that is still owed to this game goes in `open`, and pays when it is resumed.
   * @param {string} [playthrough] This game's own, unless it comes from a save made with no `SavedGame`.
   * @param {Save[]} [encounters] What that save holds of `Encounter.save`.
   * @returns {Promise<void>}
   */
  async adopt(playthrough = this.playthrough, encounters = []) {
    if (typeof playthrough !== "string" || !Array.isArray(encounters)) {
      throw new TypeError("adopt takes a playthrough's id, and a list of what Encounter's save() returned");
    }
    const adoption = this.#machine.beginAdoption(playthrough, encounters);
    this.#machine.finishAdoption(adoption, await this.#client.story(playthrough));
  }

  /** @param {unknown} fight */
  #wrap(fight) {
    return new Encounter(this.#client, /** @type {Setup} */ (fight));
  }
}

/** @import * as api from "../types/contract.js" */
/** @import { Client } from "./client.js" */
/** @import { Save, Setup } from "./encounter.js" */
import { newId } from "./client.js";
import { Encounter } from "./encounter.js";
import { adopt } from "./internal/adoption.js";
import { Chronicle, places } from "./internal/chronicle.js";
import { checkGameSave, GAME_FORMAT, isEncounterSave, isName, isStory } from "./internal/formats.js";

/**
 * All of a saved game, as plain JSON data.
 * @typedef {object} GameSave
 * @property {number} format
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
  #givenOwner;
  #givenPlaythrough;
  #chronicle;

  /**
   * Begins a game.
   * @param {Client} client
   * @param {object} [options]
   * @param {string} [options.owner] The player's account, which is kept with every record.
   * @param {api.StoryCount[]} [options.story] Flags to carry over from another game.
   * @param {string} [options.playthrough] Makes it an online game, which keeps this id and leaves its story to the ledger.
   */
  constructor(client, { owner = "", story = [], playthrough = "" } = {}) {
    if (typeof owner !== "string" || typeof playthrough !== "string") throw new TypeError("owner and playthrough are strings");
    if (!isStory(story)) throw new TypeError("a story is a list of {flag, count}, with whole counts of 0 or more");
    if (playthrough && story.length > 0) throw new TypeError("an online game's story is the ledger's; give playthrough or story, not both");
    this.#client = client;
    this.#givenOwner = owner;
    this.#givenPlaythrough = playthrough;
    this.#chronicle = new Chronicle(playthrough || newId(), playthrough !== "", owner);
    this.#chronicle.add(story);
  }

  /** The id that records are made under. Unless the game is online, each load changes it. */
  get playthrough() {
    return this.#chronicle.playthrough;
  }

  /**
   * How often each flag has been given.
   * @returns {api.StoryCount[]}
   */
  get story() {
    return this.#chronicle.story;
  }

  /**
   * The endings in the story, in the order in which they entered it.
   * @returns {api.StoryEnding[]}
   */
  get endings() {
    return structuredClone([...this.#chronicle.endings.values()]);
  }

  /** The ids of the encounters that have begun and are not in the story. Resume them after a load. */
  get open() {
    return [...this.#chronicle.open.keys()];
  }

  /**
   * Says how often a flag has been given.
   * @param {string} flag
   */
  count(flag) {
    return this.#chronicle.count(flag);
  }

  /**
   * Says how an encounter ended, or gives null if it is not in the story.
   * @param {string} id
   * @returns {api.StoryEnding | null}
   */
  ending(id) {
    return structuredClone(this.#chronicle.endings.get(id) ?? null);
  }

  /**
   * Begins an encounter, or resumes it if it is open. Gives null if it is in the story.
   * @param {string} id
   * @param {Setup} [setup] Used only to begin. Its `rules` are the id unless given.
   * @returns {Encounter | null}
   */
  encounter(id, setup = {}) {
    return this.#chronicle.endings.has(id) ? null : this.#meet(id, id, setup);
  }

  /**
   * Gives the first of `name`, `name#2`, `name#3`... that is not in the story: a rematch, or a repeatable fight.
   * @param {string} name
   * @param {Setup} [setup] Used only to begin. Its `rules` are the name unless given.
   * @returns {Encounter}
   */
  rematch(name, setup = {}) {
    let id = name;
    for (let round = 2; this.#chronicle.endings.has(id); round++) id = `${name}#${round}`;
    return this.#meet(id, name, setup);
  }

  /**
   * Forgets an open encounter, so that it next begins afresh. One whose rewards are owed stays open.
   * @param {string} id
   */
  abandon(id) {
    const { open } = this.#chronicle;
    if (!open.get(id)?.state?.persisted) open.delete(id);
  }

  /**
   * Resolves one attack, under this game's playthrough and owner.
   * @param {api.StrikeRequest} request
   * @param {{record?: boolean}} [options]
   * @returns {Promise<api.StrikeReply>}
   */
  strike(request, options) {
    const { playthrough, owner } = this.#chronicle;
    return this.#client.strike({ ...request, playthrough, owner }, options);
  }

  /**
   * Resolves many attacks, under this game's playthrough and owner.
   * @param {api.RoundRequest} request
   * @param {{record?: boolean}} [options]
   * @returns {Promise<api.RoundReply>}
   */
  round(request, options) {
    const { playthrough, owner } = this.#chronicle;
    return this.#client.round({ ...request, playthrough, owner }, options);
  }

  /**
   * Copies the game, at any moment.
   * @returns {GameSave}
   */
  save() {
    const { playthrough, isOnline, owner, story, open } = this.#chronicle;
    return {
      format: GAME_FORMAT,
      playthrough,
      online: isOnline,
      owner,
      story,
      endings: this.endings,
      open: Array.from(open, ([encounter, fight]) => ({ encounter, save: fight.save() })),
    };
  }

  /**
   * Goes to a save. Every encounter object from before falls silent for good.
   * @param {GameSave} save
   */
  load(save) {
    checkGameSave(save);
    if (this.#givenPlaythrough && !(save.online && save.playthrough === this.#givenPlaythrough)) {
      throw new RangeError(`this save is not one of the online game ${this.#givenPlaythrough}`);
    }
    const loaded = new Chronicle(save.online ? save.playthrough : newId(), save.online, this.#givenOwner || save.owner);
    loaded.add(save.story);
    for (const ending of structuredClone(save.endings)) loaded.endings.set(ending.encounter, ending);
    for (const open of save.open) {
      const fight = new Encounter(this.#client);
      fight.restore(open.save);
      loaded.open.set(open.encounter, fight);
    }
    this.#chronicle.isClosed = true;
    this.#chronicle = loaded;
  }

  /**
   * Takes the ledger's story. Its endings count as paid, but for those of encounters that are open here.
   * @param {string} [playthrough] This game's own, unless it comes from a save made with no `SavedGame`.
   * @param {Save[]} [encounters] What that save holds of `Encounter.save`.
   * @returns {Promise<void>}
   */
  async adopt(playthrough = this.playthrough, encounters = []) {
    if (!(isName(playthrough) && Array.isArray(encounters) && encounters.every(isEncounterSave))) {
      throw new TypeError("adopt takes a playthrough's id, and a list of what Encounter's save() returned");
    }
    await adopt(this.#client, this.#chronicle, playthrough, structuredClone(encounters));
  }

  /**
   * @param {string} id
   * @param {string} rules
   * @param {Setup} setup
   */
  #meet(id, rules, setup) {
    if (!isName(id)) throw new TypeError(`an encounter needs a name, not ${JSON.stringify(id)}`);
    const chronicle = this.#chronicle;
    // Always a new object: a game that came back to the old one would add its listeners again, and pay twice.
    const fight = new Encounter(this.#client, { ...setup, rules: setup.rules || rules });
    const earlier = chronicle.open.get(id);
    if (earlier) fight.restore(earlier.save());
    chronicle.open.set(id, fight);
    places.set(fight, { chronicle, id });
    return fight;
  }
}

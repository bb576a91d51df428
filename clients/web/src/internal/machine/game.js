/** @import * as api from "../../../types/contract.js" */
/** @import { Save, Setup } from "../../encounter.js" */
/** @import { GameSave } from "../../saved-game.js" */
import { copyJSON } from "../json.js";
import { Fight } from "./fight.js";
import { firstSave, readEncounterSave, readGameSave, SAVE_FORMAT } from "./saves.js";
import { misfit } from "./shapes.js";
import { Story } from "./story.js";

// An id is at most 200 bytes, and its random part needs the rest.
const LONGEST_OWNER_IN_AN_ID = 160;

/** @typedef {{story: Story, playthrough: string, saves: Save[]}} Adoption */
/** @typedef {{story: Story, endings: number, request: api.ProgressRequest}} Question */

/** A saved game, with no I/O and no luck of its own: its caller makes its ids. */
export class Game {
  /** @type {Map<string, Fight>} Those whose ending has since entered the story are no longer open. */
  #fights = new Map();
  #given;

  /**
   * @param {{owner: string, story: api.StoryCount[], playthrough: string}} options
   * @param {string} newId
   */
  constructor({ owner, story, playthrough }, newId) {
    const fault = misfit(story, "Story");
    if (fault) throw new TypeError(`a story is a list of {flag, count}, and story${fault}`);
    if (playthrough && story.length > 0) throw new TypeError("an online game's story is the ledger's; give playthrough or story, not both");
    this.#given = { owner, playthrough };
    this.story = new Story({ id: newId, playthrough: playthrough || playthroughOf(owner, newId), online: playthrough !== "", owner }, story);
  }

  /** The fights that have begun and are not in the story, by id. */
  get open() {
    for (const id of this.#fights.keys()) {
      if (this.story.endings.has(id)) this.#fights.delete(id);
    }
    return this.#fights;
  }

  /**
   * Begins or resumes a fight, or gives null if it is in the story.
   * @param {string} id
   * @param {Setup} setup
   */
  encounter(id, setup) {
    return this.story.endings.has(id) ? null : this.#meet(id, id, setup);
  }

  /**
   * @param {string} name
   * @param {Setup} setup
   */
  rematch(name, setup) {
    let id = name;
    for (let round = 2; this.story.endings.has(id); round++) id = `${name}#${round}`;
    return this.#meet(id, name, setup);
  }

  /** @param {string} id */
  abandon(id) {
    const fight = this.#fights.get(id);
    if (!fight || fight.isOwed || this.story.endings.has(id)) return;
    fight.retire();
    this.#fights.delete(id);
  }

  /**
   * The caller sends the question's request, and asks again unless the question is still current when the reply comes.
   * @param {string} campaign
   * @returns {Question}
   */
  askProgress(campaign) {
    const { identity, counts, endings } = this.story;
    const past = identity.online
      ? { playthrough: identity.playthrough }
      : { story: copyJSON([...counts.values()]), endings: Array.from(endings.values(), ({ encounter, result }) => ({ encounter, result })) };
    return { story: this.story, endings: endings.size, request: { rules: campaign, ...past } };
  }

  /**
   * Says whether no save has been loaded, and no ending has entered the story, since a question was asked.
   * @param {Question} question
   */
  isCurrent({ story, endings }) {
    return !story.isClosed && story.endings.size === endings;
  }

  /** @returns {GameSave} */
  save() {
    const { identity, counts, endings } = this.story;
    const open = Array.from(this.open, ([encounter, fight]) => ({ encounter, save: fight.save() }));
    return { format: SAVE_FORMAT, ...identity, story: copyJSON([...counts.values()]), endings: copyJSON([...endings.values()]), open };
  }

  /**
   * @param {unknown} given
   * @param {string} newId
   */
  load(given, newId) {
    const save = readGameSave(given);
    const { online, playthrough } = save;
    const id = save.format === SAVE_FORMAT ? save.id : this.story.identity.id;
    if (this.#given.playthrough && !(online && playthrough === this.#given.playthrough)) {
      throw new RangeError(`this save is not one of the online game ${this.#given.playthrough}`);
    }
    this.#fights = new Map(save.open.map((open) => [open.encounter, new Fight(open.save)]));
    this.story.isClosed = true;
    const owner = this.#given.owner || save.owner;
    this.story = new Story({ id, playthrough: online ? playthrough : playthroughOf(owner, newId), online, owner }, save.story);
    for (const ending of save.endings) this.story.enter(ending, []);
  }

  /**
   * Checks an adoption. The caller then reads its playthrough's story from the ledger, and finishes it.
   * @param {string} playthrough
   * @param {unknown[]} given Saves of encounters.
   * @returns {Adoption}
   */
  beginAdoption(playthrough, given) {
    const { story } = this;
    const saves = given.map(readEncounterSave);
    if (story.identity.online && playthrough !== story.identity.playthrough) throw new Error("an online game adopts only its own playthrough");
    if (!story.identity.online && story.counts.size > 0) throw new Error("this game has a story of its own; adopt into a new game");
    return { story, playthrough, saves };
  }

  /**
   * @param {Adoption} adoption
   * @param {api.PlaythroughStory} ledger
   */
  finishAdoption({ story, playthrough, saves }, ledger) {
    if (story.isClosed) throw new Error("a save was loaded before the ledger answered, so nothing was adopted");
    const isNew = (/** @type {string} */ id) => !this.#fights.has(id) && !story.endings.has(id);
    for (const save of saves) {
      if (save.granted.length === 0 && isNew(idOf(save))) this.#fights.set(idOf(save), new Fight(save));
    }
    for (const ending of ledger.endings) {
      if (!isNew(ending.encounter)) continue;
      // Its fight will be told of the record at its first call, and the ending then enters the story as it is paid.
      const isOwed = ending.payee === story.identity.id && playthrough === story.identity.playthrough;
      if (isOwed) this.#fights.set(ending.encounter, new Fight({ ...firstSave({ rules: ending.rules }), owed: true }));
      else story.enter(ending, ending.story_gain ?? []);
    }
    // These were paid on a machine with another ledger.
    for (const save of saves) {
      if (save.state?.result && isNew(idOf(save))) story.enterSnapshot(idOf(save), save.state);
    }
  }

  /**
   * @param {string} id
   * @param {string} rules
   * @param {Setup} setup
   */
  #meet(id, rules, setup) {
    if (misfit(id, "a name")) throw new TypeError("an encounter needs a name");
    // It is always a new object: a game that came back to the old one would add its listeners again, and pay twice.
    const earlier = this.open.get(id);
    const fight = new Fight(earlier?.save() ?? firstSave({ ...setup, rules: setup.rules || rules }));
    earlier?.retire();
    fight.join(this.story, id);
    this.#fights.set(id, fight);
    return fight;
  }
}

/**
 * Gives an id that the owner's token may use, if there is room for the owner in it.
 * @param {string} owner
 * @param {string} newId
 */
function playthroughOf(owner, newId) {
  return owner && new TextEncoder().encode(owner).length <= LONGEST_OWNER_IN_AN_ID ? `${owner}~${newId}` : newId;
}

/** @param {Save} save */
function idOf({ state, setup }) {
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : "");
  return state?.encounter || text(setup.start?.encounter) || text(setup.rules).replace(/@.*/s, "");
}

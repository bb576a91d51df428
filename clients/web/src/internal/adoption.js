/** @import * as api from "../../types/contract.js" */
/** @import { Client } from "../client.js" */
/** @import { Save } from "../encounter.js" */
/** @import { Chronicle } from "./chronicle.js" */
import { Encounter } from "../encounter.js";

/**
 * Takes a playthrough's story from the ledger. Nothing changes until every call has been answered.
 * @param {Client} client
 * @param {Chronicle} chronicle
 * @param {string} playthrough
 * @param {Save[]} saves
 * @returns {Promise<void>}
 */
export async function adopt(client, chronicle, playthrough, saves) {
  if (chronicle.isOnline && playthrough !== chronicle.playthrough) {
    throw new Error("an online game adopts only its own playthrough");
  }
  if (!chronicle.isOnline && chronicle.counts.size > 0) {
    throw new Error("this game has a story, which the ledger's would replace; adopt into a new game");
  }
  const endingsBefore = chronicle.endings.size;
  const unpaid = new Set(saves.filter(({ granted }) => granted.length === 0).map(idOf));
  const isOwed = (/** @type {string} */ id) => chronicle.open.has(id) || (unpaid.has(id) && !chronicle.endings.has(id));

  const ledger = await client.story(playthrough);
  /** @type {Map<string, api.StoryCount[]>} */
  const gains = new Map();
  // Searched afresh each time, since the game may open an encounter during a call.
  const next = () => ledger.endings.find(({ encounter }) => isOwed(encounter) && !gains.has(encounter));
  for (let ending = next(); ending; ending = next()) {
    const { rules, encounter } = ending;
    // The ledger overrules a new start with the recorded snapshot, which has the gain.
    const { state } = await client.advance({ rules, start: { playthrough, encounter } });
    gains.set(encounter, state.story_gain);
  }
  if (chronicle.isClosed) throw new Error("a save was loaded before the ledger answered, so nothing was adopted");
  // What was read may lack an ending that has been granted since.
  if (chronicle.endings.size !== endingsBefore) return adopt(client, chronicle, playthrough, saves);

  chronicle.counts.clear();
  chronicle.add(ledger.story);
  for (const ending of ledger.endings) {
    // An ending that is owed enters the story, with its gain, when it is paid.
    if (isOwed(ending.encounter)) chronicle.add(gains.get(ending.encounter) ?? [], -1);
    else chronicle.endings.set(ending.encounter, ending);
  }
  for (const save of saves) takeIn(client, chronicle, save);
}

/**
 * @param {Client} client
 * @param {Chronicle} chronicle
 * @param {Save} save
 */
function takeIn(client, chronicle, save) {
  const id = idOf(save);
  if (chronicle.open.has(id) || chronicle.endings.has(id)) return;
  if (save.granted.length === 0) {
    const fight = new Encounter(client);
    fight.restore(save);
    chronicle.open.set(id, fight);
  } else if (save.state?.result) {
    // It was paid on a machine with another ledger.
    chronicle.enter(id, save.state);
  }
}

/** @param {Save} save */
function idOf({ state, setup }) {
  return state?.encounter || setup.start?.encounter || (setup.rules ?? "").replace(/@.*/, "");
}

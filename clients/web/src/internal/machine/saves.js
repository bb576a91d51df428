// Reads saves of every released format. What a game loads has been on a player's disk, so none is trusted.
/** @import * as api from "../../../types/contract.js" */
/** @import { Save, Setup } from "../../encounter.js" */
/** @import { GameSave } from "../../saved-game.js" */
import { copyJSON, writeJSON } from "../json.js";
import { readTime } from "./clock.js";
import { isLeftOut, isObject, misfit } from "./shapes.js";

export const SAVE_FORMAT = 2;

const newFields = () => ({ format: SAVE_FORMAT, carry_ns: 0, ready: [], held_assists: null, hold_until: 0, owed: false });

/**
 * Gives a copy of a saved game's save. It and the saves of its fights may be of any released format.
 * @param {unknown} given
 * @returns {GameSave}
 */
export const readGameSave = (given) => check("GameSave", "a saved game's", copyJSON(given));

/**
 * Gives the save of a fight that has just begun.
 * @param {Setup} setup
 */
export function firstSave(setup) {
  const clock = snapshotMs(setup, null) / 1000;
  return { ...newFields(), setup, clock, settled: clock, dry_run: false, any_payee: false };
}

/**
 * Gives a copy of an encounter's save, in today's format.
 * @param {unknown} given
 * @returns {Save}
 */
export function readEncounterSave(given) {
  const save = check("EncounterSave", "an encounter's", copyJSON(given));
  if (isLeftOut(save, "state")) save.state = null;
  for (const list of ["events", "granted", "raised"]) save[list] ??= [];
  if (save.format === SAVE_FORMAT) return save;
  // Format 1 kept empty assists without turning the snapshot's off.
  if (writeJSON(save.setup.assists) === "{}") delete save.setup.assists;
  const settled = snapshotMs(save.setup, save.state) / 1000;
  // Only a dry run leaves a result unrecorded.
  const dryRun = hasUnrecordedResult(save.state);
  return { ...save, ...newFields(), settled, dry_run: dryRun, any_payee: true };
}

/**
 * Gives the time that the server's clock has reached.
 * @param {Setup} setup
 * @param {api.EncounterState | null} state
 */
export const snapshotMs = (setup, state) => Math.max(readTime(state ? state.now : setup.start?.at), 0);

/** @param {api.EncounterState | null} state */
export const hasUnrecordedResult = (state) => state !== null && state.result !== "" && !state.persisted && !state.draft;

/**
 * @param {string} shape
 * @param {string} whose
 * @param {unknown} save
 * @returns {any}
 */
function check(shape, whose, save) {
  if (!isObject(save)) throw new TypeError("a save is an object; if this one was stored as text, parse it first");
  const format = save.format ?? 1;
  if (!misfit(format, "a whole number") && format > SAVE_FORMAT) {
    throw new RangeError(`this save has format ${format}, and this client reads up to ${SAVE_FORMAT}; update the game`);
  }
  const fault = format === 1 || format === 2 ? misfit(save, shape + format) : "/format should be 1 or 2";
  if (fault) throw new TypeError(`this save is damaged, or is not ${whose}: ${fault}`);
  return save;
}

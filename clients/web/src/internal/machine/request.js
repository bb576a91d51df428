/** @import * as api from "../../../types/contract.js" */
/** @import { Setup } from "../../encounter.js" */
/** @import { Terms } from "./outbox.js" */
/** @import { Identity } from "./story.js" */
import { isObject } from "./shapes.js";

// The server reads empty assists as none given, and would keep the snapshot's.
const NO_ASSISTS = { duration_scale: 0, choice_scale: 0, buffer: 0 };

/**
 * Gives the part of a request that says which fight it is, and on what terms.
 * @param {Setup} setup
 * @param {api.EncounterState | null} state
 * @param {Terms} terms
 * @returns {api.AdvanceRequest}
 */
export function describeFight({ rules, start, assists, overrides }, state, terms) {
  const shared = { assists: terms.assists ?? assists, overrides };
  if (!state) return { ...shared, rules, start };
  const story = terms.upgrade && isObject(start) ? start.story : undefined;
  return { ...shared, state: { ...state, assists: terms.assists ? NO_ASSISTS : state.assists }, upgrade: terms.upgrade, start: { story } };
}

/**
 * Makes a request a saved game's. It is done on each call, so that a snapshot moves to this game whichever save it came from.
 * @param {api.AdvanceRequest} request
 * @param {Identity} game
 * @param {string} encounter
 * @param {api.StoryCount[]} story
 */
export function stampRequest(request, { id, playthrough, online, owner }, encounter, story) {
  const { start, state } = request;
  if (!state) {
    request.start = { ...(isObject(start) ? start : {}), playthrough, encounter, owner, payee: id, story };
    return;
  }
  // A dry run only carries a payee, so one that the ledger has given must stay.
  const isRecorded = state.persisted && state.playthrough === playthrough;
  Object.assign(state, { playthrough, encounter, owner, payee: isRecorded ? state.payee : id, story_from_ledger: online });
  request.start = { story };
}

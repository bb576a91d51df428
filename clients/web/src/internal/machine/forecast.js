/** @import * as api from "../../../types/contract.js" */
/** @import { Clock } from "./clock.js" */
import { toMs } from "./clock.js";

const OFFERED = "choice-offered";

/** The signals that a reply has said are coming, and which of them the game has been given. */
export class Forecast {
  /** @type {api.Signal[]} Raised on the client's clock, and not yet among a reply's `signals`. */
  raised;
  /** @type {api.Cue | null} The last reply's, kept in step with the signals. */
  cue = null;
  /** @type {{signal: api.Signal, endsOffer: boolean, atMs: number}[]} */
  #waiting = [];
  /** @type {Map<string, number>} By foe, for the snapshot's own offers, whose expiry may lie beyond the forecast. */
  #deadlines = new Map();

  /** @param {api.Signal[]} raised */
  constructor(raised) {
    this.raised = raised;
  }

  /**
   * Takes a reply in place of the last one.
   * @param {api.AdvanceReply} reply
   * @returns {{fresh: api.Signal[], retracted: api.Signal[]}} Its signals that are still to be raised, and those raised that it lacks.
   */
  replace({ state, cue, signals, upcoming }) {
    const unmatched = this.raised;
    const wasRaised = (/** @type {api.Signal} */ signal) => {
      const place = unmatched.findIndex((other) => isSame(signal, other));
      return place >= 0 && unmatched.splice(place, 1).length > 0;
    };
    const fresh = signals.filter((signal) => !wasRaised(signal));

    this.raised = [];
    this.cue = cue;
    this.#waiting = [];
    this.#deadlines = new Map(state.foes.map(({ name, deadline }) => [name, deadline])).set("", state.deadline);
    /** @type {Map<string, string>} */
    const statuses = new Map(state.foes.map(({ name, status }) => [name, status])).set("", state.status);
    for (const signal of upcoming) {
      const endsOffer = signal.type === "status" && statuses.get(signal.foe) === OFFERED;
      if (signal.type === "status") statuses.set(signal.foe, signal.name);
      // An offer is still open at its deadline.
      const atMs = toMs(signal.at) + (endsOffer ? 1 : 0);
      if (wasRaised(signal)) this.#note(signal);
      else this.#waiting.push({ signal, endsOffer, atMs });
    }
    return { fresh, retracted: unmatched.reverse() };
  }

  /**
   * Gives the next signal, as raised, if its time has come.
   * @param {Clock} clock
   * @param {number} unansweredMs What is unanswered holds back the signals after it.
   * @returns {api.Signal | null}
   */
  take(clock, unansweredMs) {
    const [next] = this.#waiting;
    if (!next || clock.ms < next.atMs + (next.endsOffer ? clock.graceMs : 0) || unansweredMs < next.atMs) return null;
    this.#waiting.shift();
    this.#note(next.signal);
    this.hideSpentMarkers(clock.ms);
    return next.signal;
  }

  /**
   * Hides each marker whose offer has run out, even if the expiry is held back.
   * @param {number} nowMs
   */
  hideSpentMarkers(nowMs) {
    for (const { signal, endsOffer, atMs } of this.#waiting) {
      if (endsOffer && nowMs >= atMs) this.#draw(signal.foe, { marker: false });
    }
    for (const [foe, deadline] of this.#deadlines) {
      if (deadline >= 0 && nowMs > toMs(deadline)) this.#draw(foe, { marker: false });
    }
    if (this.cue?.foes.length) this.cue.marker = this.cue.foes.some(({ marker }) => marker);
  }

  /** @param {api.Signal} signal */
  #note(signal) {
    this.raised.push(signal);
    if (signal.type !== "status") return;
    this.#deadlines.delete(signal.foe);
    this.#draw(signal.foe, { caption: signal.caption, key: signal.key, marker: signal.name === OFFERED });
  }

  /**
   * @param {string} name A foe's, or "" for the whole.
   * @param {Partial<api.FoeCue>} look
   */
  #draw(name, look) {
    Object.assign((name === "" ? this.cue : this.cue?.foes.find(({ foe }) => foe === name)) ?? {}, look);
  }
}

/**
 * @param {api.Signal} a
 * @param {api.Signal} b
 */
function isSame(a, b) {
  return toMs(a.at) === toMs(b.at) && a.type === b.type && a.name === b.name && a.foe === b.foe;
}

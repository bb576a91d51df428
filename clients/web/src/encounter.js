/** @import * as api from "../types/contract.js" */
/** @import { Client } from "./client.js" */
import { RulesdError } from "./error.js";
import { MOST_SECONDS, toMs } from "./internal/machine/clock.js";
import { Fight } from "./internal/machine/fight.js";
import { firstSave } from "./internal/machine/saves.js";

// More would need a longer look-ahead than the server gives.
const MOST_GRACE_SECONDS = 3;
// How often a fight with no ticks looks for the end of its rest, or for a new key.
const POLL_MS = 250;

/**
 * What an encounter begins with.
 * @typedef {Pick<api.AdvanceRequest, "rules" | "start" | "assists" | "overrides">} Setup
 */

/**
 * All of an encounter, as plain JSON data that any engine's client restores.
 * @typedef {object} Save
 * @property {number} format
 * @property {Setup} setup
 * @property {api.EncounterState | null} state
 * @property {number} clock
 * @property {number} carry_ns
 * @property {number} settled
 * @property {{at: number, events: api.Event[], assists?: api.AssistsInput, upgrade?: boolean}[]} ready
 * @property {Save["ready"] | null} [as_sent]
 * @property {api.AssistsInput | null} [held_assists]
 * @property {number} hold_until
 * @property {api.Event[]} events
 * @property {string[]} granted
 * @property {api.Signal[]} raised
 * @property {boolean} dry_run
 * @property {boolean} any_payee
 * @property {boolean} owed
 */

/**
 * What each listener is given. Every signal's type is an event too.
 * @typedef {Record<api.SignalType, api.Signal> & {
 *   updated: api.AdvanceReply,
 *   rejected: {event: api.Event, code: string, message: string},
 *   grant_rewards: api.EncounterState,
 *   call_failed: RulesdError,
 *   retracted: api.Signal,
 *   stalled: null,
 *   resumed: null,
 * }} Events
 */

/** One fight. It keeps the snapshot and the clock, and calls the server when either needs it. */
export class Encounter extends EventTarget {
  #client;
  #machine;
  /** @type {Promise<boolean> | null} The call under way. It gives false if it fails. */
  #call = null;
  #isRaising = false;
  #hasListenerSent = false;
  /** @type {any} A timer, which is an object in Node. */
  #poll;

  /**
   * @param {Client} client
   * @param {Setup} [setup] May be left out if `restore` follows.
   */
  constructor(client, setup = {}) {
    super();
    this.#client = client;
    // A saved game brings its own machine.
    this.#machine = setup instanceof Fight ? setup : new Fight(firstSave(setup));
    this.#machine.watchStory(() => this.#followStory());
  }

  /** The last snapshot, or null before the first reply. */
  get state() {
    return this.#machine.state;
  }

  /** What to draw, or null until the first reply after a start or a restore. Its marker, caption and key follow the clock. */
  get cue() {
    return this.#machine.cue;
  }

  /** While true, calls are predictions: nothing is recorded, and so nothing is granted. Until you set it, it is the save's. */
  get dryRun() {
    return this.#machine.dryRun;
  }

  set dryRun(isOn) {
    this.#machine.dryRun = Boolean(isOn);
  }

  /** How many seconds late an event may be handed over and still be judged at its own time, up to 3. Every verdict waits that long. */
  get grace() {
    return this.#machine.clock.graceMs / 1000;
  }

  set grace(seconds) {
    if (!(seconds >= 0 && seconds <= MOST_GRACE_SECONDS)) throw new RangeError(`grace is from 0 to ${MOST_GRACE_SECONDS} seconds, not ${seconds}`);
    this.#machine.clock.graceMs = toMs(seconds);
  }

  /** How many real seconds a call may go unanswered before the clock waits: 0.5 at first, and Infinity for never. */
  get stallAfter() {
    return this.#machine.stallAfterMs / 1000;
  }

  set stallAfter(seconds) {
    if (!(seconds >= 0)) throw new RangeError(`stallAfter is 0 or more seconds, or Infinity, not ${seconds}`);
    this.#machine.stallAfterMs = toMs(seconds);
  }

  /** Whether the clock is waiting for an answer. */
  get stalled() {
    return this.#machine.isStalled;
  }

  /** The refusal that has stopped its calls, or null. */
  get refusal() {
    return this.#machine.refusal;
  }

  /** The encounter's clock in seconds, to the millisecond. Under turns, how many have ended. */
  get now() {
    return this.#machine.clock.ms / 1000;
  }

  /** The condition's progress from 0 to 1, carried on from the last reply to this frame. */
  get progress() {
    return this.#machine.progress;
  }

  /**
   * Gives a variable's value in the last snapshot, or null if that has no such variable.
   * @param {string} name
   * @param {string} [foe] Whose it is, in a group.
   */
  variable(name, foe = "") {
    return this.#machine.variable(name, foe);
  }

  /**
   * Listens for one type of event.
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {(detail: Events[Type]) => void} listener
   * @returns {() => void} A function that stops listening.
   */
  on(type, listener) {
    const unwrap = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(type, unwrap);
    return () => this.removeEventListener(type, unwrap);
  }

  /**
   * Queues an event at the present time, unless it has its own. It leaves with
   * the next tick, so that one frame's events are judged together. Under turns it needs no tick.
   * @param {api.Event} event
   */
  send(event) {
    this.#machine.send(event);
    this.#hasListenerSent ||= this.#isRaising;
    this.#wake();
  }

  /**
   * Replaces the assists. Within a second of the last change, they may wait until that second is up.
   * @param {api.AssistsInput} assists
   */
  setAssists(assists) {
    this.#machine.setAssists({ ...assists });
    this.#wake();
  }

  /** Moves a fight that has no result to its rules' current version, as a new attempt. */
  upgrade() {
    this.#machine.upgrade();
    this.#wake();
  }

  /** Makes another call, even after a refusal. */
  tryAgain() {
    this.#machine.tryAgain();
    this.#wake();
  }

  /**
   * Runs the clock, raises the signals whose time has come, and starts a call if one is due. Call it once a frame, unless the rules count turns.
   * @param {number} seconds
   */
  tick(seconds) {
    if (!(Number.isFinite(seconds) && seconds >= 0 && seconds <= MOST_SECONDS)) {
      throw new RangeError(`tick takes the frame's length in seconds, 0 or more, not ${seconds}`);
    }
    this.#hasListenerSent = false;
    this.#machine.tick(seconds);
    if (!this.#machine.isCalling) this.#call = null;
    this.#step();
  }

  /**
   * Ticks for no time, and makes every call that is due, for a game with no frame loop.
   * An event that is in the future, or within its grace, is not yet due.
   * @returns {Promise<boolean>} False if a call failed, or a refusal stands. Its events are still queued.
   */
  async flush() {
    this.#machine.releaseAssists();
    this.tick(0);
    // The reply that a listener is hearing of must be told whole before another call.
    if (this.#isRaising) await null;
    for (;;) {
      this.#machine.endRest();
      if (this.#hasListenerSent) this.tick(0);
      else this.#step();
      if (!this.#call && !this.#hasListenerSent) return !this.refusal;
      if ((await this.#call) === false) return false;
    }
  }

  /**
   * Copies the encounter, at any moment, for a saved game or a rollback.
   * @returns {Save}
   */
  save() {
    return this.#machine.save();
  }

  /**
   * Goes back to a save. Rewards that this object has granted stay granted, so
   * restore into a new one whenever the player's inventory goes back too.
   * @param {Save} save
   */
  restore(save) {
    this.#machine.restore(save);
    this.#wake();
  }

  /** It waits for the game's code to return, so that events which are sent together share a call. */
  #wake() {
    if (this.#machine.needsNoTick) queueMicrotask(() => this.#runAlone());
  }

  /** With no cue, it is already calling, or else still waits for the game to add its listeners. */
  #followStory() {
    if (this.cue) this.#wake();
  }

  #runAlone() {
    clearTimeout(this.#poll);
    if (!this.#machine.needsNoTick) return;
    this.#step();
    if (this.#call || !this.#machine.hasWorkAhead) return;
    this.#poll = setTimeout(() => this.#runAlone(), POLL_MS);
    this.#poll.unref?.(); // A script whose server is down must be able to end.
  }

  #step() {
    this.#raise();
    this.#machine.useKey(this.#client.key);
    const request = this.#machine.nextCall();
    if (!request) return;
    /** @type {Promise<boolean>} */
    const call = this.#client.advance(request).then(
      (reply) => this.#finish(call, () => this.#machine.reply(reply)),
      (error) => this.#finish(call, () => this.#fail(error)),
    );
    this.#call = call;
  }

  /** @param {unknown} cause */
  #fail(cause) {
    this.#machine.fail(cause instanceof RulesdError ? cause : new RulesdError(0, { code: "cannot_send", detail: String(cause) }, { cause }));
  }

  /**
   * @param {Promise<boolean>} call It is ignored if a tick has given it up.
   * @param {() => void} answer
   */
  #finish(call, answer) {
    if (call !== this.#call) return true;
    this.#call = null;
    answer();
    this.#wake();
    return this.#raise();
  }

  /** Tells the listeners what has happened, and says false if that was a failure. */
  #raise() {
    this.#machine.wait(performance.now());
    // A listener that ticks must not raise later signals among these.
    if (this.#isRaising) return true;
    let hasFailed = false;
    this.#isRaising = true;
    for (let notice; (notice = this.#machine.nextNotice()); ) {
      hasFailed ||= notice.type === "call_failed";
      this.dispatchEvent(new CustomEvent(notice.type, { detail: notice.detail }));
    }
    this.#isRaising = false;
    return !hasFailed;
  }
}

/** @import * as api from "../types/contract.js" */
/** @import { Client } from "./client.js" */
import { RulesdError } from "./error.js";
import { places } from "./internal/chronicle.js";
import { Forecast, toMs } from "./internal/forecast.js";
import { isEncounterSave } from "./internal/formats.js";
import { Pacing } from "./internal/pacing.js";

// Keeps the backlog of a long outage under the server's limit on a body.
const MOST_EVENTS_IN_A_CALL = 1000;
const REST_AFTER_FAILURE_SECONDS = 1;
const LOST_RULES_CODES = ["unknown_rules", "rules_differ"];

/**
 * What an encounter begins with.
 * @typedef {Pick<api.AdvanceRequest, "rules" | "start" | "assists" | "overrides">} Setup
 */

/**
 * All of an encounter, as plain JSON data.
 * @typedef {object} Save
 * @property {Setup} setup
 * @property {api.EncounterState | null} state
 * @property {number} clock
 * @property {api.Event[]} events Those that no reply has answered yet.
 * @property {string[]} granted The resolutions whose rewards the game has been told to grant.
 * @property {api.Signal[]} [raised] The signals that were raised ahead of the snapshot.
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
  /** While true, calls are predictions: nothing is recorded, and so nothing is granted. */
  dryRun = false;

  #client;
  #setup;
  #clock;
  /** @type {api.EncounterState | null} */
  #state = null;
  #forecast = new Forecast();
  /** @type {api.Event[]} An event leaves only when a reply has answered it. */
  #events = [];
  /** @type {Set<string>} */
  #granted = new Set();
  #nextAt = -1;
  #mustCall = true;
  #mustUpgrade = false;
  /** @type {RulesdError | null} */
  #refusal = null;
  #hasEnteredStory = false;
  /** Counts restores, to know a reply that belongs to a snapshot since replaced. */
  #timeline = 0;
  /** @type {Promise<boolean> | null} */
  #call = null;
  #restUntilMs = 0;
  #pacing = new Pacing();
  #isStalled = false;
  /** Keeps a listener that ticks from raising later signals among a reply's. */
  #isRaisingReply = false;
  /** Count the changes of assists or rules, which like an event may change what is coming. */
  #termsChanged = 0;
  #termsAnswered = 0;

  /**
   * @param {Client} client
   * @param {Setup} [setup] May be left out if `restore` follows.
   */
  constructor(client, setup = {}) {
    super();
    this.#client = client;
    this.#setup = structuredClone(setup);
    this.#clock = setup.start?.at ?? 0;
  }

  /** The last snapshot, or null before the first reply. */
  get state() {
    return this.#state;
  }

  /** What to draw, or null until the first reply after a start or a restore. Its marker, caption and key follow the clock. */
  get cue() {
    return this.#forecast.cue;
  }

  /** How many seconds late an event may be handed over and still be judged at its own time, up to 3. Every verdict waits that long. */
  get grace() {
    return this.#pacing.grace;
  }

  set grace(seconds) {
    this.#pacing.grace = seconds;
  }

  /** How many real seconds a call may go unanswered before the clock waits: 0.5 at first, and Infinity for never. */
  get stallAfter() {
    return this.#pacing.stallAfter;
  }

  set stallAfter(seconds) {
    this.#pacing.stallAfter = seconds;
  }

  /** Whether the clock is waiting for an answer. */
  get stalled() {
    return this.#isStalled;
  }

  /** The refusal that has stopped its calls, or null. */
  get refusal() {
    return this.#refusal;
  }

  /** The encounter's clock in seconds, to the millisecond. */
  get now() {
    return toMs(this.#clock) / 1000;
  }

  /** The condition's progress from 0 to 1, carried on from the last reply to this frame. */
  get progress() {
    if (!this.#state) return 0;
    const gained = (this.cue?.progress_per_second ?? 0) * (this.now - this.#state.now);
    return Math.min(Math.max(this.#state.progress + gained, 0), 1);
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
   * the next tick, so that one frame's events are judged together.
   * @param {api.Event} event
   */
  send(event) {
    this.#events.push({ ...event, at: event.at || (Number.isNaN(event.at) ? NaN : this.now) });
  }

  /**
   * Replaces the assists, from the next call on.
   * @param {api.AssistsInput} assists
   */
  setAssists(assists) {
    this.#setup.assists = { ...assists };
    this.#termsChanged++;
    this.tryAgain();
  }

  /** Moves a fight that has no result to its rules' current version, as a new attempt, with the next call. */
  upgrade() {
    this.#mustUpgrade = true;
    this.#termsChanged++;
    this.tryAgain();
  }

  /** Makes another call, even after a refusal. */
  tryAgain() {
    this.#refusal = null;
    this.#mustCall = true;
  }

  /**
   * Runs the clock, raises the signals whose time has come, and starts a call if one is due. Call it once a frame.
   * @param {number} seconds
   */
  tick(seconds) {
    if (!(Number.isFinite(seconds) && seconds >= 0)) {
      throw new RangeError(`tick takes the frame's length in seconds, 0 or more, not ${seconds}`);
    }
    this.#checkStall();
    if (!this.#isStalled) this.#clock += seconds;
    this.#raiseAhead();
    if (!this.#call && performance.now() >= this.#restUntilMs && this.#isDue()) this.#startCall();
  }

  /**
   * Makes every call that is due, for a game with no frame loop. An event that is in the future, or within its grace, is not yet due.
   * @returns {Promise<boolean>} False if a call failed, or a refusal stands. Its events are still queued.
   */
  async flush() {
    while (this.#call || this.#isDue()) {
      if (!(await (this.#call ?? this.#startCall()))) return false;
    }
    return !this.#refusal;
  }

  /**
   * Copies the encounter, at any moment, for a saved game or a rollback.
   * @returns {Save}
   */
  save() {
    return structuredClone({
      setup: this.#setup,
      state: this.#state,
      clock: this.#clock,
      events: this.#events,
      granted: [...this.#granted],
      raised: this.#forecast.raised,
    });
  }

  /**
   * Goes back to a save. Rewards that this object has granted stay granted, so
   * restore into a new one whenever the player's inventory goes back too.
   * @param {Save} save
   */
  restore(save) {
    if (!isEncounterSave(save)) {
      throw new TypeError("restore takes what save() returned; if that was stored as text, JSON.parse it first");
    }
    const { setup, state, clock, events, granted, raised } = structuredClone(save);
    this.#setup = setup;
    this.#state = state;
    this.#clock = clock;
    this.#events = events;
    for (const id of granted) this.#granted.add(id);
    this.#forecast = new Forecast(raised ?? []);
    this.#timeline++;
    this.#mustUpgrade = false;
    // The ledger may know an ending that the save does not.
    this.tryAgain();
  }

  /** Whether its saved game has gone on without it: by a load, or by resuming or abandoning this fight. */
  #isRetired() {
    const place = places.get(this);
    if (!place) return false;
    return place.chronicle.isClosed || !(this.#hasEnteredStory || place.chronicle.open.get(place.id) === this);
  }

  /** @param {number} timeline */
  #isCurrent(timeline) {
    return timeline === this.#timeline && !this.#isRetired();
  }

  #isDue() {
    if (this.#refusal || this.#isRetired()) return false;
    const state = this.#state;
    const awaitsRecord = state?.result && !state.persisted && !state.draft && !this.dryRun;
    const timerIsDue = state && this.#pacing.timerIsDue(this.now, state.now, this.#nextAt);
    return this.#mustCall || awaitsRecord || timerIsDue || this.#dueEvents().length > 0;
  }

  #dueEvents() {
    const until = this.#pacing.settledUntil(this.now);
    // A time that is no number goes out at once, and is refused.
    return this.#events.filter(({ at }) => !Number.isFinite(Number(at)) || Number(at) <= until);
  }

  #checkStall() {
    const mustWait = !this.dryRun && this.#pacing.isOverdue;
    if (mustWait === this.#isStalled) return;
    this.#isStalled = mustWait;
    if (!this.#isRetired()) this.#emit(mustWait ? "stalled" : "resumed", null);
  }

  #noteAnswer() {
    this.#pacing.noteAnswer();
    this.#checkStall();
  }

  #raiseAhead() {
    while (!this.#isRaisingReply && this.#termsAnswered === this.#termsChanged && !this.#isRetired()) {
      const signal = this.#forecast.take(this.now, this.grace, this.#events);
      if (!signal) break;
      this.#forecast.hideSpentMarkers(this.now);
      this.#emit(signal.type, signal);
    }
    this.#forecast.hideSpentMarkers(this.now);
  }

  #startCall() {
    this.#call = this.#advance().finally(() => (this.#call = null));
    return this.#call;
  }

  async #advance() {
    const timeline = this.#timeline;
    const due = this.#dueEvents();
    const events = due.slice(0, MOST_EVENTS_IN_A_CALL);
    const { assists, overrides } = this.#setup;
    const [isUpgrade, terms] = [this.#mustUpgrade, this.#termsChanged];
    const now = Math.max(this.#pacing.settledUntil(this.now), this.#state?.now ?? this.#setup.start?.at ?? 0);
    const request = {
      ...this.#startOrState(),
      assists,
      overrides,
      events,
      // The clock must not run past events that are left for the next call.
      now: events.length === due.length ? now : undefined,
      lookahead: this.#pacing.lookahead,
      dry_run: this.dryRun,
    };
    this.#mustCall = false;
    this.#pacing.noteCall();
    try {
      const reply = await this.#client.advance(request);
      this.#noteAnswer();
      if (!this.#isCurrent(timeline)) return true;
      if (isUpgrade) this.#mustUpgrade = false;
      this.#termsAnswered = terms;
      this.#accept(reply, events);
      return true;
    } catch (error) {
      if (!(error instanceof RulesdError)) throw error;
      if (isLasting(error)) this.#noteAnswer();
      return !this.#isCurrent(timeline) || this.#recover(error, events, isUpgrade);
    }
  }

  /** @returns {api.AdvanceRequest} */
  #startOrState() {
    let { start } = this.#setup;
    let state = this.#state;
    const place = places.get(this);
    if (place) {
      // Stamped on each call, so that a snapshot moves to this playthrough whichever save it came from.
      const { chronicle, id } = place;
      const stamp = { playthrough: chronicle.playthrough, encounter: id, owner: chronicle.owner };
      state &&= { ...state, ...stamp };
      if (!state || this.#mustUpgrade) start = { ...start, ...stamp, story: chronicle.storyToSend };
    }
    if (!state) return { rules: this.#setup.rules, start };
    return this.#mustUpgrade ? { state, upgrade: true, start: { story: start?.story } } : { state };
  }

  /**
   * @param {api.AdvanceReply} reply
   * @param {api.Event[]} sent
   */
  #accept(reply, sent) {
    const { state } = reply;
    this.#forget(sent);
    this.#state = state;
    this.#nextAt = reply.next_at;
    const { fresh, retracted } = this.#forecast.replace(reply);
    this.#forecast.hideSpentMarkers(this.now);

    // A listener may restore or load a save, which makes the rest of this reply stale.
    const timeline = this.#timeline;
    const isCurrent = () => this.#isCurrent(timeline);
    this.#isRaisingReply = true;
    for (const signal of retracted) {
      if (isCurrent()) this.#emit("retracted", signal);
    }
    for (const signal of fresh) {
      if (isCurrent()) this.#emit(signal.type, signal);
    }
    this.#isRaisingReply = false;
    for (const { index, code, message } of reply.rejected) {
      if (isCurrent()) this.#emit("rejected", { event: /** @type {api.Event} */ (sent[index]), code, message });
    }
    if (isCurrent()) this.#grantOnce();
    if (isCurrent()) this.#raiseAhead();
    if (isCurrent()) this.#emit("updated", reply);
  }

  #grantOnce() {
    const state = this.#state;
    if (!state?.persisted) return;
    const place = places.get(this);
    // A resolution_id changes with the playthrough, so a saved game goes by the encounter's id.
    if (place ? !place.chronicle.enter(place.id, state) : this.#granted.has(state.resolution_id)) return;
    this.#hasEnteredStory = true;
    this.#granted.add(state.resolution_id);
    this.#emit("grant_rewards", state);
  }

  /**
   * Rejects the events that a refusal blames, which would otherwise block the queue for ever.
   * @param {RulesdError} error
   * @param {api.Event[]} sent
   * @param {boolean} wasUpgrade
   * @returns {boolean} Whether the call is worth making again at once.
   */
  #recover(error, sent, wasUpgrade) {
    /** @type {Map<api.Event, string>} */
    const blamed = new Map();
    for (const { pointer, message } of error.errors) {
      const event = sent[Number(/^\/events\/(\d+)/.exec(pointer)?.[1])];
      if (event) blamed.set(event, `${pointer}: ${message}`);
    }
    if (blamed.size === 0) return this.#fail(error, wasUpgrade);
    this.#mustCall = true;
    this.#forget(blamed.keys());
    for (const [event, message] of blamed) {
      if (!this.#isRetired()) this.#emit("rejected", { event, code: error.code, message });
    }
    return true;
  }

  /**
   * @param {RulesdError} error
   * @param {boolean} wasUpgrade
   * @returns {boolean} Whether the call is worth making again at once.
   */
  #fail(error, wasUpgrade) {
    const isPatched = places.has(this) && LOST_RULES_CODES.includes(error.code);
    if (isPatched && this.#state && !this.#state.result && !wasUpgrade) {
      this.upgrade();
      return true;
    }
    // What the game changed during the call may be the cure.
    if (isLasting(error) && !this.#mustCall) this.#refusal = error;
    this.#mustCall = true;
    this.#restUntilMs = performance.now() + Math.max(error.retryAfter, REST_AFTER_FAILURE_SECONDS) * 1000;
    const timeline = this.#timeline;
    // No reply will bring this ending again, so the snapshot's word is taken.
    if (isPatched) this.#grantOnce();
    if (this.#isCurrent(timeline)) this.#emit("call_failed", error);
    return false;
  }

  /** @param {Iterable<api.Event>} events */
  #forget(events) {
    const answered = new Set(events);
    this.#events = this.#events.filter((event) => !answered.has(event));
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {Events[Type]} detail
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/**
 * Whether rulesd itself has refused the request as it stands. A proxy or a portal may yet get out of the way.
 * @param {RulesdError} error
 */
function isLasting({ status, code }) {
  return status >= 400 && status < 500 && status !== 408 && status !== 429 && code !== "bad_reply";
}

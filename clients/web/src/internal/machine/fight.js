/** @import * as api from "../../../types/contract.js" */
/** @import { Events, Save, Setup } from "../../encounter.js" */
/** @import { RulesdError } from "../../error.js" */
/** @import { Batch, Terms, TimedEvent } from "./outbox.js" */
/** @import { Story } from "./story.js" */
import { copyJSON, writeJSON } from "../json.js";
import { Clock, isInTurns, readTime, toMs } from "./clock.js";
import { areRulesLost, asksForFewerEvents, blamedEvents, isAboutKey, isLasting } from "./failures.js";
import { fold } from "./fold.js";
import { Forecast } from "./forecast.js";
import { Outbox } from "./outbox.js";
import { describeFight, stampRequest } from "./request.js";
import { hasUnrecordedResult, readEncounterSave, SAVE_FORMAT, snapshotMs } from "./saves.js";

const REST_AFTER_FAILURE_MS = 1000;
// It is far more than a valid event can be. One that fills a call would be refused with no blame, and stop the fight.
const LONGEST_EVENT = 16384;
const NO_TIME = "at is no time; give seconds on the encounter's clock, or leave it out";

/** @typedef {{[Type in keyof Events]: {type: Type, detail: Events[Type]}}[keyof Events]} Notice */

/**
 * @typedef {object} Call
 * @property {Terms} terms
 * @property {TimedEvent[]} events
 * @property {boolean} isTrial It is a dry run, to learn which flags of the story the rules ask about.
 * @property {boolean} isStale A restore has replaced its snapshot.
 * @property {api.AdvanceReply} [reply]
 * @property {RulesdError} [error]
 */

/**
 * One fight, as a step machine with no I/O and no clock. Its caller tells it the real time, in milliseconds.
 *
 * After a tick or an answer, the caller calls `wait`, and takes `nextNotice` until it gives null. After a tick it
 * then calls `useKey`, makes the call that `nextCall` gives, if any, and answers that with `reply` or `fail`.
 * While it `needsNoTick`, the caller does all of that by itself, for as long as it `hasWorkAhead`.
 * A tick may give up the call under way. The caller then finds that it no longer `isCalling`, and ignores the answer.
 */
export class Fight {
  clock = new Clock();
  stallAfterMs = 500;
  isStalled = false;
  /** @type {api.EncounterState | null} */
  state = null;
  /** @type {RulesdError | null} */
  refusal = null;

  /** @type {Setup} */
  #setup = {};
  #outbox = new Outbox([]);
  #forecast = new Forecast([]);
  /** @type {Set<string>} */
  #granted = new Set();
  /** @type {boolean | null} What the game has set, which outranks any save. */
  #chosenDryRun = null;
  #savedDryRun = false;
  #paysAnyPayee = false;
  #wasAdoptedUnpaid = false;

  /** @type {Call | null} */
  #call = null;
  #mustCall = true;
  /** No call but a trial has been accepted since an upgrade left. */
  #hasTriedUpgrade = false;
  #nextMs = -1;
  #realMs = 0;
  #hasJustTicked = false;
  /** The game has asked for something since its last tick. */
  #isUnticked = false;
  #hasTicked = false;
  /** The last call left before any tick or snapshot, to learn which clock the rules have. */
  #isOpening = false;
  /** Such a call found that they count seconds. */
  #awaitsTick = false;
  #unansweredSinceMs = Infinity;
  #restUntilMs = -Infinity;

  #key = "";
  /** The key has changed since the last call left. */
  #hasNewKey = false;
  /** No call has been accepted since a new key lifted a refusal. */
  #hasTriedNewKey = false;

  /** @type {Notice[]} */
  #notices = [];
  #mayGrant = false;
  /** @type {Notice | null} It closes a reply or a failure. */
  #lastNotice = null;

  /** @type {Story | null} These are for a fight of a saved game. */
  #story = null;
  #id = "";
  #isReplaced = false;
  /** @type {string[]} The flags that a trial found the rules to ask about. */
  #asked = [];
  #endingsAtLastCall = 0;

  /** @param {unknown} save */
  constructor(save) {
    this.restore(save);
  }

  get cue() {
    return this.#forecast.cue;
  }

  get progress() {
    if (!this.state) return 0;
    const gained = (this.cue?.progress_per_second ?? 0) * (this.clock.ms / 1000 - this.state.now);
    return Math.min(Math.max(this.state.progress + gained, 0), 1);
  }

  get dryRun() {
    return this.#chosenDryRun ?? this.#savedDryRun;
  }

  set dryRun(isOn) {
    this.#chosenDryRun = isOn;
  }

  /** Whether its ending is on the ledger, as far as it knows. */
  get isOwed() {
    return this.#wasAdoptedUnpaid || this.state?.persisted === true;
  }

  /** Whether a call is under way or due, or the game has more to hear of one. */
  get isBusy() {
    const hasWork = !this.refusal && (this.#isDue || this.#outbox.firstMs <= this.clock.settledMs);
    return !this.#isRetired && (hasWork || this.#call !== null || this.#notices.length > 0 || this.#lastNotice !== null);
  }

  get isCalling() {
    return this.#call !== null;
  }

  /** Whether its rules count turns, or else may do so and no tick has come to find out. */
  get needsNoTick() {
    const newest = (!this.#call?.isStale && this.#call?.reply?.state) || this.state;
    return newest ? isInTurns(newest) || this.#isInTurns : this.#isUnticked && !this.#awaitsTick;
  }

  /** Whether it is busy, or waits for a new key. */
  get hasWorkAhead() {
    return this.isBusy || (this.refusal !== null && isAboutKey(this.refusal) && !this.#isRetired);
  }

  /**
   * @param {string} name
   * @param {string} foe
   * @returns {number | null}
   */
  variable(name, foe) {
    const holder = foe === "" ? this.state : this.state?.foes?.find((each) => fold(each.name) === fold(foe));
    return holder?.variables?.find((each) => fold(each.name) === fold(name))?.value ?? null;
  }

  /**
   * @param {Story} story
   * @param {string} id
   */
  join(story, id) {
    this.#story = story;
    this.#id = id;
  }

  /** @param {() => void} watcher It is called as another fight's ending enters the story. */
  watchStory(watcher) {
    this.#story?.watchers.set(this.#id, watcher);
  }

  /** Silences it for good, since its saved game has resumed or abandoned this fight. */
  retire() {
    this.#isReplaced = true;
  }

  /** @param {api.Event} event */
  send(event) {
    this.#isUnticked = true;
    this.#queue(copyJSON({ ...event }), this.clock.ms);
  }

  /** @param {api.AssistsInput} assists */
  setAssists(assists) {
    // A game may set the same assists on every frame.
    const isSame = writeJSON(assists) === writeJSON(this.#outbox.lastAssists ?? this.#setup.assists);
    if (!isSame) this.#change({ assists: copyJSON(assists) });
    if (this.refusal) this.tryAgain();
  }

  releaseAssists() {
    this.#outbox.releaseAssists(this.clock.settledMs);
  }

  upgrade() {
    this.#change({ upgrade: true });
    this.tryAgain();
  }

  tryAgain() {
    if (this.refusal) this.#hasTriedUpgrade = false;
    this.refusal = null;
    this.#isUnticked = true;
    this.#mustCall = true;
  }

  /**
   * Says which key or token the next call would bear. One that is newer than a refused call lifts the refusal.
   * @param {string} key
   */
  useKey(key) {
    this.#hasNewKey ||= key !== this.#key;
    this.#key = key;
    if (!(this.refusal && this.#hasNewKey)) return;
    // A game may fetch a token at each refusal, so only the first one cuts the rest short.
    if (!this.#hasTriedNewKey) this.endRest();
    this.#hasTriedNewKey = true;
    this.tryAgain();
  }

  /** @param {number} seconds */
  tick(seconds) {
    this.#isUnticked = false;
    this.#hasTicked = true;
    this.#awaitsTick = false;
    if (this.#isOpening && !this.needsNoTick) this.#forgetOpening();
    this.#isOpening = false;
    if (this.#isInTurns) return;
    const fromMs = this.clock.settledMs;
    // The tick that finds a stall counts in full, so a game that then pauses loses no time.
    this.clock.run(this.isStalled ? 0 : seconds);
    this.#hasJustTicked = true;
    this.#outbox.release(fromMs, this.clock.settledMs);
    this.#forecast.hideSpentMarkers(this.clock.ms);
  }

  /**
   * Says what the real time is. Unlike a tick, it has no part in a verdict.
   * @param {number} realMs
   */
  wait(realMs) {
    this.#realMs = realMs;
  }

  /** Lets the next call follow a failure at once. */
  endRest() {
    this.#restUntilMs = -Infinity;
  }

  /** @param {api.AdvanceReply} reply */
  reply(reply) {
    if (this.#call) this.#call.reply = reply;
    this.#unansweredSinceMs = Infinity;
    if (!this.#isOpening || this.#call?.isStale || isInTurns(reply.state)) return;
    this.#forgetOpening();
    this.#awaitsTick = true;
  }

  /** @param {RulesdError} error */
  fail(error) {
    if (this.#call) this.#call.error = error;
    if (isLasting(error)) this.#unansweredSinceMs = Infinity;
  }

  /**
   * Gives the next thing to tell the game. Each takes effect only as it is given, so a listener may save or restore.
   * @returns {Notice | null}
   */
  nextNotice() {
    if (this.#isRetired) return null;
    // Only a tick starts a stall, so a game that has paused for itself is not told to resume.
    const mustWait = (this.isStalled || this.#hasJustTicked) && !this.dryRun && this.#realMs - this.#unansweredSinceMs >= this.stallAfterMs;
    this.#hasJustTicked = false;
    if (mustWait !== this.isStalled) {
      this.isStalled = mustWait;
      return { type: mustWait ? "stalled" : "resumed", detail: null };
    }
    this.#finishCall();
    const notice = this.#notices.shift() ?? this.#takeGrant();
    if (notice) return notice;
    const signal = this.#forecast.take(this.clock, this.#outbox.firstMs);
    if (signal) return { type: signal.type, detail: signal };
    const last = this.#lastNotice;
    this.#lastNotice = null;
    return last;
  }

  /** @returns {api.AdvanceRequest | null} */
  nextCall() {
    if (this.#call || this.#awaitsTick || this.#lastNotice || this.#realMs < this.#restUntilMs || !this.#isDue) return null;
    const { state, clock } = this;
    const fromMs = snapshotMs(this.#setup, state);
    const terms = this.#outbox.takeTerms(fromMs);
    const request = describeFight(this.#setup, state, terms);
    // A whole story may be too large to send, and only a snapshot of these rules says which flags matter.
    const hasNewRules = !state || (terms.upgrade === true && !state.result);
    const story = this.#story;
    const isTrial = story !== null && hasNewRules && !story.identity.online && story.counts.size > 0;
    if (story) {
      const counts = story.countsToSend(hasNewRules ? this.#asked : this.#askedBySnapshot, hasNewRules);
      stampRequest(request, story.identity, this.#id, counts);
      this.#endingsAtLastCall = story.endings.size;
    }
    const events = isTrial ? [] : this.#outbox.takeEvents(this.#isInTurns && !terms.upgrade);
    const now = Math.max(this.#outbox.endOfCall(clock.settledMs), fromMs) / 1000;

    this.#call = { terms, events, isTrial, isStale: false };
    this.#isOpening = !state && !this.#hasTicked;
    this.#mustCall = false;
    this.#hasNewKey = false;
    this.#hasTriedUpgrade ||= terms.upgrade === true;
    this.#unansweredSinceMs = Math.min(this.#unansweredSinceMs, this.#realMs);
    return { ...request, events, now, lookahead: clock.lookaheadMs / 1000, dry_run: this.dryRun || isTrial };
  }

  /** @returns {Save} */
  save() {
    const { ms, carryNs, settledMs } = this.clock;
    return copyJSON({
      format: SAVE_FORMAT,
      setup: this.#setup,
      state: this.state,
      clock: ms / 1000,
      carry_ns: carryNs,
      settled: settledMs / 1000,
      ready: this.#outbox.ready,
      as_sent: this.#outbox.asSent,
      held_assists: this.#outbox.heldAssists,
      hold_until: this.#outbox.holdUntilMs / 1000,
      events: this.#outbox.waiting,
      granted: [...this.#granted],
      raised: this.#forecast.raised,
      dry_run: this.dryRun,
      any_payee: this.#paysAnyPayee,
      owed: this.#wasAdoptedUnpaid,
    });
  }

  /** @param {unknown} given */
  restore(given) {
    const save = readEncounterSave(given);
    this.#setup = save.setup;
    this.state = save.state;
    Object.assign(this.clock, { ms: Math.max(readTime(save.clock), 0), carryNs: save.carry_ns, settledMs: toMs(save.settled) });
    this.#savedDryRun = save.dry_run;
    this.#paysAnyPayee = save.any_payee;
    this.#wasAdoptedUnpaid = save.owed;
    this.#outbox = new Outbox(/** @type {Batch[]} */ (save.ready));
    this.#outbox.heldAssists = save.held_assists ?? null;
    this.#outbox.holdUntilMs = toMs(save.hold_until);
    this.#forecast = new Forecast(save.raised);
    this.#notices = [];
    this.#mayGrant = false;
    this.#lastNotice = null;
    this.#hasTriedUpgrade = false;
    this.#awaitsTick = false;
    for (const event of save.events) this.#queue(event, 0);
    if (!this.state && save.as_sent) this.#outbox.asSent = /** @type {Batch[]} */ (save.as_sent);
    this.#followClock(false);
    for (const id of save.granted) this.#granted.add(id);
    if (this.#call) this.#call.isStale = true;
    // The ledger may know an ending that the save does not.
    this.tryAgain();
  }

  get #isInTurns() {
    return isInTurns(this.state);
  }

  get #isRetired() {
    return this.#isReplaced || this.#story?.isClosed === true;
  }

  /** The flags of the story that can still change this fight. */
  get #askedBySnapshot() {
    return this.state?.story && !this.state.result ? this.state.story.map(({ flag }) => flag) : [];
  }

  get #isDue() {
    if (this.refusal || this.#isRetired) return false;
    if (this.#mustCall || !this.state || this.#outbox.ready.length > 0) return true;
    const hasNewStory = this.#story !== null && this.#story.endings.size !== this.#endingsAtLastCall && this.#askedBySnapshot.length > 0;
    return hasNewStory || (hasUnrecordedResult(this.state) && !this.dryRun) || this.clock.isTimerDue(toMs(this.state.now), this.#nextMs);
  }

  /**
   * @param {api.Event} event
   * @param {number} defaultMs
   */
  #queue(event, defaultMs) {
    if (JSON.stringify(event).length > LONGEST_EVENT) this.#reject(event, "too_large", "the event is too large; a name is at most 200 bytes");
    else if (this.#isInTurns) this.#outbox.addUntimed({ events: [event] });
    else this.#queueByTime(event, defaultMs);
  }

  /**
   * @param {api.Event} event
   * @param {number} defaultMs
   */
  #queueByTime(event, defaultMs) {
    const givenMs = readTime(event.at);
    // Left to the server, a late event would count from wherever the last call had left its clock.
    const atMs = Math.max(givenMs || defaultMs, this.clock.settledMs);
    if (!this.state && (givenMs < 0 || this.#outbox.hasEventAfter(atMs))) this.#outbox.keepOrder();
    this.#outbox.asSent?.push({ at: 0, events: [/** @type {TimedEvent} */ (event)] });
    if (givenMs >= 0) this.#outbox.add({ ...event, at: atMs / 1000 });
    else if (this.state) this.#reject(event, "invalid_request", NO_TIME);
  }

  /** @param {Terms} terms It has assists or an upgrade. */
  #change(terms) {
    if (this.#isInTurns) {
      this.#outbox.addUntimed(terms);
      return;
    }
    if (!this.state && this.#outbox.mayShiftChange) this.#outbox.keepOrder();
    this.#outbox.asSent?.push({ ...terms, at: 0, events: [] });
    if (terms.assists) this.#outbox.assist(this.clock.settledMs, terms.assists);
    else this.#outbox.upgrade(this.clock.settledMs);
  }

  /**
   * Reads what is unanswered by the clock that a new snapshot has.
   * @param {boolean} wasInTurns
   */
  #followClock(wasInTurns) {
    if (!this.state) return;
    if (this.#isInTurns) {
      if (!wasInTurns) this.#outbox.useTurns();
      this.clock.showTurn(this.state.now);
    }
    for (const event of this.#outbox.asSent?.flatMap(({ events }) => events) ?? []) {
      if (readTime(event.at) < 0) this.#reject(event, "invalid_request", NO_TIME);
    }
    this.#outbox.asSent = null;
  }

  /**
   * @param {api.Event | undefined} event
   * @param {string} code
   * @param {string} message
   */
  #reject(event, code, message) {
    if (event) this.#notices.push({ type: "rejected", detail: { event, code, message } });
  }

  /** A fight in seconds begins at its first tick, by the rules and the network as they are then. */
  #forgetOpening() {
    this.#call = null;
    this.#mustCall = true;
    this.refusal = null;
    this.#lastNotice = null;
    this.#unansweredSinceMs = Infinity;
    this.#hasTriedUpgrade = false;
    this.#hasTriedNewKey = false;
    this.endRest();
  }

  #finishCall() {
    const call = this.#call;
    if (!call?.reply && !call?.error) return;
    this.#call = null;
    if (call.isStale) return;
    if (call.reply) this.#accept(call, call.reply);
    else if (call.error) this.#recover(call, call.error);
  }

  /**
   * @param {Call} call
   * @param {api.AdvanceReply} reply
   */
  #accept({ terms, events, isTrial }, reply) {
    const asked = reply.state.story ?? [];
    this.#mustCall ||= isTrial;
    this.#hasTriedUpgrade &&= isTrial;
    this.#hasTriedNewKey = false;
    if (isTrial && asked.some(({ flag, count }) => count !== this.#story?.count(flag) && !this.#asked.includes(flag))) {
      this.#asked = asked.map(({ flag }) => flag);
      this.#isUnticked ||= isInTurns(reply.state);
      return;
    }
    this.#outbox.finish();
    if (terms.assists) this.#setup = { ...this.#setup, assists: terms.assists };
    const wasInTurns = this.#isInTurns;
    this.state = reply.state;
    this.#followClock(wasInTurns);
    this.#nextMs = toMs(reply.next_at);
    const { fresh, retracted } = this.#forecast.replace(reply);
    this.#forecast.hideSpentMarkers(this.clock.ms);

    for (const detail of retracted) this.#notices.push({ type: "retracted", detail });
    for (const detail of fresh) this.#notices.push({ type: detail.type, detail });
    for (const { index, code, message } of reply.rejected) this.#reject(events[index], code, message);
    this.#mayGrant = true;
    this.#lastNotice = { type: "updated", detail: reply };
  }

  /** @returns {Notice | null} */
  #takeGrant() {
    const { state } = this;
    const mayGrant = this.#mayGrant;
    this.#mayGrant = false;
    if (!mayGrant || !state?.persisted) return null;
    // A resolution_id changes with the playthrough, so a saved game goes by the encounter's id.
    const isNew = this.#story ? this.#story.enterSnapshot(this.#id, state) : !this.#granted.has(state.resolution_id);
    const own = [this.#story?.identity.id, this.#setup.start?.payee].filter((id) => typeof id === "string" && id !== "");
    const isAnothers = state.payee && own.length > 0 && !own.includes(state.payee);
    if (!isNew || (isAnothers && !this.#paysAnyPayee)) return null;
    this.#granted.add(state.resolution_id);
    return { type: "grant_rewards", detail: state };
  }

  /**
   * @param {Call} call
   * @param {RulesdError} error
   */
  #recover(call, error) {
    // If the game has asked for another call meanwhile, it may have mended the cause.
    const isRefused = isLasting(error) && !this.#mustCall;
    this.#mustCall = true;
    if (isLasting(error) && this.#mendCall(call, error)) return;

    if (isRefused) this.refusal = error;
    // Left in the queue, an upgrade to rules that are gone would stop a fight that can still be played.
    if (areRulesLost(error)) delete call.terms.upgrade;
    this.#restUntilMs = this.#realMs + Math.max(error.retryAfter * 1000, REST_AFTER_FAILURE_MS);
    // No reply will bring this ending again, so the snapshot's word is taken.
    this.#mayGrant = this.#story !== null && areRulesLost(error);
    this.#lastNotice = { type: "call_failed", detail: error };
  }

  /**
   * Changes a refused call so that it is worth making again, and says whether it could.
   * @param {Call} call
   * @param {RulesdError} error
   */
  #mendCall({ events }, error) {
    // No change of terms mends a key, and one that was brought forward would change the verdict.
    if (isAboutKey(error)) return false;
    if (asksForFewerEvents(error) && this.#outbox.shorten()) return true;
    const blamed = blamedEvents(error, events.length);
    if (blamed.size > 0) {
      for (const [index, message] of blamed) this.#reject(events[index], error.code, message);
      this.#outbox.drop(blamed);
      return true;
    }
    this.releaseAssists();
    const mustUpgrade = this.#story !== null && areRulesLost(error) && this.state?.result === "" && !this.#hasTriedUpgrade;
    if (!mustUpgrade && !this.#outbox.hasLaterChange) return false;
    this.#outbox.changeFirst(mustUpgrade ? { upgrade: true } : {});
    return true;
  }
}

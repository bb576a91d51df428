/** @import * as api from "../../../types/contract.js" */
import { toMs } from "./clock.js";

// Keeps the backlog of a long outage under the server's limit on a body.
const MOST_EVENTS_IN_A_CALL = 1000;
// Each change of assists needs a call, so a slider's are thinned out. It is done by the clock, which lag cannot change.
const HOLD_MS = 1000;

/** @typedef {{assists?: api.AssistsInput, upgrade?: boolean}} Terms */
/** @typedef {api.Event & {at: number}} TimedEvent */

/**
 * The events that one tick made ready for one time, or with no events, a change of terms.
 * @typedef {Terms & {at: number, events: TimedEvent[]}} Batch
 */

/** @param {Batch} batch */
const isChange = (batch) => batch.events.length === 0;

/** @param {Batch} batch */
const takeLaterHalf = ({ at, events }) => ({ at, events: events.splice(Math.floor(events.length / 2)) });

/** @param {Terms & {events?: api.Event[]}} batch */
const untimed = (batch) => ({ ...batch, at: 0, events: (batch.events ?? []).map((event) => ({ ...event, at: 0 })) });

/**
 * @param {Batch[]} batches
 * @param {Map<number, unknown>} blamed
 */
function withoutEvents(batches, blamed) {
  let index = 0;
  return batches.filter((batch) => {
    if (isChange(batch)) return true;
    batch.events = batch.events.filter(() => !blamed.has(index++));
    return batch.events.length > 0;
  });
}

/**
 * @param {Batch[]} batches
 * @param {Terms} more
 */
function withChangesFirst(batches, more) {
  const merged = Object.assign({}, ...batches.filter(isChange), more, { at: 0, events: [] });
  return [merged, ...batches.filter((batch) => !isChange(batch))];
}

/**
 * What the game has sent and no reply has answered.
 *
 * The server takes one call's events of one time as simultaneous. So ticks, and never the network,
 * cut the events into batches, and a call joins batches only where that changes nothing.
 * Under turns, each thing is ready as it is sent, with a time of 0.
 */
export class Outbox {
  /** @type {TimedEvent[]} The events that no tick has made ready, by time and then as sent. */
  waiting = [];
  /** @type {Batch[]} */
  ready;
  /** @type {api.AssistsInput | null} */
  heldAssists = null;
  holdUntilMs = 0;
  /** @type {Batch[] | null} All of it in the order sent, while that is not the order of time and the rules may yet count turns. */
  asSent = null;
  /** How many of the ready batches are in the call under way. */
  #sending = 0;
  #mostBatches = Infinity;

  /** @param {Batch[]} ready */
  constructor(ready) {
    this.ready = ready;
  }

  /** The time of the first thing that is unanswered. */
  get firstMs() {
    return toMs((this.ready[0] ?? this.waiting[0])?.at ?? Infinity);
  }

  /** The newest assists that are unanswered, if any are. */
  get lastAssists() {
    return this.heldAssists ?? this.ready.filter(({ assists }) => assists).pop()?.assists;
  }

  /** Whether a change of terms could now overtake an event, or be held. */
  get mayShiftChange() {
    return this.waiting.length > 0 || this.holdUntilMs > 0;
  }

  /** @param {number} atMs */
  hasEventAfter(atMs) {
    return toMs(this.waiting.at(-1)?.at ?? 0) > atMs;
  }

  /** Starts `asSent`, before something breaks the order. */
  keepOrder() {
    this.asSent ??= this.#inOrder();
  }

  /** Makes everything ready in the order sent, since the rules count turns. */
  useTurns() {
    this.ready = this.#inOrder();
    Object.assign(this, { waiting: [], asSent: null, heldAssists: null, holdUntilMs: 0 });
  }

  /** @param {Terms & {events?: api.Event[]}} batch It is an event or a change, under turns. */
  addUntimed(batch) {
    this.ready.push(untimed(batch));
  }

  /** @param {TimedEvent} event */
  add(event) {
    let place = this.waiting.length;
    while (place > 0 && (this.waiting[place - 1]?.at ?? 0) > event.at) place--;
    this.waiting.splice(place, 0, event);
  }

  /**
   * @param {number} atMs
   * @param {api.AssistsInput} assists
   */
  assist(atMs, assists) {
    this.heldAssists = assists;
    if (atMs >= this.holdUntilMs) this.releaseAssists(atMs);
  }

  /** @param {number} atMs */
  upgrade(atMs) {
    this.releaseAssists(atMs);
    const last = this.ready.slice(this.#sending).pop();
    if (!last?.upgrade || toMs(last.at) !== atMs) this.ready.push({ at: atMs / 1000, events: [], upgrade: true });
  }

  /** @param {number} atMs */
  releaseAssists(atMs) {
    if (!this.heldAssists) return;
    this.ready.push({ at: atMs / 1000, events: [], assists: this.heldAssists });
    this.heldAssists = null;
    this.holdUntilMs = atMs + HOLD_MS;
  }

  /**
   * Makes ready what one tick has reached.
   * @param {number} fromMs
   * @param {number} untilMs
   */
  release(fromMs, untilMs) {
    // In a pause, the clock will not end the hold.
    const isPausedPress = untilMs === fromMs && toMs(this.waiting[0]?.at ?? Infinity) <= untilMs;
    const endsPause = untilMs > fromMs && fromMs + HOLD_MS === this.holdUntilMs;
    if (isPausedPress || endsPause || untilMs >= this.holdUntilMs) this.releaseAssists(fromMs);

    const firstNew = this.ready.length;
    let count = 0;
    for (const event of this.waiting) {
      if (toMs(event.at) > untilMs) break;
      const last = this.ready.length > firstNew ? this.ready[this.ready.length - 1] : undefined;
      if (last?.at === event.at && last.events.length < MOST_EVENTS_IN_A_CALL) last.events.push(event);
      else this.ready.push({ at: event.at, events: [event] });
      count++;
    }
    this.waiting.splice(0, count);
  }

  /**
   * Begins a call with the change that is first, if the snapshot has reached its time.
   * @param {number} snapshotMs
   * @returns {Terms}
   */
  takeTerms(snapshotMs) {
    const [first] = this.ready;
    const isFirstAsSent = !this.asSent?.[0]?.events.length;
    this.#sending = first && isChange(first) && toMs(first.at) <= snapshotMs && isFirstAsSent ? 1 : 0;
    return first && this.#sending > 0 ? first : {};
  }

  /**
   * Adds as many batches to the call as can go together, and gives their events. None can while their order is in doubt.
   * @param {boolean} inTurns No events are then simultaneous.
   */
  takeEvents(inTurns) {
    /** @type {TimedEvent[]} */
    const events = [];
    let lastMs = -1;
    for (let batch; !this.asSent && (batch = this.ready[this.#sending]); this.#sending++) {
      const isFull = events.length + batch.events.length > MOST_EVENTS_IN_A_CALL || this.#sending >= this.#mostBatches;
      if (isChange(batch) || toMs(batch.at) <= lastMs || (isFull && events.length > 0)) break;
      events.push(...batch.events);
      if (!inTurns) lastMs = toMs(batch.at);
    }
    return events;
  }

  /**
   * Says how far the call may run the server's clock: not past what is left for the next call.
   * @param {number} settledMs
   */
  endOfCall(settledMs) {
    const next = this.ready[this.#sending];
    return next ? toMs(next.at) : settledMs;
  }

  /** Forgets the call's batches, which a reply has answered. */
  finish() {
    this.ready.splice(0, this.#sending);
    this.asSent?.splice(0, this.#sending);
    this.#sending = 0;
    if (this.ready.length === 0) this.#mostBatches = Infinity;
  }

  /**
   * Drops events of the call, which has been refused for them.
   * @param {Map<number, unknown>} blamed By index in the call.
   */
  drop(blamed) {
    for (const list of [this.ready, this.asSent]) list?.unshift(...withoutEvents(list.splice(0, this.#sending), blamed));
    this.#sending = 0;
  }

  /** Makes later calls half as long as this one, and says whether they can be. */
  shorten() {
    const sent = this.ready.slice(0, this.#sending).filter((batch) => !isChange(batch));
    const [first] = sent;
    if (!first || (sent.length === 1 && first.events.length === 1)) return false;
    if (sent.length > 1) this.#mostBatches = Math.floor(this.#sending / 2);
    else this.ready.splice(this.#sending, 0, takeLaterHalf(first));
    return true;
  }

  /** Whether a change of terms waits behind the call. */
  get hasLaterChange() {
    return this.ready.slice(this.#sending).some(isChange);
  }

  /**
   * Puts every change first, as one, since no call can be made under the old terms.
   * @param {Terms} more
   */
  changeFirst(more) {
    this.ready = withChangesFirst(this.ready, more);
    this.asSent &&= withChangesFirst(this.asSent, more);
    this.#sending = 0;
  }

  #inOrder() {
    const held = this.heldAssists ? [{ assists: this.heldAssists }] : [];
    return (this.asSent ?? [...this.ready, ...this.waiting.map((event) => ({ events: [event] })), ...held]).map(untimed);
  }
}

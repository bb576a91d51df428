import { toMs } from "./forecast.js";

// Each signal is known at least this long before its time, so less lag than this does not show.
const LEAD_SECONDS = 1;
// More would need a longer look-ahead than the server gives.
const MOST_GRACE_SECONDS = 3;

/** How an encounter's clock and the server's keep pace: when to call, up to what time, and when to wait. */
export class Pacing {
  #graceMs = 0;
  #stallAfter = 0.5;
  #unansweredSinceMs = Infinity;

  get grace() {
    return this.#graceMs / 1000;
  }

  set grace(seconds) {
    if (!(seconds >= 0 && seconds <= MOST_GRACE_SECONDS)) throw new RangeError(`grace is from 0 to ${MOST_GRACE_SECONDS} seconds, not ${seconds}`);
    this.#graceMs = toMs(seconds);
  }

  get stallAfter() {
    return this.#stallAfter;
  }

  set stallAfter(seconds) {
    if (!(seconds >= 0)) throw new RangeError(`stallAfter is 0 or more seconds, or Infinity, not ${seconds}`);
    this.#stallAfter = seconds;
  }

  /** Long enough that a call made one lead before `next_at` also covers the reply to the call at `next_at`. */
  get lookahead() {
    return 2 * this.grace + 3 * LEAD_SECONDS;
  }

  /** Whether a call has gone unanswered for too long, through any retries. */
  get isOverdue() {
    return performance.now() - this.#unansweredSinceMs >= this.#stallAfter * 1000;
  }

  noteCall() {
    this.#unansweredSinceMs = Math.min(this.#unansweredSinceMs, performance.now());
  }

  noteAnswer() {
    this.#unansweredSinceMs = Infinity;
  }

  /**
   * The server's clock stays here, before any time that an event within its grace may still have.
   * @param {number} now
   */
  settledUntil(now) {
    return (toMs(now) - (this.#graceMs && this.#graceMs + 1)) / 1000;
  }

  /**
   * @param {number} now
   * @param {number} answeredAt The last reply's time.
   * @param {number} nextAt
   */
  timerIsDue(now, answeredAt, nextAt) {
    const forecastFallsShort = answeredAt + this.lookahead < nextAt + this.grace + LEAD_SECONDS;
    return nextAt >= 0 && (this.settledUntil(now) >= nextAt || (forecastFallsShort && now >= nextAt - LEAD_SECONDS));
  }
}

// Each signal is known at least this long before its time, so less lag than this does not show.
const LEAD_MS = 1000;
const DECIMAL = /^[0-9]+(\.[0-9]+)?$/;
/** The latest time and the longest tick that a client takes, in seconds. */
export const MOST_SECONDS = 1e12;

/** @param {number} seconds */
export const toMs = (seconds) => Math.floor(seconds * 1000 + 0.5);

/**
 * Reads a time that the game gave, as a number or as text.
 * @param {unknown} value
 * @returns {number} Whole milliseconds: 0 if it was left out, and -1 if it is no time.
 */
export function readTime(value) {
  const seconds = typeof value === "string" && DECIMAL.test(value) ? Number(value) : (value ?? 0);
  return typeof seconds === "number" && seconds >= 0 && seconds <= MOST_SECONDS ? toMs(seconds) : -1;
}

/** @param {{clock: unknown} | null | undefined} state */
export const isInTurns = (state) => state?.clock === "turns";

/** An encounter's own time, in whole milliseconds, and how far the server may follow it. */
export class Clock {
  ms = 0;
  /** What rounding has left over, so that short frames add up. */
  carryNs = 0;
  /** The server may run to here, and no event can come before here any more. */
  settledMs = 0;
  graceMs = 0;

  /** It is long enough that a call made one lead before `next_at` also covers the reply to the call at `next_at`. */
  get lookaheadMs() {
    return 2 * this.graceMs + 3 * LEAD_MS;
  }

  /** @param {number} turn Under turns, only a reply moves it. */
  showTurn(turn) {
    Object.assign(this, { ms: toMs(turn), carryNs: 0, settledMs: toMs(turn) });
  }

  /** @param {number} seconds */
  run(seconds) {
    const totalNs = this.carryNs + Math.floor(seconds * 1e9 + 0.5);
    const wholeMs = Math.floor((totalNs + 5e5) / 1e6);
    this.carryNs = totalNs - wholeMs * 1e6;
    this.ms += wholeMs;
    // An event that is exactly its grace late still joins its instant.
    this.settledMs = Math.max(this.settledMs, this.graceMs > 0 ? this.ms - this.graceMs - 1 : this.ms);
  }

  /**
   * Says whether the server's next timer needs a call: it has come, or it is near and beyond the forecast.
   * @param {number} answeredMs The last reply's time.
   * @param {number} nextMs
   */
  isTimerDue(answeredMs, nextMs) {
    const isBeyondForecast = answeredMs + this.lookaheadMs < nextMs + this.graceMs + LEAD_MS;
    return nextMs >= 0 && (this.settledMs >= nextMs || (isBeyondForecast && this.ms >= nextMs - LEAD_MS));
  }
}

// Which calls the server is keeping the page waiting for.

import { redraw } from './dom.js';

/** How long a call may go unanswered with no mark, in milliseconds. */
export const patience = 1000;
/** In milliseconds. The lab's own limit is 30 s. */
const timeout = 45_000;

/** @type {Set<AbortController>} */
const late = new Set();
let answeredLate = 0;

export const isWaiting = () => late.size > 0;

/** A count, which tells whether any call has ended late since it was last read. */
export const lateAnswers = () => answeredLate;

/** Fails every call that is late. */
export function giveUp() {
  for (const call of late) call.abort();
}

/**
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} exchange
 */
export async function watched(exchange) {
  const call = new AbortController();
  const timers = [setTimeout(() => { late.add(call); redraw(); }, patience), setTimeout(() => call.abort(), timeout)];
  try {
    return await exchange(call.signal);
  } finally {
    timers.forEach(clearTimeout);
    if (late.delete(call)) {
      answeredLate++;
      redraw();
    }
  }
}

/** @import { RulesdError } from "../../error.js" */

/**
 * Says whether the same call would be refused again. A proxy or a portal may yet get out of the way.
 * @param {RulesdError} error
 */
export function isLasting({ status, code }) {
  return code === "cannot_send" || (status >= 400 && status < 500 && status !== 408 && status !== 429 && code !== "bad_reply");
}

/** @param {RulesdError} error */
export const isAboutKey = ({ status }) => status === 401;

/** @param {RulesdError} error */
export const areRulesLost = ({ code }) => code === "unknown_rules" || code === "rules_differ";

/** @param {RulesdError} error */
export const asksForFewerEvents = ({ status, errors }) => status === 413 || errors.some(({ pointer }) => pointer === "/events");

/**
 * Gives the first complaint about each of a call's events, by its index.
 * @param {RulesdError} error
 * @param {number} sent How many events the call had.
 */
export function blamedEvents({ errors }, sent) {
  /** @type {Map<number, string>} */
  const blamed = new Map();
  for (const { pointer, message } of errors) {
    const index = Number(/^\/events\/([0-9]+)/.exec(pointer)?.[1]);
    if (index < sent && !blamed.has(index)) blamed.set(index, `${pointer}: ${message}`);
  }
  return blamed;
}

import { tables } from "./tables.js";

const spaces = new Set(tables.spaces.map((code) => String.fromCodePoint(code)));

/** @type {Map<string, string>} */
const lowerCase = new Map();
for (const [first, last, step, offset] of tables.lower_case) {
  for (let code = first; code <= last; code += step) lowerCase.set(String.fromCodePoint(code), String.fromCodePoint(code + offset));
}

/** @param {string} name */
export function trim(name) {
  let [start, end] = [0, name.length];
  while (start < end && spaces.has(name.charAt(start))) start++;
  while (start < end && spaces.has(name.charAt(end - 1))) end--;
  return name.slice(start, end);
}

/**
 * Gives the form in which two flags are the same to the server: trimmed, and in its lower case.
 * @param {string} flag
 */
export const fold = (flag) => trim(flag).replace(/[^a-z0-9_]/gu, (letter) => lowerCase.get(letter) ?? letter);

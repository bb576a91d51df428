import { tables } from "./tables.js";

const spaces = new Set(tables.spaces.map((code) => String.fromCodePoint(code)));

/** @type {Map<string, string>} */
const lowerCase = new Map();
for (const [first, last, step, offset] of tables.lower_case) {
  for (let code = first; code <= last; code += step) lowerCase.set(String.fromCodePoint(code), String.fromCodePoint(code + offset));
}

/**
 * Gives the form in which two flags are the same to the server: trimmed, and in its lower case.
 * @param {string} flag
 */
export function fold(flag) {
  let [start, end] = [0, flag.length];
  while (start < end && spaces.has(flag.charAt(start))) start++;
  while (start < end && spaces.has(flag.charAt(end - 1))) end--;
  return flag.slice(start, end).replace(/[^a-z0-9_]/gu, (letter) => lowerCase.get(letter) ?? letter);
}

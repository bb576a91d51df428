/** @import { HintPart } from "../types/contract.js" */

/**
 * Words a cue's hint, or a foe's, in the game's language. A text that `translate` has nothing for stays in English,
 * as does the whole hint of a server or a record from before parts had their texts.
 * @param {{hint: string, hint_parts: HintPart[]} | null} cue
 * @param {(english: string) => string | null | undefined} translate
 * @returns {string}
 */
export function translateHint(cue, translate) {
  if (!cue?.hint_parts[0]?.text) return cue?.hint ?? "";
  /** @param {string} english */
  const say = (english) => translate(english) || english;
  /**
   * It takes one pass, so that braces in a value stay text.
   * @param {string} english
   * @param {(string | undefined)[]} values
   */
  const fill = (english, values) => say(english).replace(/\{(\d)\}/g, (placeholder, index) => values[index] ?? placeholder);

  let hint = "";
  for (const part of cue.hint_parts) {
    const words = part.words.map((word, index) => (word ? say(word) : part.values[index]));
    const rest = words.splice(words.length - part.joins.length);
    for (const [index, join] of part.joins.entries()) words.push(fill(join, [words.pop(), rest[index]]));
    hint = fill(part.frame, [hint, fill(part.text, words)]);
  }
  return hint;
}

/**
 * Writes NaN and the infinities as text, which the server refuses by name. As null they would read as left out.
 * @param {unknown} value
 */
export function writeJSON(value) {
  // A replacer is slow, and text with no null has no need of one.
  const text = JSON.stringify(value);
  return text?.includes("null") ? JSON.stringify(value, spellOutNumbers) : text;
}

/**
 * @param {string} _name
 * @param {unknown} item
 */
const spellOutNumbers = (_name, item) => (typeof item === "number" && !Number.isFinite(item) ? String(item) : item);

/**
 * Copies a value as it would be after a save and a load.
 * @template Value
 * @param {Value} value
 * @returns {Value}
 */
export const copyJSON = (value) => JSON.parse(writeJSON(value) ?? "null");

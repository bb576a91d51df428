/**
 * Writes NaN and the infinities as text, which the server refuses by name. As null they would read as left out.
 * @param {unknown} value
 */
export const writeJSON = (value) => JSON.stringify(value, (_, item) => (typeof item === "number" && !Number.isFinite(item) ? String(item) : item));

/**
 * Copies a value as it would be after a save and a load.
 * @template Value
 * @param {Value} value
 * @returns {Value}
 */
export const copyJSON = (value) => JSON.parse(writeJSON(value) ?? "null");

/**
 * Writes NaN and the infinities as text, which the server refuses by name. As null they would read as left out.
 * @param {unknown} value
 */
export declare function writeJSON(value: unknown): string;
/**
 * Copies a value as it would be after a save and a load.
 * @template Value
 * @param {Value} value
 * @returns {Value}
 */
export declare const copyJSON: <Value>(value: Value) => Value;

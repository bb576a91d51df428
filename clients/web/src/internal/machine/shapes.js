import { MOST_SECONDS } from "./clock.js";
import { trim } from "./fold.js";
import { tables } from "./tables.js";

export const MOST_COUNT = 1e9;

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {any} value */
const isTime = (value) => Number.isFinite(value) && value >= 0 && value <= MOST_SECONDS;

/** @type {Record<string, (value: any) => boolean>} */
const KINDS = {
  text: (value) => typeof value === "string",
  "a name": (value) => typeof value === "string" && trim(value) !== "",
  "a number": (value) => Number.isFinite(value),
  "a whole number": (value) => Number.isInteger(value) && Math.abs(value) < 2 ** 31,
  "a count": (value) => Number.isInteger(value) && value >= 0 && value <= MOST_COUNT,
  "a time": isTime,
  "a time or turns": (value) => isTime(value) || value === "turns",
  "true or false": (value) => typeof value === "boolean",
  "an object": isObject,
};

/**
 * Says where a value first departs from a shape of the save format, or gives "" if it fits.
 * @param {any} value
 * @param {any} shape
 * @returns {string} A JSON pointer, and what should be there.
 */
export function misfit(value, shape) {
  if (typeof shape === "string") {
    const isKind = KINDS[shape];
    if (!isKind) return misfit(value, tables.shapes[shape]);
    return isKind(value) ? "" : ` should be ${shape}`;
  }
  if (Array.isArray(shape)) {
    if (!Array.isArray(value)) return " should be a list";
    for (const [index, item] of value.entries()) {
      const fault = misfit(item, shape[0]);
      if (fault) return `/${index}${fault}`;
    }
    return "";
  }
  if (!isObject(value)) return " should be an object";
  for (const [key, inner] of Object.entries(shape)) {
    const field = key.replace("?", "");
    const fault = field !== key && isLeftOut(value, field) ? "" : misfit(value[field], inner);
    if (fault) return `/${field}${fault}`;
  }
  return "";
}

/**
 * Godot writes {} for no snapshot.
 * @param {Record<string, unknown>} object
 * @param {string} field
 */
export function isLeftOut(object, field) {
  const value = object[field] ?? null;
  return value === null || (field === "state" && isObject(value) && Object.keys(value).length === 0);
}

// Node's fetch reads no files, so Node gets this in place of local.js.
// @ts-expect-error -- the package is checked without Node's types, so that nothing else can use them
import { readFile } from "node:fs/promises";
import { open } from "./open-local.js";

/** @type {typeof import("../local.js").openLocal} */
export const openLocal = (options = {}) => open(options, (place) => readFile(String(place).startsWith("file:") ? new URL(place) : place));

/** @import { Answer } from "./referee.js" */

/**
 * The clients that openLocal made, and how each calls its referee in place of a server.
 * @type {WeakMap<object, (path: string, body?: string) => Answer>}
 */
export const localReferees = new WeakMap();

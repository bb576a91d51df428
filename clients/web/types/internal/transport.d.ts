/** @import { Answer } from "./referee.js" */
import type { Answer } from "./referee.js";
/**
 * The clients that openLocal made, and how each calls its referee in place of a server.
 * @type {WeakMap<object, (path: string, body?: string) => Answer>}
 */
export declare const localReferees: WeakMap<object, (path: string, body?: string) => Answer>;

import type { Answer } from "../referee.js";
export declare const PAGE_URL = "https://rulesd.invalid";
/**
 * Starts to load the module, and gives the function that answers a request. That function never rejects.
 * @param {string | URL} wasm
 * @returns {(request: Request) => Promise<Answer>}
 */
export declare function serveReferees(wasm: string | URL): (request: Request) => Promise<Answer>;

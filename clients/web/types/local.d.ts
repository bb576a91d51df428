import type { Client } from "./client.js";
import type { LocalOptions } from "./internal/open-local.js";
/**
 * Starts a referee in this program, with an empty ledger in memory.
 * @param {LocalOptions} [options]
 * @returns {Promise<Client>}
 */
export declare function openLocal(options?: LocalOptions): Promise<Client>;

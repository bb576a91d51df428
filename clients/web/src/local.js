/** @import { Client } from "./client.js" */
/** @import { LocalOptions } from "./internal/open-local.js" */
import { download } from "./internal/module.js";
import { open } from "./internal/open-local.js";

/**
 * Starts a referee in this program, with an empty ledger in memory.
 * @param {LocalOptions} [options]
 * @returns {Promise<Client>}
 */
export function openLocal(options = {}) {
  return open(options, download);
}

/** @import { Client } from "./client.js" */
/** @import { LocalOptions } from "./internal/open-local.js" */
import { open } from "./internal/open-local.js";

/**
 * Starts a referee in this program, with an empty ledger in memory.
 * @param {LocalOptions} [options]
 * @returns {Promise<Client>}
 */
export function openLocal(options = {}) {
  return open(options, async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return response.arrayBuffer();
  });
}

import type { Client } from "../client.js";
import type { Save } from "../encounter.js";
import type { Chronicle } from "./chronicle.js";
/**
 * Takes a playthrough's story from the ledger. Nothing changes until every call has been answered.
 * @param {Client} client
 * @param {Chronicle} chronicle
 * @param {string} playthrough
 * @param {Save[]} saves
 * @returns {Promise<void>}
 */
export declare function adopt(client: Client, chronicle: Chronicle, playthrough: string, saves: Save[]): Promise<void>;

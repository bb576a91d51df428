import type { Load } from "./module.js";
/** @import { Load } from "./module.js" */
import { Client } from "../client.js";
export type LocalOptions = {
    /**
     * The text of each rule document, in YAML or JSON. The built-in sets are always there.
     */
    rules?: (string | Uint8Array)[];
    /**
     * Where `dist/rulesd.wasm` is, if a bundler has not kept it beside this package.
     */
    wasm?: string | URL;
};
/**
 * @param {LocalOptions} options
 * @param {Load} load
 */
export declare function open(options: LocalOptions, load: Load): Promise<Client>;

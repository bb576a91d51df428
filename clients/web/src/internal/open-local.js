/** @import { Load } from "./module.js" */
import { Client } from "../client.js";
import { RulesdError } from "../error.js";
import { loadModule } from "./module.js";
import { startReferee } from "./referee.js";
import { localReferees } from "./transport.js";

/**
 * @typedef {object} LocalOptions
 * @property {(string | Uint8Array)[]} [rules] The text of each rule document, in YAML or JSON. The built-in sets are always there.
 * @property {string | URL} [wasm] Where `dist/rulesd.wasm` is, if a bundler has not kept it beside this package.
 */

const ADVICE =
  "check that the file is there, as it is in a package from a release or from npm pack, and that a page's policy allows 'wasm-unsafe-eval'. " +
  "If a bundler has moved it, give its place as the option wasm";

/** @type {Map<string, WebAssembly.Module>} */
const modules = new Map();

/**
 * @param {LocalOptions} options
 * @param {Load} load
 */
export async function open(options, load) {
  const { rules = [], wasm = besideThisPackage(), ...unknown } = options;
  if (Object.keys(unknown).length > 0) throw new TypeError(`openLocal takes { rules, wasm }, and has no option ${Object.keys(unknown)[0]}`);
  if (!(Array.isArray(rules) && rules.every((text) => typeof text === "string" || text instanceof Uint8Array))) {
    throw new TypeError("rules is a list with the text of each document; await what loads it, or JSON.stringify an object");
  }
  const module = modules.get(String(wasm)) ?? (await loadModule(wasm, load, ADVICE));
  modules.set(String(wasm), module);

  const { opened, call } = await startReferee(module, rules);
  if (opened.status !== 200) throw new RulesdError(opened.status, JSON.parse(opened.text));
  const client = new Client("", { attempts: 1 });
  localReferees.set(client, call);
  return client;
}

function besideThisPackage() {
  try {
    // Vite finds the module by this exact form.
    return new URL("../../dist/rulesd.wasm", import.meta.url);
  } catch (cause) {
    const detail =
      "openLocal cannot find rulesd.wasm, because this bundle has no import.meta.url, as in IIFE form; " +
      "copy rulesd-client/rulesd.wasm to your site, and give its URL as the option wasm";
    throw new TypeError(detail, { cause });
  }
}

// The routes of the page's reserved address: a referee with the built-in sets at its root, and any others below /referees.
// Their callers name those, so that a game can close one that is still opening.
/** @import { Answer, Call } from "../referee.js" */
import { RulesdError } from "../../error.js";
import { download, loadModule } from "../module.js";
import { startReferee } from "../referee.js";

export const PAGE_URL = "https://rulesd.invalid";

const ADVICE =
  "put rulesd.wasm beside rulesd-page.js, and serve both over HTTP from the game's own site. A page's policy must allow 'wasm-unsafe-eval'";
const DONE = { status: 200, text: "{}" };
const HOW_TO_OPEN = 'send {"rules": [...]} in UTF-8, with the text of each document';

/**
 * Starts to load the module, and gives the function that answers a request. That function never rejects.
 * @param {string | URL} wasm
 * @returns {(request: Request) => Promise<Answer>}
 */
export function serveReferees(wasm) {
  const module = keepSuccess(() => loadModule(wasm, download, ADVICE));
  const builtIn = keepSuccess(async () => (await startReferee(await module(), [])).call);
  /** @type {Map<string, {call?: Call}>} */
  const referees = new Map();
  // It downloads beside the engine's own files, so that the game's first call seldom waits for it.
  module().catch((error) => console.error(`rulesd: ${error.message}`));

  /**
   * @param {string} path
   * @param {Request} request
   */
  async function open(path, request) {
    /** @type {{call?: Call}} */
    const place = {};
    referees.set(path, place);
    const documents = documentsIn(await request.arrayBuffer());
    const { opened, call } = await startReferee(await module(), documents);
    if (opened.status !== 200) return opened;
    place.call = call;
    return DONE;
  }

  /** @param {Request} request */
  async function route(request) {
    const { method } = request;
    const { pathname, search } = new URL(request.url);
    const prefix = /^\/referees\/[^/]+/.exec(pathname)?.[0] ?? "";
    if (method === "POST" && pathname === prefix) return open(prefix, request);
    if (method === "DELETE" && pathname === prefix) {
      referees.delete(prefix);
      return DONE;
    }
    const body = new Uint8Array(await request.arrayBuffer());
    const call = prefix ? referees.get(prefix)?.call : await builtIn();
    if (!call) {
      const detail = `no referee is open at ${PAGE_URL}${prefix}; one lasts until it is closed or the page is reloaded, so open another`;
      throw new RulesdError(404, { code: "unknown_route", detail });
    }
    return call(pathname.slice(prefix.length) + search, body, method);
  }

  return (request) => route(request).catch(problemOf);
}

/** @param {ArrayBuffer} body */
function documentsIn(body) {
  let request;
  try {
    request = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
  } catch (cause) {
    throw new RulesdError(400, { code: "unreadable", detail: `the body is not JSON (${cause}); ${HOW_TO_OPEN}` });
  }
  const refusal = (/** @type {string} */ pointer, /** @type {string} */ message) =>
    new RulesdError(422, { code: "invalid_request", detail: `${pointer}: ${message}; ${HOW_TO_OPEN}`, errors: [{ pointer, message }] });
  const { rules, ...others } = request ?? {};
  if (!Array.isArray(rules)) throw refusal("/rules", "must be a list");
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw refusal(`/${unknown}`, "unknown field");
  const notText = rules.findIndex((document) => typeof document !== "string");
  if (notText >= 0) throw refusal(`/rules/${notText}`, "must be a string");
  return /** @type {string[]} */ (rules);
}

/**
 * An engine hides why a fetch was rejected, but its client shows the detail of a reply.
 * @param {unknown} cause
 * @returns {Answer}
 */
function problemOf(cause) {
  const error = cause instanceof RulesdError ? cause : new RulesdError(500, { code: "internal", detail: `the referee failed: ${cause}` });
  const status = error.status || (error.code === "unreachable" ? 503 : 500);
  return { status, text: JSON.stringify({ code: error.code, detail: error.message, errors: error.errors }) };
}

/**
 * Gives every caller the same promise, until it is rejected. The next caller then starts again.
 * @template Value
 * @param {() => Promise<Value>} start
 */
function keepSuccess(start) {
  /** @type {Promise<Value> | undefined} */
  let kept;
  return () =>
    (kept ??= start().catch((error) => {
      kept = undefined;
      throw error;
    }));
}

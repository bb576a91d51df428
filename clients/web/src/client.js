/** @import * as api from "../types/contract.js" */
import { RulesdError } from "./error.js";
import { writeJSON } from "./internal/json.js";
import { localReferees } from "./internal/transport.js";

const FIRST_BACKOFF_SECONDS = 0.1;
const LONGEST_BACKOFF_SECONDS = 2;
// A server that asks for a longer wait fails the call, so that the game hears of it.
const LONGEST_RETRY_AFTER_SECONDS = 10;
// A timer that is set for longer fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const PASSING_STATUSES = [0, 408, 429, 502, 503, 504];
// Every reply has one of these. JSON with none is some other server's.
const REPLY_FIELDS = ["rules", "state", "resolutions", "story", "versions", "mercy", "pacifist", "campaign"];
// fetch resolves . and .. even when they are escaped, and a server drops an empty segment.
const LOST_SEGMENT = /^[^?]*\/(\/|(\.|%2e){1,2}([/?]|$))/i;

const ID_BYTES = 16;
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
// Asking for random bytes takes a tenth as long as a whole local strike, so they are asked for in bulk.
const randomBytes = new Uint8Array(64 * ID_BYTES);
let randomBytesUsed = 0;

/**
 * Makes a random id, for a playthrough or a strike.
 * @returns {string}
 */
export function newId() {
  // crypto.randomUUID is missing on pages served over plain HTTP.
  if (randomBytesUsed === 0) crypto.getRandomValues(randomBytes);
  let id = "";
  for (const byte of randomBytes.subarray(randomBytesUsed, randomBytesUsed + ID_BYTES)) id += HEX[byte];
  randomBytesUsed = (randomBytesUsed + ID_BYTES) % randomBytes.length;
  return id;
}

/** Calls one rulesd server. Every method retries, and rejects with a {@link RulesdError}. */
export class Client {
  #url;
  #key = "";
  #attempts;
  #timeoutMs;

  /**
   * @param {string | URL} url The server, such as `http://127.0.0.1:8080`.
   * @param {object} [options]
   * @param {string} [options.key] The player's token, or on a game's own server, a play key.
   * @param {number} [options.attempts] How often to try a call in all; 4 by default.
   * @param {number} [options.timeoutSeconds] How long one attempt may take; 5 by default.
   * @throws {TypeError | RangeError} If the key cannot go in a header, or the timeout is not above 0.
   */
  constructor(url, { key = "", attempts = 4, timeoutSeconds = 5 } = {}) {
    this.key = key;
    if (!(timeoutSeconds > 0)) throw new RangeError(`timeoutSeconds is ${timeoutSeconds}; give more than 0`);
    this.#url = String(url).replace(/\/+$/, "");
    this.#attempts = attempts;
    this.#timeoutMs = Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MS);
  }

  /**
   * The token or key that calls bear. Set a fresh one at any time, and each encounter that was refused goes on at its next tick.
   * Setting one that cannot go in a header throws a TypeError.
   * @type {string}
   */
  get key() {
    return this.#key;
  }

  set key(key) {
    const trimmed = String(key ?? "").trim();
    // The error that Headers throws may quote the key, and it lets through some keys that fetch refuses.
    if (/[^ -~]/.test(trimmed)) throw new TypeError("key cannot go in a header; give one line of printable ASCII");
    this.#key = trimmed;
  }

  /**
   * Resolves one attack. However often it is retried, the dice are rolled once.
   * @param {api.StrikeRequest} request
   * @param {object} [options]
   * @param {boolean} [options.record] False keeps it out of the ledger, even if it has an id.
   * @returns {Promise<api.StrikeReply>}
   */
  strike(request, { record = true } = {}) {
    return this.call("/v1/mercy/strike", pinDice(request, record));
  }

  /**
   * Resolves many attacks on many targets, as one strike is resolved.
   * @param {api.RoundRequest} request
   * @param {object} [options]
   * @param {boolean} [options.record] False keeps it out of the ledger, even if it has an id.
   * @returns {Promise<api.RoundReply>}
   */
  round(request, { record = true } = {}) {
    return this.call("/v1/mercy/round", pinDice(request, record));
  }

  /**
   * Gives a strike's exact chances.
   * @param {api.StrikeRequest} request
   * @returns {Promise<api.OddsReply>}
   */
  odds(request) {
    return this.call("/v1/mercy/odds", request);
  }

  /**
   * Lets in-game hours pass for a target.
   * @param {api.RecoverRequest} request
   * @returns {Promise<api.RecoverReply>}
   */
  recover(request) {
    return this.call("/v1/mercy/recover", request);
  }

  /**
   * Makes one encounter call. An `Encounter` makes them for you.
   * @param {api.AdvanceRequest} request
   * @returns {Promise<api.AdvanceReply>}
   */
  advance(request) {
    return this.call("/v1/pacifist/advance", request);
  }

  /**
   * Says which fights of a campaign are open, or how the game has ended. A `SavedGame` makes the request for you.
   * @param {api.ProgressRequest} request
   * @returns {Promise<api.ProgressReply>}
   */
  progress(request) {
    return this.call("/v1/campaign/progress", request);
  }

  /**
   * Says what a loadout does to a spare route.
   * @param {api.AuditRequest} request
   * @returns {Promise<api.AuditReport>}
   */
  audit(request) {
    return this.call("/v1/pacifist/audit", request);
  }

  /**
   * Says how each encounter of a playthrough ended.
   * @param {string} id
   * @returns {Promise<api.Playthrough>}
   */
  playthrough(id) {
    return this.call(`/v1/playthroughs/${encodeURIComponent(id)}`);
  }

  /**
   * Gives a playthrough's story, as the ledger has it.
   * @param {string} id
   * @returns {Promise<api.PlaythroughStory>}
   */
  story(id) {
    return this.call(`/v1/playthroughs/${encodeURIComponent(id)}/story`);
  }

  /**
   * Calls any play route, such as `/v1/rules` or `/v1/pacifist/describe`, with the same retries.
   * @template [Reply=any]
   * @param {string} path
   * @param {object} [request] Makes it a POST.
   * @returns {Promise<Reply>}
   */
  async call(path, request) {
    const body = request && writeJSON(request);
    for (let attempt = 1; ; attempt++) {
      const sentKey = this.#key;
      const reply = await this.#attempt(path, body);
      if (!(reply instanceof RulesdError)) return /** @type {Reply} */ (reply);
      const hadOldKey = reply.status === 401 && sentKey !== this.#key;
      const mayPass = (hadOldKey || PASSING_STATUSES.includes(reply.status)) && reply.retryAfter <= LONGEST_RETRY_AFTER_SECONDS;
      if (!(mayPass && attempt < this.#attempts)) throw reply;
      const backoff = Math.min(FIRST_BACKOFF_SECONDS * 2 ** (attempt - 1), LONGEST_BACKOFF_SECONDS);
      await sleep(reply.retryAfter + backoff * (0.5 + Math.random() / 2));
    }
  }

  /**
   * @param {string} path
   * @param {string | undefined} body
   * @returns {Promise<object | RulesdError>}
   */
  async #attempt(path, body) {
    const answer = localReferees.get(this)?.(path, body);
    if (answer) return answer.status === 200 ? JSON.parse(answer.text) : new RulesdError(answer.status, JSON.parse(answer.text));
    const request = this.#request(path, body);
    // Safari before 16 has no AbortSignal.timeout.
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), this.#timeoutMs);
    try {
      const response = await fetch(request, { signal: timeout.signal });
      return read(response, await response.text());
    } catch (cause) {
      // A browser gives the same error for a call that it has blocked as for a server that is down.
      const detail =
        `no reply from ${this.#url}; check that rulesd runs there. For a page, check too that --allow-origin names it, ` +
        "and that the player has allowed Local Network Access, which Chrome asks for before a hosted page may call this machine or its network";
      return new RulesdError(0, { code: "unreachable", detail }, { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * The request is made apart from fetch, which rejects alike for a bad URL and a lost reply.
   * @param {string} path
   * @param {string | undefined} body
   */
  #request(path, body) {
    if (LOST_SEGMENT.test(path)) {
      const detail = `${path} would reach another route, since a URL cannot hold an id or a name that is empty, "." or ".."; use another`;
      throw new RulesdError(0, { code: "cannot_send", detail });
    }
    const headers = new Headers({ "Content-Type": "application/json" });
    if (this.#key) headers.set("Authorization", `Bearer ${this.#key}`);
    let cause;
    try {
      const request = new Request(this.#url + path, { method: body ? "POST" : "GET", headers, body });
      if (/^https?:/.test(request.url)) return request;
    } catch (error) {
      cause = error;
    }
    const detail = `"${this.#url}" is not a server's URL; give one such as http://127.0.0.1:8080, with no user name or password`;
    throw new RulesdError(0, { code: "cannot_send", detail }, { cause });
  }
}

/**
 * Makes a request safe to send again.
 * @param {api.StrikeRequest | api.RoundRequest} request
 * @param {boolean} record
 */
function pinDice(request, record) {
  // An id would record it, which overrides and a document forbid too, so a seed does the id's job.
  const pin = !record || request.document || Object.keys(request.overrides ?? {}).length > 0 ? "seed" : "id";
  const given = request[pin] ?? "";
  const pinned = { ...request, [pin]: given === "" ? newId() : given };
  if (!record) delete pinned.id;
  return pinned;
}

/**
 * @param {Response} response
 * @param {string} text
 * @returns {object | RulesdError}
 */
function read({ ok, status, headers, url }, text) {
  const json = parseObject(text);
  if (ok && json && REPLY_FIELDS.some((field) => field in json)) return json;
  const problem =
    json && "code" in json && "detail" in json
      ? /** @type {api.Problem} */ (json)
      : { code: "bad_reply", detail: `${url} answered ${status}, but not as rulesd does; check the URL` };
  return new RulesdError(status, problem, { retryAfter: Math.max(0, Number(headers.get("Retry-After")) || 0) });
}

/**
 * @param {string} text
 * @returns {object | null}
 */
function parseObject(text) {
  try {
    const json = JSON.parse(text);
    return typeof json === "object" && !Array.isArray(json) ? json : null;
  } catch {
    return null;
  }
}

/** @param {number} seconds */
function sleep(seconds) {
  return new Promise((wake) => setTimeout(wake, seconds * 1000));
}

import { wasiFor } from "./wasi.js";

/** @typedef {{status: number, text: string}} Answer */
/** @typedef {(path: string, body?: string | Uint8Array, method?: string) => Answer} Call With no method, a body makes it a POST. */

/**
 * What cmd/rulesd-wasm exports.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} input
 * @property {() => void} addRules
 * @property {() => void} open
 * @property {() => void} call
 */

// YAML that nests by the thousand overflows the host's stack before the referee can refuse it.
const TOO_DEEP = { status: 400, text: JSON.stringify({ code: "unreadable", detail: "a document nests too deeply; flatten it" }) };

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/**
 * Starts the module, with a memory and so a ledger of its own.
 * @param {WebAssembly.Module} module
 * @param {(string | Uint8Array)[]} documents
 * @returns {Promise<{opened: Answer, call: Call}>}
 */
export async function startReferee(module, documents) {
  /** @type {Answer} */
  let answer = { status: 0, text: "" };
  const memory = () => go.memory.buffer;
  // WebAssembly gives an address past 2 GiB as a negative number.
  const bytesAt = (/** @type {number} */ place, /** @type {number} */ length) => new Uint8Array(memory(), place >>> 0, length);
  const reply = (/** @type {number} */ status, /** @type {number} */ place, /** @type {number} */ length) => {
    answer = { status, text: decoder.decode(bytesAt(place, length)) };
  };
  const instance = await WebAssembly.instantiate(module, { host: { reply }, wasi_snapshot_preview1: wasiFor(module, memory) });
  const go = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));

  const room = (/** @type {number} */ length) => bytesAt(go.input(length), length);
  const write = (/** @type {string | Uint8Array} */ input) => {
    // Most text is ASCII, with a byte for each character, and can be written in place.
    if (typeof input === "string" && encoder.encodeInto(input, room(input.length)).read === input.length) return;
    const bytes = typeof input === "string" ? encoder.encode(input) : input;
    room(bytes.length).set(bytes);
  };
  const ask = (/** @type {() => void} */ exported) => {
    try {
      exported();
      return answer;
    } catch (error) {
      if (error instanceof RangeError) return TOO_DEEP;
      throw error;
    }
  };
  for (const document of documents) {
    write(document);
    go.addRules();
  }
  return {
    opened: ask(go.open),
    call(path, body, method = body === undefined ? "GET" : "POST") {
      const line = `${method} ${path}\n`;
      write(body instanceof Uint8Array ? join(encoder.encode(line), body) : line + (body ?? ""));
      return ask(go.call);
    },
  };
}

/**
 * @param {Uint8Array} first
 * @param {Uint8Array} second
 */
function join(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

// The start of rulesd-page.js. Godot's and Unity's web builds call the page's fetch, so this answers one address there.
/** @import { Answer } from "../referee.js" */
import { PAGE_URL, serveReferees } from "./referees.js";

// A second copy of the script would hide the first one's referees.
if (!("rulesdPage" in globalThis)) wrapFetch();

function wrapFetch() {
  // Inline or in a bundle, the script has no address of its own, and the module is beside the page.
  const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);
  const answer = serveReferees(urlOf("rulesd.wasm", script?.src || document.baseURI) ?? "rulesd.wasm");
  const network = globalThis.fetch;

  /** @param {Parameters<typeof fetch>} call */
  async function fetchInPage(...call) {
    const request = new Request(...call);
    return responseOf(request.url, await unlessAborted(request.signal, () => answer(request)));
  }

  globalThis.fetch = function (...call) {
    return isReserved(call[0]) ? fetchInPage(...call) : network.apply(this, call);
  };
  Object.assign(globalThis, { rulesdPage: { url: PAGE_URL } });
}

/**
 * Any scheme or port will do, so that no slip sends a call to the network. Godot adds ":443".
 * @param {RequestInfo | URL} resource
 */
function isReserved(resource) {
  // A Request from another frame is no instance of this frame's class.
  const address = /** @type {Request | undefined} */ (resource)?.url ?? /** @type {string | URL} */ (resource);
  return urlOf(address, document.baseURI)?.hostname.replace(/\.$/, "") === new URL(PAGE_URL).hostname;
}

/**
 * @param {string | URL} address
 * @param {string} base
 */
function urlOf(address, base) {
  try {
    return new URL(address, base);
  } catch {
    return null;
  }
}

/**
 * @param {AbortSignal} signal
 * @param {() => Promise<Answer>} start
 * @returns {Promise<Answer>}
 */
function unlessAborted(signal, start) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) return abort();
    signal.addEventListener("abort", abort);
    start()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

/**
 * Godot takes a response with no header for none. Unity sizes its buffer by Content-Length, and reads the url.
 * @param {string} url
 * @param {Answer} answer
 */
function responseOf(url, { status, text }) {
  const body = new TextEncoder().encode(text);
  const headers = { "Content-Type": status === 200 ? "application/json" : "application/problem+json", "Content-Length": String(body.length) };
  return Object.defineProperty(new Response(body, { status, headers }), "url", { value: url });
}

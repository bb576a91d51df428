import { RulesdError } from "../error.js";

/** @typedef {(place: string | URL) => Promise<BufferSource | Response>} Load */

/** @type {Load} */
export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  // A browser compiles a stream as it comes, and may keep the result for the next visit. It refuses one of any other type.
  const canStream = response.headers.get("Content-Type") === "application/wasm" && "compileStreaming" in (globalThis.WebAssembly ?? {});
  return canStream ? response : response.arrayBuffer();
}

/**
 * Rejects as `unreachable` if the file did not come, which may pass, and as `cannot_send` if it cannot be run.
 * @param {string | URL} place Where rulesd.wasm is.
 * @param {Load} load
 * @param {string} advice What the error says to do.
 */
export async function loadModule(place, load, advice) {
  let file;
  try {
    file = await load(place);
    return await ("headers" in file ? WebAssembly.compileStreaming(file) : WebAssembly.compile(file));
  } catch (cause) {
    const detail = `the referee could not be loaded from ${place} (${cause}); ${advice}`;
    const wasCutOff = cause instanceof TypeError || /** @type {Error} */ (cause).name === "AbortError";
    throw new RulesdError(0, { code: !file || wasCutOff ? "unreachable" : "cannot_send", detail }, { cause });
  }
}

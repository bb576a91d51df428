import { RulesdError } from "../error.js";

/** @param {string | URL} url */
export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Rejects as `unreachable` if the file did not come, which may pass, and as `cannot_send` if it cannot be run.
 * @param {string | URL} place Where rulesd.wasm is.
 * @param {(place: string | URL) => Promise<BufferSource>} load
 * @param {string} advice What the error says to do.
 */
export async function loadModule(place, load, advice) {
  let bytes;
  try {
    bytes = await load(place);
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const detail = `the referee could not be loaded from ${place} (${cause}); ${advice}`;
    throw new RulesdError(0, { code: bytes ? "cannot_send" : "unreachable", detail }, { cause });
  }
}

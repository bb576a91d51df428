export type Load = (place: string | URL) => Promise<BufferSource | Response>;
/** @typedef {(place: string | URL) => Promise<BufferSource | Response>} Load */
/** @type {Load} */
export declare function download(url: string | URL): Promise<Response | BufferSource>;
/**
 * Rejects as `unreachable` if the file did not come, which may pass, and as `cannot_send` if it cannot be run.
 * @param {string | URL} place Where rulesd.wasm is.
 * @param {Load} load
 * @param {string} advice What the error says to do.
 */
export declare function loadModule(place: string | URL, load: Load, advice: string): Promise<WebAssembly.Module>;

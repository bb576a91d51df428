/** @param {string | URL} url */
export declare function download(url: string | URL): Promise<ArrayBuffer>;
/**
 * Rejects as `unreachable` if the file did not come, which may pass, and as `cannot_send` if it cannot be run.
 * @param {string | URL} place Where rulesd.wasm is.
 * @param {(place: string | URL) => Promise<BufferSource>} load
 * @param {string} advice What the error says to do.
 */
export declare function loadModule(place: string | URL, load: (place: string | URL) => Promise<BufferSource>, advice: string): Promise<WebAssembly.Module>;

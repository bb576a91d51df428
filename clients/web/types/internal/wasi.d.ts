declare const REAL_WORLD: {
    milliseconds: (/** @type {number} */ clock: number) => number;
    fillAtRandom: (/** @type {Uint8Array<ArrayBuffer>} */ bytes: Uint8Array<ArrayBuffer>) => Uint8Array<ArrayBuffer>;
};
/**
 * @param {WebAssembly.Module} module
 * @param {() => ArrayBuffer} memory
 * @param {typeof REAL_WORLD} [world]
 * @returns {WebAssembly.ModuleImports}
 */
export declare function wasiFor(module: WebAssembly.Module, memory: () => ArrayBuffer, { milliseconds, fillAtRandom }?: typeof REAL_WORLD): WebAssembly.ModuleImports;
export {};

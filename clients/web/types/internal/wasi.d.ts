/**
 * @param {WebAssembly.Module} module
 * @param {() => ArrayBuffer} memory
 * @returns {WebAssembly.ModuleImports}
 */
export declare function wasiFor(module: WebAssembly.Module, memory: () => ArrayBuffer): WebAssembly.ModuleImports;

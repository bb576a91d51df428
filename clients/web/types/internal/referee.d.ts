export type Answer = {
    status: number;
    text: string;
};
export type Call = (path: string, body?: string | Uint8Array, method?: string) => Answer;
export type Exports = {
    memory: WebAssembly.Memory;
    input: (length: number) => number;
    addRules: () => void;
    open: () => void;
    call: () => void;
};
/**
 * Starts the module, with a memory and so a ledger of its own.
 * @param {WebAssembly.Module} module
 * @param {(string | Uint8Array)[]} documents
 * @returns {Promise<{opened: Answer, call: Call}>}
 */
export declare function startReferee(module: WebAssembly.Module, documents: (string | Uint8Array)[]): Promise<{
    opened: Answer;
    call: Call;
}>;

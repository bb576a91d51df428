/** @import { HintPart } from "../types/contract.js" */
import type { HintPart } from "../types/contract.js";
/**
 * Words a cue's hint, or a foe's, in the game's language. A text that `translate` has nothing for stays in English,
 * as does the whole hint of a server or a record from before parts had their texts.
 * @param {{hint: string, hint_parts: HintPart[]} | null} cue
 * @param {(english: string) => string | null | undefined} translate
 * @returns {string}
 */
export declare function translateHint(cue: {
    hint: string;
    hint_parts: HintPart[];
} | null, translate: (english: string) => string | null | undefined): string;

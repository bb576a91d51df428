export declare const GAME_FORMAT = 1;
/** @param {any} value */
export declare const isName: (value: any) => boolean;
/** @param {any} story */
export declare const isStory: (story: any) => boolean;
/** @param {any} save */
export declare const isEncounterSave: (save: any) => boolean;
/** @param {any} save */
export declare function checkGameSave(save: any): void;

// Tells saves from other data, since what a game loads has been on a player's disk.

export const GAME_FORMAT = 1;

/** @param {any} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {any} value */
export const isName = (value) => typeof value === "string" && value.trim() !== "";

/**
 * @param {any} list
 * @param {(item: any) => boolean} isItem
 */
const isListOf = (list, isItem) => Array.isArray(list) && list.every(isItem);

/** @param {any} story */
export const isStory = (story) => isListOf(story, (item) => isName(item?.flag) && Number.isInteger(item.count) && item.count >= 0);

/** @param {any} save */
export const isEncounterSave = (save) =>
  isObject(save?.setup) &&
  Number.isFinite(save.clock) &&
  isListOf(save.events, isObject) &&
  Array.isArray(save.granted) &&
  isListOf(save.raised ?? [], isObject);

/** @param {any} save */
export function checkGameSave(save) {
  if (save?.format > GAME_FORMAT) {
    throw new RangeError(`this save has format ${save.format}, and this client reads only ${GAME_FORMAT}; update the game`);
  }
  const isWhole =
    save?.format === GAME_FORMAT &&
    isName(save.playthrough) &&
    typeof save.online === "boolean" &&
    typeof save.owner === "string" &&
    isStory(save.story) &&
    isListOf(save.endings, (ending) => isName(ending?.encounter)) &&
    isListOf(save.open, (open) => isName(open?.encounter) && isEncounterSave(open.save));
  if (!isWhole) {
    throw new TypeError("load takes what a SavedGame's save() returned, whole; if that was stored as text, JSON.parse it first");
  }
}

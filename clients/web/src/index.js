export { Client, newId } from "./client.js";
export { Encounter } from "./encounter.js";
export { RulesdError } from "./error.js";
export { translateHint } from "./hint.js";
export { SavedGame } from "./saved-game.js";

import { scenarios as client } from "./client.js";
import { scenarios as encounter } from "./encounter.js";
import { scenarios as lag } from "./lag.js";
import { scenarios as savedGame } from "./saved-game.js";

const scenarios = { ...client, ...encounter, ...lag, ...savedGame };

export const names = Object.keys(scenarios);

export const serverFrom = (env) => ({
  relay: env.SUITE_RELAY, second: env.SUITE_SECOND, patched: env.SUITE_PATCHED, key: env.SUITE_KEY, oldSave: env.SUITE_OLD_SAVE,
});

export const play = (name, server) => scenarios[name](server);

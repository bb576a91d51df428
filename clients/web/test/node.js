import { test } from "node:test";
import { names, play } from "./scenarios.js";

const server = { relay: process.env.SUITE_RELAY, key: process.env.SUITE_KEY, oldSave: process.env.SUITE_OLD_SAVE };

for (const name of names) test(name, () => play(name, server));

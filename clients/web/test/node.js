import { test } from "node:test";
import { names, play } from "./scenarios.js";

const server = { relay: process.env.SUITE_RELAY, key: process.env.SUITE_KEY };

for (const name of names) test(name, () => play(name, server));

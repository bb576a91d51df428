import { scenarios as client } from "./client.js";
import { scenarios as encounter } from "./encounter.js";

const scenarios = { ...client, ...encounter };

export const names = Object.keys(scenarios);

export const play = (name, server) => scenarios[name](server);

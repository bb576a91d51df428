import { openLocal } from "rulesd-client/local";
import { scenarios as client } from "./client.js";
import { scenarios as encounter } from "./encounter.js";
import { NeedsNetwork } from "./kit.js";
import { scenarios as local } from "./local.js";

const shared = { ...client, ...encounter };

let referee;

async function withNoServer(server) {
  referee ??= await openLocal({ rules: server.rules });
  return { ...server, referee };
}

/** Plays one of the suite's runs, and says whether it could. */
export async function play({ name, isLocal }, server) {
  try {
    await (shared[name] ?? local[name])(isLocal ? await withNoServer(server) : server);
    return true;
  } catch (error) {
    if (error instanceof NeedsNetwork) return false;
    throw error;
  }
}

export const runs = [
  ...[...Object.keys(shared), ...Object.keys(local)].map((name) => ({ name, isLocal: false })),
  ...Object.keys(shared).map((name) => ({ name, isLocal: true })),
];

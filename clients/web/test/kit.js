// What the scenarios share. It runs in Node and in a page, so it uses the API of neither.
import { Client, Encounter, newId } from "rulesd-client";

export const SHEATHE = { type: "action", name: "sheathe" };
export const SPARE = { type: "spare" };
export const BLOW = { attacker: { melee: 12, weapon: "longsword" }, target: { body: "human" } };

export const throughJSON = (save) => JSON.parse(JSON.stringify(save));

export function equal(got, want) {
  const [gotText, wantText] = [JSON.stringify(got), JSON.stringify(want)];
  if (gotText !== wantText) throw new Error(`got ${gotText}, want ${wantText}`);
}

export async function failureOf(call) {
  try {
    await call();
  } catch (error) {
    return error;
  }
  throw new Error("the call did not fail");
}

export class NeedsNetwork extends Error {}

/** A local referee, behind a client of its own that keeps the relay's notes. */
function connectLocally(referee, faults, options) {
  if (faults !== "pass" || options.key) throw new NeedsNetwork();
  const [client, calls] = [new Client(""), []];
  client.call = async (path, request) => {
    calls.push({ body: JSON.stringify(request) });
    return referee.call(path, request);
  };
  return { client, seen: async () => calls };
}

/** A client whose requests meet these faults in turn, and a way to list what it sent. */
export function connect({ relay, key, referee }, faults = "pass", options = {}) {
  if (referee) return connectLocally(referee, faults, options);
  const name = newId();
  const client = new Client(`${relay}/${name}/${faults}/`, { key, timeoutSeconds: 300, ...options });
  const seen = async () => (await fetch(`${relay}/${name}/seen`)).json();
  return { client, seen };
}

export function meetKern(client, start = { playthrough: newId() }) {
  return meet(client, { rules: "kern", start });
}

/** An encounter, and what it has raised. */
export function meet(client, setup) {
  const fight = new Encounter(client, setup);
  const heard = { status: [], grant_rewards: [], rejected: [], call_failed: [], updated: [] };
  for (const [type, list] of Object.entries(heard)) fight.on(type, (detail) => list.push(detail));
  return { fight, heard };
}

/** Queues the whole route, and runs the clock past its end without waiting for a reply. */
export function rushToSpare(fight) {
  fight.send({ ...SHEATHE, at: 0.42 });
  fight.send({ ...SPARE, at: 3.46 });
  fight.tick(4);
}

// What the scenarios share. It runs in Node and in a page, so it uses the API of neither.
import { Client, Encounter, newId, RulesdError } from "rulesd-client";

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
  if (!["pass", "lag"].includes(faults) || options.key) throw new NeedsNetwork();
  const [client, calls] = [new Client(""), []];
  let isAway = false;
  client.call = async (path, request) => {
    calls.push({ body: JSON.stringify(request) });
    if (isAway) throw new RulesdError(0, { code: "unreachable", detail: "away" });
    return referee.call(path, request);
  };
  return { client, seen: async () => calls, setAway: async (away) => (isAway = away) };
}

/** A client whose requests meet these faults in turn, and a way to list what it sent. */
export function connect({ relay, key, localReferees }, faults = "pass", options = {}) {
  if (localReferees) return connectLocally(localReferees[relay], faults, options);
  const name = newId();
  const client = new Client(`${relay}/${name}/${faults}/`, { key, timeoutSeconds: 300, ...options });
  const seen = async () => (await fetch(`${relay}/${name}/seen`)).json();
  const setAway = (isAway) => fetch(`${relay}/${name}/${isAway ? "away" : "back"}`, { method: "POST" });
  return { client, seen, setAway };
}

export function meetKern(client, start = { playthrough: newId() }) {
  return meet(client, { rules: "kern", start });
}

/** An encounter, and what it has raised. */
export function meet(client, setup) {
  const fight = new Encounter(client, setup);
  const heard = {
    status: [], boss_attack: [], ending_failed: [], stop_attacks: [], open_exit: [], grant_rewards: [], rejected: [], call_failed: [], updated: [],
    retracted: [], stalled: [], resumed: [],
  };
  for (const [type, list] of Object.entries(heard)) fight.on(type, (detail) => list.push(detail));
  return { fight, heard };
}

/** Queues the whole route, and runs the clock past its end without waiting for a reply. */
export function rushToSpare(fight) {
  fight.send({ ...SHEATHE, at: 0.42 });
  fight.send({ ...SPARE, at: 3.46 });
  fight.tick(4);
}

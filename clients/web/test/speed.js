// Times the local client beside the same client over loopback. It runs in Node and in a page.
import { Client } from "rulesd-client";
import { openLocal } from "rulesd-client/local";

const TURNS = 15;
const BLOW = { attacker: { melee: 12, weapon: "longsword" }, target: { body: "human" } };
const OWN_RULES = `
name: warden
pacifist:
  boss: {name: The Warden, health: 100}
  condition: {restraint: {seconds: 3}}
  outcomes: {spared: {rewards: [gate_key]}, defeated: {}}
`;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function msOf(work, times = 1) {
  const began = performance.now();
  for (let i = 0; i < times; i++) await work();
  return (performance.now() - began) / times;
}

async function compare(name, times, ...sides) {
  const turns = [];
  for (let turn = 0; turn <= TURNS; turn++) turns.push([await msOf(sides[0], times), await msOf(sides[1], times)]);
  const figures = [([ours]) => ours, ([, theirs]) => theirs, ([ours, theirs]) => ours / theirs].map((of) => median(turns.slice(1).map(of)));
  return `${name}: ${figures[0].toFixed(3)} ms against ${figures[1].toFixed(3)} ms, ratio ${figures[2].toFixed(2)}`;
}

export async function measure(url) {
  const first = await msOf(async () => (await openLocal()).advance({ rules: "kern" }));
  const own = await msOf(async () => (await openLocal({ rules: [OWN_RULES] })).advance({ rules: "warden" }));
  const lines = [`Opening, and a first call: ${first.toFixed(0)} ms. Then the same with a first YAML document: ${own.toFixed(0)} ms`];
  const [local, remote] = [await openLocal(), new Client(url)];

  const { state } = await local.advance({ rules: "kern", start: { playthrough: "a" }, events: [{ type: "action", name: "sheathe" }], now: 1 });
  const targets = Array.from({ length: 200 }, (_, i) => ({ name: `raider ${i}`, target: BLOW.target }));
  const round = { targets, strikes: targets.map(({ name }) => ({ attacker: BLOW.attacker, target_name: name })) };
  for (const [name, times, call] of [
    ["A strike", 200, (client) => client.strike(BLOW, { record: false })],
    ["A recorded strike", 50, (client) => client.strike(BLOW)],
    ["An advance", 200, (client) => client.advance({ state, now: 1.5, lookahead: 3 })],
    ["Odds", 200, (client) => client.odds(BLOW)],
    ["A round of 200", 10, (client) => client.round(round, { record: false })],
  ]) {
    lines.push(await compare(`${name}, local against loopback`, times, () => call(local), () => call(remote)));
  }
  return lines.join("\n");
}

// A game's use of a client that is generated from the contract. It is type-checked, and then run.

import createClient from "openapi-fetch";

/** @import { components, paths } from "./contract.js" */

/** @type {import("openapi-fetch").Client<paths>} */
const client = createClient({ baseUrl: "http://127.0.0.1:8080" });

/**
 * @template Reply
 * @param {Promise<{data?: Reply, error?: unknown}>} call
 */
async function replyTo(call) {
  const { data, error } = await call;
  if (!data) throw new Error(JSON.stringify(error));
  return data;
}

/** @param {components["schemas"]["AdvanceRequest"]} body */
const advance = (body) => replyTo(client.POST("/v1/pacifist/advance", { body }));

// These requests leave out every field that has a default.
const fight = { attacker: { melee: 10 }, target: { kind: "human", parts: [{ id: "torso", max_hp: 40 }], armor: {} }, aim: {} };
const { target } = await replyTo(client.POST("/v1/mercy/strike", { body: fight }));
await replyTo(client.POST("/v1/mercy/recover", { body: { target } }));
await replyTo(client.POST("/v1/pacifist/audit", { body: { rules: "kern", loadout: [{ source: "summon" }] } }));
await replyTo(client.POST("/v1/replay", { body: { rules: "kern" } }));

// @ts-expect-error: an attacker needs melee, so the types are not just any.
await client.POST("/v1/mercy/odds", { body: { ...fight, attacker: {} } });

let reply = await advance({
  rules: "kern",
  start: { playthrough: "late", at: 20000 },
  assists: {},
  events: [{ at: 20000.42, type: "action", name: "sheathe" }],
});
while (reply.state.status !== "spared") {
  const { state, next_at } = reply;
  if (next_at <= state.now || state.now > 20010) throw new Error(`stuck: ${state.status} at ${state.now}`);
  if (state.status === "choice-offered") console.log(`offered from ${state.now} to ${state.deadline}`);
  reply = await advance(state.status === "choice-offered" ? { state, events: [{ type: "spare" }] } : { state, now: next_at });
}

const { resolutions } = await replyTo(client.GET("/v1/playthroughs/{id}", { params: { path: { id: "late" } } }));
console.log(resolutions.map(({ result, rewards }) => `${result} for ${rewards}`).join());

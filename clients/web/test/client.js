import { Client, newId, RulesdError } from "rulesd-client";
import { BLOW, connect, equal, failureOf } from "./kit.js";

export const scenarios = {
  async "mercy strikes down a target, who then recovers"(server) {
    const { client } = connect(server);
    let target = BLOW.target;
    for (let blow = 0; blow < 200 && (target.status ?? "standing") === "standing"; blow++) {
      const reply = await client.strike({ ...BLOW, target, seed: `blow ${blow}` });
      equal([reply.mercy_applied, reply.damage <= 5], [true, true]);
      target = reply.target;
    }
    equal(target.status, "downed");
    equal((await client.recover({ target, elapsed_hours: 1000 })).target.suppression, 0);
  },

  async "a snapshot keeps its gear through a save, and a plain one gains none"(server) {
    const { client } = connect(server);
    const gear = { apparel: ["flak_vest"], added_parts: [{ part: "left_leg", type: "bionic_leg" }], pain_factor: 0, damage_factor: 0.5 };
    for (const worn of [gear, {}]) {
      const struck = await client.strike({ ...BLOW, rules: "rimworld", target: { body: "human", ...worn } });
      const { target } = await client.recover({ rules: "rimworld", target: JSON.parse(JSON.stringify(struck.target)), elapsed_hours: 0 });
      equal(target, struck.target);
      equal(Object.keys(gear).map((field) => target[field]), Object.keys(gear).map((field) => worn[field]));
    }
  },

  async "odds and audit answer"(server) {
    const { client } = connect(server);
    equal((await client.odds({ ...BLOW, attacker: { melee: 12, mercy: false } })).mercy_off_because, "toggled_off");
    equal((await client.audit({ rules: "kern", loadout: [{ name: "sword", action: "parry" }] })).viable, true);
  },

  async "a strike keeps its id through dropped replies"(server) {
    const { client, seen } = connect(server, "drop,cut");
    const reply = await client.strike(BLOW);
    const bodies = (await seen()).map(({ body }) => body);
    equal(bodies, Array(3).fill(bodies[0]));
    equal(await client.strike(JSON.parse(bodies[0])), reply);
    equal((await client.strike(BLOW)).resolution_id === reply.resolution_id, false);
  },

  async "a strike with overrides keeps its seed instead"(server) {
    const { client, seen } = connect(server, "drop");
    const reply = await client.strike({ ...BLOW, overrides: { force_blunt: false } });
    equal((await seen()).map(({ body }) => JSON.parse(body).seed), [reply.seed, reply.seed]);
    equal((await client.strike({ ...BLOW, document: "{name: mine, extends: mineuchi}" })).rules, "mine@draft");
  },

  async "a round is its strikes, and keeps its id through a dropped reply"(server) {
    const { client, seen } = connect(server, "drop");
    const round = { seed: "tick", targets: [{ name: "raider", target: BLOW.target }], strikes: [{ attacker: BLOW.attacker, target_name: "raider" }] };
    const reply = await client.round(round);
    const [first, second] = await seen();
    equal([second.body, reply.resolution_id.slice(0, 4)], [first.body, "rnd_"]);
    const { target, ...strike } = await client.strike({ ...BLOW, seed: "tick/1" }, { record: false });
    equal([reply.strikes, reply.targets], [[strike], [{ name: "raider", target }]]);
  },

  async "a retry waits for Retry-After"(server) {
    const { client, seen } = connect(server, "busy");
    await client.odds(BLOW);
    const [first, second] = await seen();
    equal(second.seconds - first.seconds >= 1, true);
  },

  async "failures are named, and only passing ones are retried"(server) {
    const cases = [
      ["drop,drop,drop,drop", {}, [0, "unreachable", 0, 4]],
      ["swamped", {}, [429, "rate_limited", 600, 1]],
      ["portal", {}, [200, "bad_reply", 0, 1]],
      ["stranger", {}, [200, "bad_reply", 0, 1]],
      ["pass", { key: "wrong" }, [401, "unauthorized", 0, 1]],
    ];
    for (const [faults, options, want] of cases) {
      const { client, seen } = connect(server, faults, options);
      const error = await failureOf(() => client.strike(BLOW));
      equal(error instanceof RulesdError, true);
      equal([error.status, error.code, error.retryAfter, (await seen()).length], want);
    }
  },

  async "an attempt times out"(server) {
    const { client } = connect(server, "hang", { attempts: 1, timeoutSeconds: 0.05 });
    equal((await failureOf(() => client.odds(BLOW))).code, "unreachable");
  },

  async "a browser with no AbortSignal.timeout gets its reply"(server) {
    const { timeout } = AbortSignal;
    delete AbortSignal.timeout;
    try {
      equal((await connect(server).client.advance({ rules: "kern" })).state.rules, "kern@1");
    } finally {
      AbortSignal.timeout = timeout;
    }
  },

  async "an attempt may take for ever"(server) {
    const { client } = connect(server, "lag", { attempts: 1, timeoutSeconds: Infinity });
    equal((await client.advance({ rules: "kern" })).state.rules, "kern@1");
  },

  async "a mistake in the set-up is named, and not called unreachable"({ relay }) {
    const { host, port } = new URL(relay);
    for (const url of [`localhost:${port}`, `ws://${host}`, `http://ada:word@${host}`, `http://${host}:0`]) {
      const error = await failureOf(() => new Client(url).story("any"));
      equal([error.status, error.code, error.message.includes(url)], [0, "cannot_send", true]);
    }
    for (const key of ["secret\nline", "secret\u0001", "secret\u2019"]) {
      equal(String(await failureOf(() => new Client(relay, { key }))), "TypeError: key cannot go in a header; give one line of printable ASCII");
    }
    for (const timeoutSeconds of [0, -1, NaN]) equal((await failureOf(() => new Client(relay, { timeoutSeconds }))).name, "RangeError");
  },

  async "an id that a URL would drop reaches no other route"(server) {
    const { client } = connect(server);
    for (const id of [".", "..", "..."]) {
      if (server.referee || id === "...") {
        equal([(await client.story(id)).endings, (await client.playthrough(id)).resolutions], [[], []]);
      } else {
        for (const read of [() => client.story(id), () => client.playthrough(id)]) equal((await failureOf(read)).code, "cannot_send");
      }
    }
    if (!server.referee) equal((await failureOf(() => client.story(""))).code, "cannot_send");
  },

  async "new ids do not repeat"() {
    const ids = new Set(Array.from({ length: 1000 }, newId));
    equal([ids.size, [...ids].every((id) => /^[0-9a-f]{32}$/.test(id))], [1000, true]);
  },

  async "a key may keep the line ending of its file"(server) {
    const { client } = connect(server, "pass", { key: `${server.key}\r\n` });
    equal((await client.advance({ rules: "kern" })).state.rules, "kern@1");
  },

  async "a call that left with an old key is made again with the new one"(server) {
    for (const faults of ["pass", "drop"]) {
      const { client, seen } = connect(server, faults, { key: "old", attempts: 2 });
      const striking = client.strike(BLOW);
      client.key = server.key;
      const { resolution_id } = await striking;
      const [first, second] = await seen();
      equal([resolution_id === "", second.body], [false, first.body]);
    }
  },

  async "a bad key leaves a live client with the one that it had"() {
    const client = new Client("", { key: "good" });
    equal([(await failureOf(() => (client.key = "secret\nline"))).name, client.key], ["TypeError", "good"]);
  },

  async "NaN is refused by name, not read as absent"(server) {
    const { client } = connect(server);
    const error = await failureOf(() => client.strike({ ...BLOW, attacker: { melee: 1, hit_chance: NaN } }));
    equal(error.errors.map(({ pointer }) => pointer), ["/attacker/hit_chance"]);
  },
};

// What only a local client does. These run in Node and in a page too.
import { RulesdError, SavedGame } from "rulesd-client";
import { openLocal } from "rulesd-client/local";
import { BLOW, connect, equal, failureOf, throughJSON } from "./kit.js";

const WARDEN = "name: warden\nextends: kern\npacifist: {boss: {name: The Warden, health: 7}}\n";

export const scenarios = {
  async "a local client and a server give the same replies"(server) {
    const [local, remote] = [await openLocal({ rules: server.rules }), connect(server).client];
    const start = { playthrough: `same/${Math.random()}`, seed: "s" };
    const calls = [
      ["/v1/mercy/strike", { ...BLOW, id: "é", playthrough: start.playthrough, seed: "🎲", explain: true }],
      ["/v1/pacifist/advance", { rules: "guard", start, events: [{ type: "finish" }], lookahead: 1 }],
      ["/v1/pacifist/describe", { rules: "two-moths" }],
      [`/v1/playthroughs/${encodeURIComponent(start.playthrough)}/story`],
      ["/v1/rules"],
      ["/v1/rules/kern"],
      ["/v1/rules/guard/current"],
      ["/v1/rules/mineuchi/current"],
    ];
    for (const call of calls) equal(await local.call(...call), await remote.call(...call));
  },

  async "each local client has its own rules and ledger, and a save carries the story"() {
    const game = new SavedGame(await openLocal({ rules: [WARDEN] }));
    const fight = game.encounter("warden");
    fight.send({ type: "damage", amount: 7 });
    await fight.flush();
    equal(game.ending("warden").result, "defeated");

    const other = await openLocal({ rules: [new TextEncoder().encode(`\ufeff${WARDEN.replaceAll("\n", "\r\n")}`)] });
    equal((await other.story(game.playthrough)).endings, []);
    const loaded = new SavedGame(other);
    loaded.load(throughJSON(game.save()));
    equal([loaded.encounter("warden"), loaded.count("kern_defeated")], [null, 1]);
    equal((await failureOf(async () => (await openLocal()).advance({ rules: "warden" }))).code, "unknown_rules");
  },

  async "each local client rolls its own dice, though all start from one saved memory"() {
    const firstSeed = async () => (await (await openLocal()).call("/v1/mercy/strike", BLOW)).seed;
    equal((await firstSeed()) === (await firstSeed()), false);
  },

  async "a bad document, option or place of the module is named"() {
    const error = await failureOf(() => openLocal({ rules: [WARDEN, WARDEN.replace("warden", "jailer").replace("7", "-7")] }));
    equal([error instanceof RulesdError, error.code], [true, "invalid_rules"]);
    equal(error.errors.map(({ pointer, line }) => [pointer, line]), [["/rules/1/pacifist/boss/health", 3]]);
    for (const options of [{ rules: WARDEN }, { rules: [Promise.resolve(WARDEN)] }, { rule: [] }]) {
      equal((await failureOf(() => openLocal(options))).name, "TypeError");
    }
    const [client, deep] = [await openLocal(), `name: ${"[".repeat(9900)}${"]".repeat(9900)}`];
    for (const call of [() => openLocal({ rules: [deep] }), () => client.audit({ document: deep })]) {
      equal(/nests/.test((await failureOf(call)).message), true);
    }
    equal((await client.audit({ rules: "kern" })).viable, true);
    equal((await failureOf(() => openLocal({ wasm: "no-such.wasm" }))).message.includes("no-such.wasm"), true);
  },
};

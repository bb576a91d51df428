// What the shells add to the machines, whose own behaviour is pinned by the transcripts.
import { newId, SavedGame } from "rulesd-client";
import { BLOW, connect, equal, failureOf, meet, meetKern, rushToSpare, SHEATHE, SPARE, throughJSON } from "./kit.js";

const ROUTE = ["unavailable", "tracking", "condition-complete", "choice-offered", "choice-committed", "resolving", "spared"];
const namesOf = (signals) => signals.map(({ name }) => name);
const next = (fight, type) => new Promise((resolve) => fight.on(type, resolve));

/** Sends the owl's whole route, with no tick. The timer keeps Node alive, which a fight's own does not. */
async function spareTheOwl(fight) {
  for (const event of [{ type: "action", name: "hum" }, { type: "action", name: "hum" }, SPARE]) fight.send(event);
  const alive = setInterval(() => {}, 1000);
  const { rewards } = await next(fight, "grant_rewards");
  clearInterval(alive);
  return rewards;
}

export const scenarios = {
  async "a fight in turns needs no tick, and events that are sent together share a call"(server) {
    const { client, seen } = connect(server);
    const [fight, said] = [new SavedGame(client).encounter("owl"), []];
    fight.on("say", ({ name }) => said.push(name));
    equal([await spareTheOwl(fight), said, (await seen()).length], [["wisdom"], ["who", "listens", "listens"], 2]);
    equal([fight.variable("calm"), fight.variable("fear"), fight.state.clock], [6, null, "turns"]);
  },

  async "a fight in turns goes on by itself after a failure, and with a fresh token"(server) {
    const { client } = connect(server, "broken", { key: server.expiredToken });
    const { fight, heard } = meet(client, { rules: "owl", start: { playthrough: `ada~${newId()}` } });
    fight.on("call_failed", ({ status }) => status === 401 && setTimeout(() => (client.key = server.token)));
    equal([await spareTheOwl(fight), heard.call_failed.map(({ code }) => code)], [["wisdom"], ["internal", "unauthorized"]]);
  },

  async "a fight in turns that is restored answers what it was sent"(server) {
    const { client } = connect(server);
    const [first, second] = [meet(client, { rules: "owl" }).fight, meet(client).fight];
    await first.flush();
    first.send({ type: "action", name: "end_turn" });
    second.restore(throughJSON(first.save()));
    await next(second, "updated");
    equal([second.now, second.variable("calm")], [1, -1]);
  },

  async "a fight in seconds is silent until its first tick"(server) {
    const { client } = connect(server);
    const [{ fight, heard }, advance] = [meetKern(client), client.advance.bind(client)];
    fight.send(SHEATHE);
    await new Promise((resolve) => (client.advance = (request) => advance(request).finally(() => setTimeout(resolve))));
    equal([heard.status, fight.state], [[], null]);
    await fight.flush();
    equal(namesOf(heard.status), ["unavailable"]);
  },

  async "the first tick gives up the opening call, whose answer is then ignored"(server) {
    const { client } = connect(server);
    const [{ fight, heard }, advance] = [meetKern(client), client.advance.bind(client)];
    fight.send(SHEATHE);
    const failOpening = await new Promise((resolve) => (client.advance = () => new Promise((_, reject) => resolve(reject))));
    client.advance = advance;
    const flushed = fight.flush();
    failOpening(new Error("too late"));
    equal([await flushed, heard.call_failed, namesOf(heard.status)], [true, [], ["unavailable"]]);
  },

  async "a fight in turns follows the story, unless it has yet to be used"(server) {
    const game = new SavedGame(connect(server).client);
    await game.encounter("resumed", { rules: "two-geese" }).flush();
    const [geese, unused, owl] = ["two-geese", "resumed", "owl"].map((id) => game.encounter(id));
    await geese.flush();
    equal(namesOf(geese.cue.endings), []);
    owl.send({ type: "action", name: "cower" });
    await next(geese, "updated");
    equal(namesOf(geese.cue.endings), ["fled"]);
    await game.encounter("kern").flush();
    equal(unused.cue, null);
  },

  async "a failed call keeps its events, and its ending is granted once"(server) {
    const { client } = connect(server, "drop,cut", { attempts: 2 });
    const { fight, heard } = meetKern(client);
    rushToSpare(fight);
    equal([await fight.flush(), heard.call_failed.length, fight.state], [false, 1, null]);
    equal(await fight.flush(), true);
    equal([heard.updated[0].record, heard.grant_rewards.length, namesOf(heard.status)], ["found", 1, ROUTE]);
  },

  async "a bad frame length or save changes nothing"(server) {
    const { fight } = meetKern(connect(server).client);
    const before = fight.save();
    equal((await failureOf(() => fight.tick(undefined))).name, "RangeError");
    equal((await failureOf(() => fight.restore(JSON.stringify(before)))).name, "TypeError");
    equal(fight.save(), before);
  },

  async "a bad grace or wait is refused"(server) {
    const { fight } = meetKern(connect(server).client);
    for (const setting of [{ grace: -1 }, { grace: 3.1 }, { grace: NaN }, { stallAfter: -1 }, { stallAfter: NaN }]) {
      equal((await failureOf(() => Object.assign(fight, setting))).name, "RangeError");
    }
    equal([fight.grace, fight.stallAfter], [0, 0.5]);
  },

  async "a game's strikes bear its playthrough and owner, and need not be recorded"(server) {
    const { client, seen } = connect(server, "pass,pass,drop");
    const [game, other] = [new SavedGame(client, { owner: "ada" }), new SavedGame(client)];
    const [first, second] = [await game.strike({ ...BLOW, id: "1" }), await other.strike({ ...BLOW, id: "1" })];
    equal(first.resolution_id === second.resolution_id, false);
    const { seed } = await game.strike({ ...BLOW, id: "1" }, { record: false });
    const bodies = (await seen()).map(({ body }) => JSON.parse(body));
    equal([bodies[0].playthrough, bodies[0].owner], [game.playthrough, "ada"]);
    equal(bodies.slice(2).map((body) => [body.id, body.seed]), Array(2).fill([undefined, seed]));
  },

  async "after a failure, frames leave the server alone for as long as it asked"(server) {
    const { client } = connect(server, "swamped");
    const { fight } = meetKern(client);
    await fight.flush();
    let calls = 0;
    client.advance = () => new Promise(() => calls++);
    fight.tick(1000);
    equal(calls, 0);
  },

  async "a listener that ticks hears the signals in order"(server) {
    const [{ fight }, later] = [meetKern(connect(server).client), []];
    fight.on("status", ({ name }) => name === "unavailable" && fight.tick(2));
    fight.on("status", ({ name }) => later.push(name));
    fight.stallAfter = Infinity;
    fight.send(SHEATHE);
    fight.tick(1);
    await fight.flush();
    equal([later, fight.now, fight.progress], [ROUTE.slice(0, 4), 3, 1]);
  },

  async "flush takes what a listener sends, and a listener may flush"(server) {
    const { fight } = meetKern(connect(server).client);
    let inner;
    fight.on("status", ({ name }) => name === "unavailable" && fight.send({ type: "damage", amount: 1 }));
    equal([await fight.flush(), fight.state.boss_health], [true, 99]);
    fight.on("rejected", () => {
      fight.send({ type: "finish" });
      inner = fight.flush().then(() => fight.state.result);
    });
    fight.send(SPARE);
    await fight.flush();
    equal(await inner, "defeated");
  },

  async "flush makes ready only what was sent before it, whenever its reply comes"(server) {
    const { fight } = meetKern(connect(server).client);
    const flushing = fight.flush();
    fight.send({ type: "finish" });
    equal([await flushing, fight.state.result], [true, ""]);
  },

  async "assists, an upgrade and a prediction reach the server"(server) {
    const { fight } = meet(connect(server).client, { rules: "capture@1", start: { playthrough: newId() } });
    await fight.flush();
    fight.dryRun = true;
    fight.setAssists({ buffer: 0.5 });
    fight.upgrade();
    fight.send({ type: "finish" });
    await fight.flush();
    equal([fight.state.rules, fight.state.assists.buffer, fight.state.result, fight.state.persisted], ["capture@2", 0.5, "defeated", false]);
  },

  async "flush sends assists that are held"(server) {
    const { fight } = meetKern(connect(server).client);
    fight.setAssists({ buffer: 0.1 });
    fight.setAssists({ buffer: 0.2 });
    await fight.flush();
    equal(fight.state.assists.buffer, 0.2);
  },

  async "numbers that are not finite survive a save, and are refused"(server) {
    const { fight, heard } = meetKern(connect(server).client);
    fight.setAssists({ buffer: NaN });
    fight.send({ type: "heal", amount: Infinity });
    fight.restore(throughJSON(fight.save()));
    equal([await fight.flush(), heard.rejected.length, fight.refusal.errors[0].pointer], [false, 1, "/assists/buffer"]);
  },

  async "a player's token allows each call of that player's saved game"(server) {
    const { client } = connect(server, "pass", { key: server.token });
    const [game, loaded] = [new SavedGame(client, { owner: "ada" }), new SavedGame(client)];
    await game.adopt();
    await game.strike(BLOW);
    await game.round({ elapsed_hours: 1, targets: [{ name: "raider", target: BLOW.target }] });
    const kern = game.encounter("kern");
    rushToSpare(kern);
    equal([await kern.flush(), await game.encounter("guard").flush()], [true, true]);
    loaded.load(throughJSON(game.save()));
    const guard = loaded.encounter("guard");
    guard.send({ type: "action", name: "bribe" });
    await guard.flush();
    equal(loaded.endings.map(({ encounter, result }) => `${encounter} ${result}`), ["kern spared", "guard spared"]);
    equal((await failureOf(() => new SavedGame(client, { owner: "bo" }).strike(BLOW))).code, "forbidden");
  },

  async "a fresh token restarts every fight that an expired one stopped"(server) {
    const { client } = connect(server, "pass", { key: server.token });
    const meetings = [1, 2].map(() => meetKern(client, { playthrough: `ada~${newId()}` }));
    for (const { fight } of meetings) await fight.flush();
    client.key = server.expiredToken;
    for (const { fight } of meetings) {
      rushToSpare(fight);
      equal([await fight.flush(), fight.refusal?.code], [false, "unauthorized"]);
    }
    client.key = server.token;
    for (const { fight, heard } of meetings) {
      fight.tick(0);
      equal(fight.refusal, null);
      await fight.flush();
      equal([namesOf(heard.status), heard.grant_rewards.length], [ROUTE, 1]);
    }
  },

  async "progress is for the game as it is when the reply comes"(server) {
    const game = new SavedGame(connect(server).client);
    const [slot, guard] = [game.save(), game.encounter("guard")];
    const openIn = async (asking) => (await asking).open.map(({ encounter }) => encounter);
    const atExit = new Promise((resolve) => guard.on("open_exit", () => resolve(game.progress("short-game"))));
    guard.send({ type: "action", name: "bribe" });
    await guard.flush();
    equal(await openIn(atExit), ["trial", "rat"]);
    const overtaken = game.progress("short-game");
    game.load(slot);
    equal(await openIn(overtaken), ["guard"]);
    equal((await failureOf(() => game.progress("short-gam"))).code, "unknown_rules");
  },

  async "progress outlasts a bad network, under a player's token"(server) {
    const { client } = connect(server, "drop,busy", { key: server.token });
    const game = new SavedGame(client, { owner: "ada", playthrough: `ada~${newId()}` });
    equal((await game.progress("short-game")).open, [{ name: "guard", rules: "guard", encounter: "guard" }]);
  },

  async "a campaign's document is taken for a reply of rulesd"(server) {
    equal((await connect(server).client.call("/v1/rules/short-game/current")).campaign.fights.length, 3);
  },

  async "an online game is saved, loaded, and paid what it is owed"(server) {
    const game = new SavedGame(connect(server).client, { playthrough: `slot 1/é${newId()}` });
    const [slot, first, paid] = [throughJSON(game.save()), game.encounter("guard"), []];
    first.send({ type: "action", name: "bribe" });
    await first.flush();
    game.load(slot);
    await game.adopt();
    equal(game.open, ["guard"]);
    const fight = game.rematch("guard");
    fight.on("grant_rewards", ({ rewards }) => paid.push(...rewards));
    await fight.flush();
    game.rematch("guard");
    game.abandon("guard#2");
    equal([paid, game.encounter("guard"), game.ending("guard").ending, game.count("guard_spared"), game.open], [["key"], null, "bribed", 1, []]);
    equal([game.story.map(({ flag }) => flag), game.endings[0].result], [["guard_spared", "result:spared"], "spared"]);
    for (const [save, name] of [[JSON.stringify(slot), "TypeError"], [{ format: 3 }, "RangeError"], [new SavedGame(null).save(), "RangeError"]]) {
      equal((await failureOf(() => game.load(save))).name, name);
    }
  },
};

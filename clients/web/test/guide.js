// The harness of the manual's examples. Each test declares what its example leaves to the game.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as rulesd from "rulesd-client";
import { Client, Encounter, newId, RulesdError, SavedGame } from "rulesd-client";
import * as local from "rulesd-client/local";
import { connect, meet, meetKern, rushToSpare, SHEATHE, SPARE } from "./kit.js";
import { server } from "./run.js";

const names = process.env.SUITE_NAMES.split(" ").map((name) => name.split("."));

/** A saved game, and its fight with Kern, whose clock a slow machine cannot stop. */
function begin(faults) {
  const { client } = connect(server, faults);
  const game = new SavedGame(client);
  const fight = game.encounter("kern");
  fight.stallAfter = Infinity;
  return { client, game, fight };
}

async function spare(fight) {
  rushToSpare(fight);
  await fight.flush();
}

const argumentsOf = ({ mock }) => mock.calls.map((call) => call.arguments);

test("the outline spares Kern", async (t) => {
  const [console, seconds] = [{ log: t.mock.fn() }, 3];
  // example: clients/README.md#using-rulesd-from-a-game
  await fight.flush();
  fight.tick(1);
  await fight.flush();
  assert.deepEqual(argumentsOf(console.log), [[["open_rune"]]]);
});

test("an encounter gives attacks to play and a cue to draw", async (t) => {
  const [{ fight }, playAttack, draw] = [begin(), t.mock.fn(), t.mock.fn()];
  await fight.flush();
  // example: clients/README.md#an-encounter
  await spare(fight);
  assert.deepEqual(argumentsOf(draw), [["Kern stands guard. Sheathe your weapon to show restraint.", 0]]);
  assert.deepEqual(argumentsOf(playAttack).flat(), ["lane_1", "lane_2", "lane_3"]);
});

test("an outage pauses the game", async () => {
  const [{ fight }, log] = [begin(), []];
  const [pauseGame, unpauseGame] = [() => log.push("paused"), () => log.push("unpaused")];
  // example: clients/README.md#outages
  await waitOutACall(fight);
  assert.deepEqual(log, ["paused", "unpaused"]);
});

async function waitOutACall(fight) {
  fight.stallAfter = 0;
  fight.tick(0);
  fight.tick(0);
  await fight.flush();
  fight.stallAfter = Infinity;
}

test("a failed call gives its code and message", async (t) => {
  const [{ fight }, console] = [begin("broken"), { warn: t.mock.fn() }];
  // example: clients/README.md#retries
  await fight.flush();
  assert.deepEqual(argumentsOf(console.warn), [["internal", "see the log"]]);
});

test("a loaded slot resumes its fight, with its own inventory", async () => {
  const [{ game, fight }, entered] = [begin(), []];
  const enter = (resumed) => entered.push(resumed);
  let inventory = ["rope"];
  // example: clients/README.md#saves
  await spare(entered[0]);
  assert.deepEqual([entered.length, game.ending("kern").result, inventory], [1, "spared", ["rope"]]);
});

test("a slot in localStorage loads, under a key that names its game", async () => {
  const [{ client, game, fight }, inventory, stored] = [begin(), ["rope"], new Map()];
  const localStorage = { setItem: (key, text) => stored.set(key, text) };
  await spare(fight);
  // example: docs/web.md#saves
  const loaded = new SavedGame(client);
  loaded.load(JSON.parse(stored.get("your-studio.your-game.slot")).game);
  assert.equal(loaded.count("kern_spared"), 1);
});

test("a campaign leads through its fights to an ending", async (t) => {
  const [game, showEnding] = [new SavedGame(connect(server).client), t.mock.fn()];
  let killing;
  function enter(fight) {
    fight.send({ type: "finish" });
    killing = fight.flush();
  }
  for (let step = 0; step < 3; step++) {
    // example: clients/README.md#campaigns
    await killing;
  }
  assert.deepEqual([game.endings.map(({ encounter }) => encounter), argumentsOf(showEnding)], [["guard", "trial"], [["outlawed"]]]);
});

test("an online game takes the ledger's story", async () => {
  const [{ client }, accountId, characterId] = [connect(server), "ada", newId()];
  await spare(meetKern(client, { playthrough: `ada~${characterId}` }).fight);
  // example: clients/README.md#online
  assert.deepEqual([game.playthrough, game.save().owner, game.ending("kern").result], [`ada~${characterId}`, accountId, "spared"]);
});

test("a save with no story is adopted", async (t) => {
  const [{ client }, oldPlaythrough] = [connect(server), newId()];
  await spare(meetKern(client, { playthrough: oldPlaythrough }).fight);
  const oldEncounterSaves = [meet(client, { rules: "rat", start: { playthrough: oldPlaythrough } }).fight.save()];
  const adopt = t.mock.method(SavedGame.prototype, "adopt"); // the example does not keep its game
  // example: docs/reference.md#saved-games-2
  const game = adopt.mock.calls[0].this;
  assert.deepEqual([game.ending("kern").result, game.open], ["spared", ["rat"]]);
});

test("one encounter is copied through its save", async () => {
  const { client, fight } = begin();
  rushToSpare(fight);
  // example: docs/reference.md#saved-games
  await Promise.all([fight.flush(), copy.flush()]);
  assert.equal(copy.state.result, "spared");
});

test("a renewed token lets a player's fight go on", async (t) => {
  const [url, token, playerId, onTokenRenewed] = [`${server.relay}/${newId()}/pass`, server.expiredToken, "ada", t.mock.fn()];
  // example: clients/README.md#players-tokens
  const fight = game.encounter("kern");
  await spare(fight);
  assert.match(fight.refusal.message, /expired/);
  const [[renew]] = argumentsOf(onTokenRenewed);
  renew(server.token);
  await fight.flush();
  assert.equal(game.ending("kern").result, "spared");
});

test("a guest spares Kern", async () => {
  const [game, pressedAt] = [new SavedGame(connect(server).client), 3];
  // example: docs/reference.md#co-op
  fight.send({ ...SHEATHE, actor: "tavi", at: 0.42 });
  fight.tick(4);
  await fight.flush();
  assert.deepEqual([fight.state.result, fight.state.claimant], ["spared", "mira"]);
});

test("a predicted ending is not recorded, and is rolled back", async () => {
  const { game, fight } = begin();
  // example: docs/reference.md#rollback
  await spare(fight);
  assert.deepEqual([fight.state.result, game.ending("kern")], ["spared", null]);
  fight.restore(confirmed);
  assert.equal(fight.now, 0);
});

test("each member in the tables exists", () => {
  const { client, game, fight } = begin();
  const owners = { Client: client, SavedGame: game, Encounter: fight, RulesdError: new RulesdError(0, {}) };
  // The client's table also has the functions beside the class.
  const exists = (owner, name) => name in owners[owner] || (owner === "Client" && (name in rulesd || name in local));
  assert.deepEqual(names.filter(([owner, name]) => owner !== "signal" && !exists(owner, name)), []);
});

// A listener may be added under any name, so only hearing a signal shows that it exists.
test("each signal in the table is raised", async () => {
  const unheard = new Set(names.filter(([owner]) => owner === "signal").map(([, name]) => name));
  function listen(rules, start, faults) {
    const fight = new Encounter(connect(server, faults).client, { rules, start });
    for (const type of unheard) fight.on(type, () => unheard.delete(type));
    return fight;
  }
  const start = { playthrough: newId() };
  const [winner, loser, moths] = [listen("kern", start), listen("kern", start), listen("two-moths", { seed: "lamp" })];
  loser.send(SPARE);
  loser.send(SHEATHE);
  await waitOutACall(loser);
  await spare(winner);
  loser.tick(3);
  moths.send({ type: "action", name: "net", target: "left" });
  await Promise.all([loser.flush(), moths.flush(), listen("kern", {}, "broken").flush(), listen("owl", {}).flush()]);
  assert.deepEqual([...unheard], []);
});

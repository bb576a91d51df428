import { newId, SavedGame } from "rulesd-client";
import { BLOW, connect, equal, failureOf, meet, meetKern, rushToSpare, SHEATHE, SPARE, throughJSON } from "./kit.js";

const act = (name) => ({ type: "action", name });
const [BRIBE, FEED, PLEAD, KILL] = [act("bribe"), act("feed"), act("plead"), { type: "finish" }];
const storyOf = (game) => game.story.map(({ flag, count }) => `${flag} ${count}`);

/** Sends the events, and gives what the fight pays. */
async function play(fight, ...events) {
  const paid = [];
  const stop = fight.on("grant_rewards", ({ rewards }) => paid.push(...rewards));
  for (const event of events) fight.send(event);
  await fight.flush();
  stop();
  return paid;
}

function loaded(relay, server, save) {
  const game = new SavedGame(connect({ ...server, relay }).client);
  game.load(throughJSON(save));
  return game;
}

export const scenarios = {
  async "a short game, through a reload, a copied slot, a second machine, a rematch and a new game"(server) {
    const { client } = connect(server);
    const game = new SavedGame(client, { owner: "ada" });
    equal([await play(game.rematch("rat"), FEED), await play(game.rematch("rat"))], [["whisker"], []]);
    await play(game.encounter("guard"), { type: "damage", amount: 4 });
    const slot = throughJSON(game.save());
    equal(await play(game.encounter("guard"), KILL), ["sword"]);

    game.load(slot);
    equal([game.open, game.ending("guard"), game.count("guard_slain")], [["rat#2", "guard"], null, 0]);
    const guard = game.encounter("guard");
    equal([await play(guard, BRIBE), guard.state.boss_health], [["key"], 6]);
    equal([game.encounter("guard"), game.ending("guard").ending], [null, "bribed"]);
    equal(await play(game.rematch("rat"), FEED), ["whisker"]);
    equal([storyOf(game), game.count(" Rat_Fed"), game.open], [["rat_fed 2", "result:spared 3", "guard_spared 1"], 2, []]);

    const copy = loaded(server.relay, server, slot);
    equal([await play(copy.encounter("guard"), KILL), await play(copy.encounter("rat#2"), FEED)], [["sword"], ["whisker"]]);
    equal(await play(copy.encounter("judge"), PLEAD), ["rags"]);

    const away = loaded(server.second, server, game.save());
    const judge = away.encounter("judge");
    equal([away.encounter("guard"), await play(judge, PLEAD), judge.state.owner], [null, ["crown"], "ada"]);

    const sequel = new SavedGame(client, { story: game.story });
    equal([sequel.endings, await play(sequel.encounter("judge"), PLEAD)], [[], ["crown"]]);
    equal(await play(sequel.encounter("guard"), BRIBE), ["key"]);

    const rematch = game.rematch("guard");
    equal(await play(rematch, KILL), ["sword"]);
    rematch.tryAgain();
    equal([await play(rematch), game.ending("guard").result, game.ending("guard#2").result], [[], "spared", "defeated"]);
    equal(await play(game.encounter("judge"), PLEAD), ["rags"]);
    equal(game.endings.map(({ encounter }) => encounter), ["rat", "guard", "rat#2", "guard#2", "judge"]);
  },

  async "a story keeps each flag's first spelling"(server) {
    const game = new SavedGame(connect(server).client, { story: [{ flag: "Rat_Fed", count: 1 }] });
    await play(game.rematch("rat"), FEED);
    await play(game.rematch("sphinx"), PLEAD);
    game.load(throughJSON(game.save()));
    equal(await play(game.rematch("sphinx"), PLEAD), ["riddle"]);
    equal(storyOf(game), ["Rat_Fed 2", "result:spared 2", "ΟΔΟΣ 1", "İzmir 1", "result:escaped 1"]);
  },

  async "a patch in mid-fight starts a new attempt, with the story"(server) {
    const game = new SavedGame(connect(server).client);
    await play(game.rematch("rat"), FEED);
    for (const id of ["guard", "judge"]) await play(game.encounter(id), { type: "damage", amount: 4 });
    const patched = loaded(server.patched, server, game.save());
    for (const [id, want] of [["guard", ["guard@1", 2, 30]], ["judge", ["judge@2", 2, 80]]]) {
      const fight = patched.encounter(id);
      equal([await fight.flush(), fight.state.rules, fight.state.attempt, fight.state.boss_health], [true, ...want]);
    }
    equal(await play(patched.encounter("guard"), BRIBE), ["master_key"]);
  },

  async "a patch loses no reward that was on record"(server) {
    const game = new SavedGame(connect(server).client);
    const fight = game.encounter("guard");
    let slot;
    fight.on("stop_attacks", () => (slot = game.save()));
    await play(fight, BRIBE);
    const patched = loaded(server.patched, server, slot);
    patched.abandon("guard");
    const owed = patched.encounter("guard");
    equal([await play(owed), owed.refusal.code, storyOf(patched)], [["key"], "rules_differ", ["guard_spared 1", "result:spared 1"]]);
    owed.tryAgain();
    equal(await play(owed), []);
  },

  async "rules that a patch has removed are tried for an upgrade once, and reported once"(server) {
    const game = new SavedGame(connect(server).client);
    await play(game.rematch("rat"));
    const { client, seen } = connect({ ...server, relay: server.patched });
    const patched = new SavedGame(client);
    patched.load(game.save());
    const fight = patched.rematch("rat");
    const codes = [];
    fight.on("call_failed", ({ code }) => codes.push(code));
    equal([await fight.flush(), await fight.flush(), codes], [false, false, ["unknown_rules"]]);
    equal((await seen()).map(({ body }) => JSON.parse(body).upgrade ?? false), [false, true]);
    patched.abandon("rat");
    equal(patched.open, []);
  },

  async "a save pays after a load unless it was taken once the rewards were granted"(server) {
    const game = new SavedGame(connect(server).client);
    const fight = game.encounter("guard");
    const slots = [];
    for (const type of ["stop_attacks", "grant_rewards"]) fight.on(type, () => slots.push(game.save()));
    const playing = play(fight, BRIBE);
    slots.push(game.save());
    await playing;
    const paid = [];
    for (const slot of slots) {
      game.load(slot);
      for (const id of game.open) paid.push(await play(game.encounter(id)));
      equal([game.count("guard_spared"), game.open], [1, []]);
    }
    equal([slots.length, paid], [3, [["key"], ["key"]]]);
  },

  async "a paid ending plays on to its exit"(server) {
    const fight = new SavedGame(connect(server).client).encounter("kern");
    let exits = 0;
    fight.on("open_exit", () => exits++);
    fight.send({ ...SHEATHE, at: 0.42 });
    fight.send({ ...SPARE, at: 3.46 });
    fight.tick(3.46);
    equal([await play(fight), exits], [["open_rune"], 0]);
    fight.tick(10);
    equal([await play(fight), exits], [[], 1]);
  },

  async "a game's own owner replaces a loaded save's"(server) {
    const { client } = connect(server);
    const [lender, borrower] = [new SavedGame(client, { owner: "ada" }), new SavedGame(client, { owner: "bo" })];
    await play(lender.encounter("guard"));
    borrower.load(lender.save());
    const fight = borrower.encounter("guard");
    equal([await play(fight, BRIBE), fight.state.owner], [["key"], "bo"]);
  },

  async "an encounter from before a load grants nothing"(server) {
    const game = new SavedGame(connect(server).client);
    const slot = game.save();
    const late = play(game.encounter("guard"), BRIBE);
    game.load(slot);
    equal(await late, []);

    const fight = game.encounter("guard");
    let updates = 0;
    fight.on("stop_attacks", () => game.load(slot));
    fight.on("updated", () => updates++);
    equal(await play(fight, BRIBE), []);
    fight.tryAgain();
    equal([await play(fight), updates, game.story, game.endings], [[], 0, [], []]);
  },

  async "only the newest object of an encounter pays, and an abandoned one begins afresh"(server) {
    const game = new SavedGame(connect(server).client);
    const first = play(game.encounter("guard"), BRIBE);
    equal(await Promise.all([first, play(game.encounter("guard"))]), [[], ["key"]]);

    const left = game.encounter("cellar", { rules: "rat", start: { boss_health: 9 } });
    await play(left, { type: "damage", amount: 2 });
    game.abandon("cellar");
    const again = game.encounter("cellar", { rules: "rat" });
    equal([left.state.boss_health, await play(left, KILL), await play(again, FEED), again.state.boss_health], [7, [], ["whisker"], 5]);
  },

  async "an empty story is not filled from the ledger"(server) {
    const game = new SavedGame(connect(server).client);
    const unheard = play(game.encounter("sphinx"), PLEAD);
    game.abandon("sphinx");
    equal([await unheard, await play(game.encounter("desert", { rules: "sphinx" }), PLEAD)], [[], ["map"]]);
  },

  async "an online game keeps its id, and adopts the ledger's story without what it is owed"(server) {
    const { client, seen } = connect(server);
    const playthrough = `account/${newId()}`;
    const game = new SavedGame(client, { playthrough });
    await play(game.encounter("guard"));
    const slot = game.save();
    await play(game.encounter("guard"), BRIBE);
    for (let rat = 0; rat < 2; rat++) await play(game.rematch("rat"), FEED);
    equal((await seen()).flatMap(({ body }) => JSON.parse(body).start?.story ?? []), []);

    const other = loaded(server.relay, server, slot);
    equal([other.playthrough, await play(other.encounter("judge"), PLEAD)], [playthrough, ["crown"]]);
    await other.adopt();
    equal([storyOf(other), other.open, other.encounter("rat#2")], [["result:spared 3", "rat_fed 2"], ["guard"], null]);
    equal(await play(other.encounter("guard"), KILL), ["key"]);
    await other.adopt();
    equal([other.story, other.count("guard_spared")], [(await client.story(playthrough)).story, 1]);

    equal((await failureOf(() => game.load(new SavedGame(client).save()))).name, "RangeError");
    equal((await failureOf(() => game.adopt("another"))).message, "an online game adopts only its own playthrough");
  },

  async "an adoption keeps an ending that is granted meanwhile, and yields to a load"(server) {
    const { client } = connect(server);
    const game = new SavedGame(client, { playthrough: newId() });
    const read = client.story.bind(client);
    client.story = async (id) => {
      const story = await read(id);
      if (!game.ending("guard")) await play(game.encounter("guard"), BRIBE);
      return story;
    };
    await game.adopt();
    equal(game.count("guard_spared"), 1);

    const adoption = failureOf(() => game.adopt());
    game.load(game.save());
    equal((await adoption).message.includes("nothing was adopted"), true);
  },

  async "a game from before stories is adopted with its encounters' saves"(server) {
    const { client } = connect(server);
    const playthrough = newId();
    const [rat, guard] = ["rat", "guard"].map((rules) => meet(client, { rules, start: { playthrough } }).fight);
    await play(rat, FEED);
    guard.send(BRIBE);
    const unpaid = guard.save();
    await play(guard);
    // This one ended under another ledger, and its snapshot is as that release wrote it.
    const elsewhere = meetKern(client).fight;
    rushToSpare(elsewhere);
    await elsewhere.flush();
    const paid = elsewhere.save();
    for (const field of ["story", "story_gain", "owner", "ending", "foes"]) delete paid.state[field];

    const game = new SavedGame(client);
    await game.adopt(playthrough, [unpaid, paid]);
    equal([storyOf(game), game.open], [["rat_fed 1", "result:spared 2", "kern_spared 1"], ["guard"]]);
    equal([game.encounter("rat"), game.encounter("kern"), await play(game.encounter("guard"))], [null, null, ["key"]]);
    equal([game.count("guard_spared"), game.count("result:spared")], [1, 3]);
    equal((await failureOf(() => game.adopt(playthrough))).message.includes("has a story"), true);

    const midFight = new SavedGame(client);
    await midFight.adopt(newId(), [JSON.parse(server.oldSave)]);
    const kern = midFight.encounter("kern");
    kern.send({ ...SPARE, at: 3.46 });
    kern.tick(4);
    equal([await play(kern), kern.state.playthrough], [["open_rune"], midFight.playthrough]);
  },

  async "what is not a save is refused, and changes nothing"(server) {
    const game = new SavedGame(connect(server).client, { story: [{ flag: "rat_fed", count: 1 }] });
    const fight = game.encounter("guard");
    const good = game.save();
    const damaged = [
      { story: [{ flag: "a", count: "1" }] }, { endings: [null] }, { open: [{ encounter: "guard", save: {} }] }, { playthrough: "" }, { format: 0 },
    ];
    for (const bad of [null, JSON.stringify(good), fight.save(), ...damaged.map((part) => ({ ...good, ...part }))]) {
      equal((await failureOf(() => game.load(bad))).name, "TypeError");
    }
    equal((await failureOf(() => game.load({ ...good, format: 2 }))).message.includes("format 2"), true);
    equal([game.save(), await play(fight, BRIBE)], [good, ["key"]]);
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
};

import { newId } from "rulesd-client";
import { connect, equal, failureOf, meet, meetKern, rushToSpare, SHEATHE, SPARE, throughJSON } from "./kit.js";

const ROUTE = ["unavailable", "tracking", "condition-complete", "choice-offered", "choice-committed", "resolving", "spared"];
const namesOf = (signals) => signals.map(({ name }) => name);
const foesOf = (signals) => signals.map(({ foe }) => foe);

async function playFrames(fight, afterFrame) {
  for (let frame = 0; frame < 300; frame++) {
    if (frame === 25) fight.send(SHEATHE);
    if (frame === 208) fight.send(SPARE);
    fight.tick(1 / 60);
    if (afterFrame) await afterFrame(frame);
  }
  await fight.flush();
}

export const scenarios = {
  async "Kern is spared at 60 frames a second"(server) {
    const { client, seen } = connect(server);
    const playthrough = `slot 1/${newId()}`;
    const { fight, heard } = meetKern(client, { playthrough });
    await playFrames(fight, async (frame) => {
      await fight.flush();
      // Tracking began at 25/60 + 0.13 s, and no call falls on this frame.
      if (frame === 89) equal(fight.progress.toFixed(3), ((1.5 - 0.547) / 2.05).toFixed(3));
    });
    equal(namesOf(heard.status), ROUTE);
    equal(namesOf(heard.boss_attack), ["lane_1", "lane_2", "lane_3"]);
    equal([heard.open_exit.length, fight.state.boss_health], [1, 100]);
    equal(heard.grant_rewards.map(({ rewards }) => rewards), [["open_rune"]]);
    equal((await seen()).length <= 16, true); // the start, 2 events and 13 timers
    equal((await client.playthrough(playthrough)).story_flags, ["kern_spared"]);
  },

  async "a group ends mixed, with one record and one grant"(server) {
    const { client } = connect(server);
    const playthrough = newId();
    const { fight, heard } = meet(client, { rules: "two-moths", start: { playthrough, seed: "lamp", flags: ["dazzled"] } });
    fight.send({ type: "unflag", name: "dazzled" });
    fight.send({ type: "action", name: "net", target: "right" });
    fight.send({ type: "action", name: "hum", target: "left", amount: 10 });
    fight.send({ ...SPARE, target: "left", at: 1 });
    fight.tick(2);
    await fight.flush();
    equal([fight.state.foes.map(({ result }) => result), fight.state.result, heard.grant_rewards.length], [["spared", ""], "", 0]);
    equal(heard.ending_failed.map(({ foe, name }) => [foe, name]), [["right", "netted"]]);

    fight.restore(throughJSON(fight.save()));
    const blow = await client.strike({
      attacker: { melee: 20, mercy: false, hit_chance: 1, tools: [{ id: "maul", type: "blunt", power: 1000 }] },
      target: { body: "human" }, aim: { part: "torso" }, encounter_events: true, foe: "right",
    });
    for (const event of blow.encounter_events) fight.send(event);
    await fight.flush();
    equal([fight.state.result, fight.state.seed, fight.state.rolls, heard.rejected], ["mixed", "lamp", 1, []]);
    equal([foesOf(heard.stop_attacks), foesOf(heard.open_exit)], [["left", "right", ""], [""]]);
    equal(["left", "right", ""].map((name) => heard.status.findLast(({ foe }) => foe === name).name), ["spared", "failed", "failed"]);

    fight.restore(fight.save());
    await fight.flush();
    equal(heard.grant_rewards.map(({ rewards }) => rewards), [["silk", "dust"]]);
    equal((await client.playthrough(playthrough)).resolutions.map(({ result }) => result), ["mixed"]);
  },

  async "a save of the first release plays on"(server) {
    const { fight, heard } = meet(connect(server).client);
    fight.restore(JSON.parse(server.oldSave));
    fight.send({ ...SPARE, at: 3.46 });
    fight.tick(4);
    await fight.flush();
    equal([fight.state.status, fight.state.foes, heard.grant_rewards.map(({ rewards }) => rewards)], ["spared", [], [["open_rune"]]]);
  },

  async "events during a call wait their turn, and keep their times"(server) {
    const { client, seen } = connect(server);
    const { fight, heard } = meetKern(client);
    await playFrames(fight);
    equal(namesOf(heard.status), ROUTE);
    equal(fight.state.resolved_at, 3.467);
    equal((await seen()).map(({ body }) => JSON.parse(body).events.length), [0, 2]);
  },

  async "a failed call keeps its events, and its ending is granted once"(server) {
    const { client } = connect(server, "drop,cut", { attempts: 2 });
    const { fight, heard } = meetKern(client);
    rushToSpare(fight);
    equal([await fight.flush(), heard.call_failed.length, fight.state], [false, 1, null]);
    equal(await fight.flush(), true);
    equal([heard.updated[0].record, heard.grant_rewards.length, namesOf(heard.status)], ["found", 1, ROUTE]);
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

  async "a refusal is reported once, and stands until the game changes something"(server) {
    const { client, seen } = connect(server);
    const { fight, heard } = meetKern(client);
    const old = JSON.parse(server.oldSave);
    const stranded = { ...old, state: { ...old.state, playthrough: newId(), rules_hash: "0".repeat(32) } };
    const changes = [() => fight.restore(stranded), () => fight.tryAgain(), () => fight.setAssists({}), () => fight.restore(stranded)];
    for (const [before, change] of changes.entries()) {
      change();
      await fight.flush();
      fight.send(SHEATHE);
      equal([await fight.flush(), fight.refusal.code, heard.call_failed.length, (await seen()).length], [false, "rules_differ", before + 1, before + 1]);
    }
    fight.upgrade();
    equal([await fight.flush(), fight.refusal, fight.state.attempt], [true, null, 2]);
  },

  async "only rulesd's own refusals stop the calls"(server) {
    const cases = [["pass", "wrong", "unauthorized"], ...["drop", "swamped", "busy", "broken", "portal", "blocked"].map((fault) => [fault, server.key])];
    for (const [fault, key, code] of cases) {
      const { fight } = meetKern(connect(server, fault, { key, attempts: 1 }).client);
      equal([fault, await fight.flush(), fight.refusal?.code, await fight.flush()], [fault, false, code, !code]);
    }
  },

  async "a cure that comes during the refused call is tried"(server) {
    const { fight } = meet(connect(server).client, { rules: "kern", assists: { choice_scale: -1 } });
    const refused = fight.flush();
    fight.setAssists({ choice_scale: 2 });
    equal([await refused, await fight.flush()], [false, true]);
  },

  async "an upgrade moves to the current version, once"(server) {
    const { client, seen } = connect(server);
    const { fight, heard } = meet(client, { rules: "capture@1" });
    await fight.flush();
    fight.upgrade();
    await fight.flush();
    equal([fight.state.rules, fight.state.attempt, heard.updated[1].transitions[0].cause], ["capture@2", 2, "upgraded"]);
    fight.tryAgain();
    await fight.flush();
    equal((await seen()).map(({ body }) => JSON.parse(body).upgrade ?? false), [false, true, false]);
  },

  async "a save holds the clock and the events that are under way"(server) {
    const { client } = connect(server);
    const { fight } = meetKern(client);
    fight.tick(0.42);
    await fight.flush();
    fight.send(SHEATHE);
    fight.tick(3);
    const loaded = meetKern(client);
    loaded.fight.restore(throughJSON(fight.save()));
    await fight.flush();
    loaded.fight.send(SPARE);
    loaded.fight.tick(1);
    await loaded.fight.flush();
    equal([loaded.fight.state.status, loaded.fight.state.resolved_at, loaded.heard.grant_rewards.length], ["spared", 3.42, 1]);
  },

  async "rewards are granted once, across a rollback and a load"(server) {
    const { client } = connect(server);
    const { fight, heard } = meetKern(client);
    const before = fight.save();
    let whileGranting;
    fight.on("grant_rewards", () => (whileGranting = throughJSON(fight.save())));
    rushToSpare(fight);
    await fight.flush();
    fight.restore(before);
    await fight.flush();
    equal([heard.updated.at(-1).record, heard.grant_rewards.length], ["overruled", 1]);

    // A saved game from before the ending lacks the rewards, and so is owed them.
    for (const [save, grants] of [[whileGranting, 0], [before, 1]]) {
      const loaded = meetKern(client);
      loaded.fight.restore(save);
      await loaded.fight.flush();
      equal([loaded.fight.state.status, loaded.heard.grant_rewards.length], ["spared", grants]);
    }
  },

  async "a reply for a snapshot since replaced is dropped"(server) {
    const { fight, heard } = meetKern(connect(server).client);
    await fight.flush();
    const save = fight.save();
    fight.send({ type: "damage", amount: 30 });
    fight.tick(1);
    fight.restore(save);
    await fight.flush();
    equal([fight.now, heard.updated.map(({ state }) => state.boss_health)], [0, [100, 100]]);
  },

  async "a listener that restores hears no more of that reply"(server) {
    const { fight, heard } = meetKern(connect(server).client, {});
    const save = fight.save();
    fight.on("status", ({ name }) => name === "tracking" && fight.restore(save));
    rushToSpare(fight);
    await fight.flush();
    equal(namesOf(heard.status), ["unavailable", "tracking", "unavailable"]);
  },

  async "a prediction is granted only when confirmed, and a draft never"(server) {
    const { client } = connect(server);
    const [predicted, draft] = [meetKern(client), meetKern(client, {})];
    predicted.fight.dryRun = true;
    for (const { fight, heard } of [predicted, draft]) {
      rushToSpare(fight);
      await fight.flush();
      equal([fight.state.status, heard.grant_rewards.length], ["spared", 0]);
    }
    predicted.fight.dryRun = false;
    await predicted.fight.flush();
    equal([predicted.heard.updated.at(-1).record, predicted.heard.grant_rewards.length], ["written", 1]);
  },

  async "bad events are rejected, and hold up no others"(server) {
    const { fight, heard } = meetKern(connect(server).client);
    for (const event of [{ type: "action" }, { type: "damage", amount: 7 }, SPARE, { type: "heal", amount: NaN }]) fight.send(event);
    equal(await fight.flush(), true);
    equal(heard.rejected.map(({ event }) => event.type).sort(), ["action", "heal", "spare"]);
    equal([heard.rejected.at(-1).code, fight.state.boss_health], ["not_offered", 93]);
  },

  async "an event whose time is no number is rejected"(server) {
    const { fight, heard } = meetKern(connect(server).client);
    for (const at of [NaN, Infinity]) fight.send({ ...SHEATHE, at });
    await fight.flush();
    equal([heard.rejected.length, fight.save().events], [2, []]);
  },

  async "a backlog goes in parts, and an early event waits for its time"(server) {
    const { fight, heard } = meetKern(connect(server).client, { boss_health: 5000 });
    fight.send({ type: "damage", source: "aura", amount: 1000, at: 60 });
    for (let hit = 1; hit <= 2500; hit++) fight.send({ type: "damage", source: "aura", amount: 1, at: hit / 100 });
    fight.tick(30);
    await fight.flush();
    fight.tick(30);
    await fight.flush();
    equal(heard.updated.map(({ state }) => [state.now, state.boss_health]), [[10, 4000], [20, 3000], [30, 2500], [60, 1500]]);
  },

  async "assists apply from the next call"(server) {
    const { fight } = meetKern(connect(server).client);
    await fight.flush();
    fight.setAssists({ choice_scale: 2 });
    fight.send({ ...SHEATHE, at: 0.42 });
    fight.tick(3);
    await fight.flush();
    equal(fight.state.deadline, 4.94); // 2.82 + 2 * 1.06
  },

  async "a bad frame length or save changes nothing"(server) {
    const { fight } = meetKern(connect(server).client);
    const before = fight.save();
    equal((await failureOf(() => fight.tick(undefined))).name, "RangeError");
    equal((await failureOf(() => fight.restore(JSON.stringify(before)))).name, "TypeError");
    equal(fight.save(), before);
  },
};

// A property of SavedGame: whatever the order of saves, loads, crashes and lost calls, each line of
// saves is paid for each of its fights exactly once. A seed fixes the whole run, since calls wait in a queue
// until a step picks one.
import assert from "node:assert/strict";
import { setImmediate as settle } from "node:timers/promises";
import { newId, RulesdError, SavedGame } from "rulesd-client";
import { connect, throughJSON } from "./kit.js";

// From testdata/rules.
const FOES = {
  guard: {
    spared: { event: { type: "action", name: "bribe" }, rewards: ["key"], flags: ["guard_spared"] },
    defeated: { event: { type: "finish" }, rewards: ["sword"], flags: ["guard_slain"] },
  },
  rat: {
    spared: { event: { type: "action", name: "feed" }, rewards: ["whisker"], flags: ["rat_fed"] },
    defeated: { event: { type: "finish" }, rewards: ["tail"], flags: [] },
  },
};
const foeOf = (id) => id.split("#")[0];
const STEPS = 80;

/** Plays one seed, and adds what happened in it to the tally. */
export async function playSaveLines(server, seed, tally) {
  await new Run(server, seed, tally).play();
}

class Run {
  /** What the game itself would save: the result that it went for in each fight, and those it was paid for. */
  line = { chosen: {}, paid: {} };
  slots = [];
  fights = new Map();
  calls = [];
  /** What listeners found wrong. An EventTarget would not pass on their exceptions. */
  faults = [];
  isCalm = false;

  constructor(server, seed, tally) {
    this.tally = tally;
    this.luck = Math.imul(seed, 0x9e3779b1) || 1;
    this.playthrough = seed % 3 === 0 ? newId() : "";
    const relays = this.playthrough ? [server.relay] : [server.relay, server.second];
    this.machines = relays.map((relay) => connect({ ...server, relay }).client);
    this.boot();
  }

  async play() {
    const steps = [
      [5, this.meet], [5, this.finish], [9, this.carry], [2, this.save], [1, this.load], [1, this.crash], [this.playthrough ? 2 : 0, this.adopt],
    ].flatMap(([weight, step]) => Array(weight).fill(step));
    this.save();
    for (let step = 0; step < STEPS; step++) {
      await this.pick(steps).call(this);
      await this.check();
    }
    this.save();
    this.isCalm = true;
    for (const slot of this.slots) await this.collect(slot);
  }

  pick(items) {
    // xorshift32
    this.luck ^= this.luck << 13;
    this.luck ^= this.luck >>> 17;
    this.luck ^= this.luck << 5;
    return items[(this.luck >>> 0) % items.length];
  }

  count(what) {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
  }

  boot() {
    const machine = this.pick(this.machines);
    const queued = (method) => (request) => {
      const sent = throughJSON(request);
      return new Promise((resolve, reject) => this.calls.push({ make: () => machine[method](sent), resolve, reject }));
    };
    this.game = new SavedGame({ advance: queued("advance"), story: queued("story") }, { playthrough: this.playthrough });
  }

  meet() {
    const name = this.pick(["guard", "rat"]);
    let id = name;
    for (let round = 2; this.game.ending(id); round++) id = `${name}#${round}`;
    if (id !== name) assert.equal(this.game.encounter(name), null);
    this.line.chosen[id] ??= "";
    this.listen(id, this.game.rematch(name));
  }

  listen(id, fight) {
    this.fights.set(id, fight);
    fight.on("grant_rewards", ({ encounter, result, rewards }) => {
      if (id in this.line.paid) this.faults.push(`${id} was paid twice`);
      if (encounter !== id || `${rewards}` !== `${FOES[foeOf(id)][result].rewards}`) this.faults.push(`${id} was paid ${rewards} for ${encounter}`);
      this.line.paid[id] = result;
      this.count("grants");
    });
    for (const type of ["status", "stop_attacks", "grant_rewards", "updated", "call_failed"]) {
      fight.on(type, () => {
        const chance = this.isCalm ? 0 : this.pick([...Array(27).fill(0), "save", "save", "load"]);
        if (!chance) return;
        this.count(`${chance}s in handlers`);
        this[chance]();
      });
    }
    fight.flush();
  }

  finish() {
    const id = this.pick([...this.fights.keys()].filter((id) => !this.line.chosen[id]));
    if (!id) return;
    this.line.chosen[id] = this.pick(["spared", "defeated"]);
    this.fights.get(id).send(FOES[foeOf(id)][this.line.chosen[id]].event);
    this.fights.get(id).flush();
  }

  async carry() {
    const call = this.pick(this.calls);
    if (!call) {
      for (const fight of this.fights.values()) fight.flush();
      return;
    }
    this.calls.splice(this.calls.indexOf(call), 1);
    const fate = this.isCalm ? "replies" : this.pick(["replies", "replies", "replies", "replies", "dropped replies", "lost requests"]);
    this.count(fate);
    const reply = fate !== "lost requests" && (await call.make());
    if (fate === "replies") call.resolve(reply);
    else call.reject(new RulesdError(0, { code: "unreachable", detail: fate }));
  }

  adopt() {
    this.game.adopt().then(
      () => this.count("adoptions"),
      (error) => error instanceof RulesdError || error.message.includes("nothing was adopted") || this.faults.push(error.stack),
    );
  }

  save() {
    this.count("saves");
    this.slots.push(throughJSON({ line: this.line, game: this.game.save() }));
  }

  // The old encounters keep their listeners and their calls, as in a game that has forgotten them.
  load(slot = this.pick(this.slots.slice(-4))) {
    this.count("loads");
    const { line, game } = throughJSON(slot);
    this.game.load(game);
    this.line = line;
    this.fights = new Map();
    for (const id of this.game.open) this.listen(id, this.game.encounter(id));
  }

  async crash() {
    this.count("crashes");
    for (const call of this.calls.splice(0)) {
      if (this.pick([true, false])) await call.make();
    }
    this.boot();
    this.load();
  }

  async check() {
    await settle();
    assert.deepEqual(this.faults, []);
    const { chosen, paid } = this.line;
    const story = {};
    const ended = {};
    for (const { encounter, result } of this.game.endings) {
      // An online game adopts, unpaid, what other lines have fought and this one has never met.
      if (!this.playthrough || encounter in chosen) ended[encounter] = result;
      for (const flag of [...FOES[foeOf(encounter)][result].flags, `result:${result}`]) story[flag] = (story[flag] ?? 0) + 1;
    }
    assert.deepEqual(ended, paid, "the story's endings are those that were paid");
    assert.deepEqual(Object.fromEntries(this.game.story.map(({ flag, count }) => [flag, count])), story, "each gain is counted once");
  }

  /** Loads a slot on a good network, where every fight that its line has finished must be paid. */
  async collect(slot) {
    this.calls = [];
    this.boot();
    this.load(slot);
    while (this.calls.length > 0) {
      await this.carry();
      await this.check();
    }
    const { chosen, paid } = this.line;
    for (const [id, result] of Object.entries(chosen)) {
      // Online, another line's ending may have come first.
      if (this.playthrough) assert.ok(!result || id in paid, `${id} was never paid`);
      else assert.equal(paid[id] ?? "", result, `what ${id} was paid for`);
    }
  }
}

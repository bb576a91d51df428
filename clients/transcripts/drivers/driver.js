// Does what each line of standard input says to the web client's machines, and prints the results.
import { createInterface } from "node:readline";
import { RulesdError } from "./src/error.js";
import { Fight } from "./src/internal/machine/fight.js";
import { Game } from "./src/internal/machine/game.js";
import { firstSave } from "./src/internal/machine/saves.js";

let machines = {};

function keep(name, machine) {
  machines[name] = machine;
  return machine !== null;
}

function takeNotices(fight, until) {
  const notices = [];
  for (let notice; !until.includes(notices.at(-1)?.type) && (notice = fight.nextNotice()); ) {
    const { type, detail } = notice;
    notices.push({ type, detail: { updated: { record: detail?.record }, call_failed: { code: detail?.code } }[type] ?? detail });
  }
  return notices;
}

const orders = {
  reset: () => void (machines = {}),

  game: (_, { as, options, id }) => keep(as, new Game(options, id)),
  encounter: (game, { as, name, setup }) => keep(as, game.encounter(name, setup)),
  rematch: (game, { as, name, setup }) => keep(as, game.rematch(name, setup)),
  abandon: (game, { name }) => game.abandon(name),
  count: (game, { flag }) => game.story.count(flag),
  save_game: (game) => game.save(),
  load: (game, { save, id }) => game.load(save, id),
  ask_progress: (game, { as, name }) => (machines[as] = game.askProgress(name)).request,
  is_current: (game, { question }) => game.isCurrent(machines[question]),
  begin_adoption: (game, { as, playthrough, saves }) => keep(as, game.beginAdoption(playthrough, saves)),
  finish_adoption: (game, { adoption, ledger }) => game.finishAdoption(machines[adoption], ledger),

  begin: (_, { as, setup }) => keep(as, new Fight(firstSave(setup))),
  send: (fight, { event }) => fight.send(event),
  set_assists: (fight, { assists }) => fight.setAssists(assists),
  upgrade: (fight) => fight.upgrade(),
  try_again: (fight) => fight.tryAgain(),
  use_key: (fight, { key }) => fight.useKey(key),
  grace: (fight, { ms }) => void (fight.clock.graceMs = ms),
  stall_after: (fight, { ms }) => void (fight.stallAfterMs = ms),
  dry_run: (fight, { is_on }) => void (fight.dryRun = is_on),
  tick: (fight, { seconds }) => fight.tick(seconds),
  wait: (fight, { ms }) => fight.wait(ms),
  reply: (fight, { reply }) => fight.reply(reply),
  fail: (fight, { status, problem, retry_after }) => fight.fail(new RulesdError(status, problem, { retryAfter: retry_after })),
  notices: (fight, { until }) => takeNotices(fight, until),
  call: (fight) => fight.nextCall(),
  calling: (fight) => fight.isCalling,
  now: (fight) => fight.clock.ms / 1000,
  view: ({ state, cue, progress, isStalled, isBusy, dryRun, refusal, needsNoTick, hasWorkAhead }) => ({
    state, cue, progress, stalled: isStalled, busy: isBusy, dry_run: dryRun, refusal: refusal?.code, needs_no_tick: needsNoTick, work_ahead: hasWorkAhead,
  }),
  variable: (fight, { name, foe }) => fight.variable(name, foe) ?? "none",
  save: (fight) => fight.save(),
  restore: (fight, { save }) => fight.restore(save),
};

function obey(order) {
  try {
    return orders[order.do](machines[order.on], order) ?? null;
  } catch (error) {
    return { error: error.message };
  }
}

for await (const line of createInterface({ input: process.stdin })) console.log(JSON.stringify(JSON.parse(line).map(obey)));

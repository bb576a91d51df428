// Frames are never shorter than the 1/60 s that they tick, and the clock waits for a slow reply.
// So a slow machine changes when replies come, but not what the game may hear, or when.
import { newId } from "rulesd-client";
import { connect, equal, failureOf, meet, meetKern, SHEATHE, SPARE, throughJSON } from "./kit.js";

const FRAME = 1 / 60;
const SIGNALS = ["status", "milestone", "boss_attack", "boss_attack_end", "open_exit"];
const TO_THE_OFFER = [
  "unavailable", "tracking", "lane_1", "lane_1", "challenge_fades", "lane_2", "question_forms", "lane_2", "lane_3", "lane_3",
  "condition-complete", "choice-offered",
];
const GUEST = { players: ["host", "guest"] };
const namesOf = (signals) => signals.map(({ name }) => name);
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** Notes each signal with the clock at which it was raised. */
function watch(fight) {
  const log = [];
  for (const type of SIGNALS) fight.on(type, (signal) => log.push({ ...signal, raisedAt: fight.now }));
  return log;
}

/** Plays Kern in real time, sheathing at 0.42. The offer is then open from 2.82 to 3.88. */
async function playKern(server, { until, start = {}, grace = 0, eachFrame = () => {} }) {
  const link = connect(server, "lag");
  const { fight, heard } = meetKern(link.client, { playthrough: newId(), ...start });
  const log = watch(fight);
  fight.grace = grace;
  fight.send({ ...SHEATHE, at: 0.42 });
  await fight.flush();
  while (fight.now < until) {
    await sleep(17);
    await eachFrame(fight, link);
    fight.tick(FRAME);
  }
  await fight.flush();
  return { fight, heard, log };
}

function once(isTime, act) {
  let isDone = false;
  return (fight, link) => {
    if (isDone || !isTime(fight)) return undefined;
    isDone = true;
    return act(fight, link);
  };
}

const raisedLate = (signals, by = 0) => signals.filter(({ at, raisedAt }) => raisedAt < at + by || raisedAt > at + by + FRAME + 0.002);

/** The same fight with its clock at `now`, and no reply since `answeredAt` until `release` is called. */
async function kernAhead(server, answeredAt, now, start = {}) {
  const { client } = connect(server);
  const { fight, heard } = meetKern(client, start);
  const log = watch(fight);
  fight.stallAfter = Infinity;
  fight.send({ ...SHEATHE, at: 0.42 });
  fight.tick(answeredAt);
  await fight.flush();
  const release = holdCalls(client);
  fight.tick(now - answeredAt);
  return { client, fight, heard, log, release };
}

/** Holds the client's calls back until the returned function is called. */
function holdCalls(client) {
  const advance = client.advance;
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  client.advance = (request) => gate.then(() => advance.call(client, request));
  return open;
}

export const scenarios = {
  async "the lag table holds"(server) {
    const onTime = async () => {
      const shown = [];
      const { log } = await playKern(server, { until: 4.2, eachFrame: ({ cue, now }) => cue.marker && shown.push(now) });
      equal(namesOf(log), [...TO_THE_OFFER, "failed"]);
      equal(raisedLate(log.slice(2)), []); // tracking waits for the sheathe's answer
      equal([shown[0], shown.at(-1), shown.length], [2.833, 3.867, 63]);
    };
    const lastMomentPress = async () => {
      const press = once(({ cue, now }) => cue.marker && now + FRAME > 3.88, (fight) => fight.send(SPARE));
      const { fight, heard, log } = await playKern(server, { until: 4.5, eachFrame: press });
      equal(namesOf(log), [...TO_THE_OFFER, "choice-committed", "resolving", "spared", ""]);
      equal([fight.state.resolved_at, heard.rejected, heard.grant_rewards.length], [3.867, [], 1]);
    };
    const guestsPress = async () => {
      // The host moves after the deadline, which must not take the server past the guest's stamp.
      const move = once(({ now }) => now >= 3.9, (fight) => fight.send({ type: "action", name: "move" }));
      const press = once(({ now }) => now >= 4.1, (fight) => fight.send({ ...SPARE, actor: "guest", at: 3.85 }));
      const eachFrame = (fight) => [move(fight), press(fight)];
      const { fight, heard, log } = await playKern(server, { until: 4.6, start: GUEST, grace: 0.25, eachFrame });
      equal(namesOf(log), [...TO_THE_OFFER, "choice-committed", "resolving", "spared", ""]);
      equal([fight.state.claimant, fight.state.resolved_at, heard.retracted], ["guest", 3.85, []]);
    };
    const expiryAfterGrace = async () => {
      let lastShown;
      const eachFrame = ({ cue, now }) => (lastShown = cue.marker ? now : lastShown);
      const { log } = await playKern(server, { until: 4.4, start: GUEST, grace: 0.25, eachFrame });
      equal([namesOf(log), lastShown], [[...TO_THE_OFFER, "failed"], 3.867]);
      equal([raisedLate(log.slice(5, -1)), raisedLate(log.slice(-1), 0.25)], [[], []]);
    };
    const outage = async () => {
      const leave = once(({ now }) => now >= 2, (_, link) => link.setAway(true).then(() => void sleep(2200).then(() => link.setAway(false))));
      const press = once(({ cue, now }) => cue.marker && now >= 3.5, (fight) => fight.send(SPARE));
      const { fight, heard, log } = await playKern(server, { until: 4.2, eachFrame: (...both) => Promise.all([leave(...both), press(...both)]) });
      equal(namesOf(log), [...TO_THE_OFFER, "choice-committed", "resolving", "spared", ""]);
      equal([heard.stalled.length > 0, heard.resumed.length, fight.stalled], [true, heard.stalled.length, false]);
      equal([fight.state.resolved_at, heard.grant_rewards.length], [3.5, 1]);
    };
    await Promise.all([onTime(), lastMomentPress(), guestsPress(), expiryAfterGrace(), outage()]);
  },

  async "an unanswered event holds back the signals after it, but not the marker's end"(server) {
    const { fight, log, release } = await kernAhead(server, 2, 3);
    equal([namesOf(log), fight.cue.marker, fight.cue.key, fight.state.status], [TO_THE_OFFER, true, "status.choice-offered", "tracking"]);
    fight.tick(0.88);
    fight.send({ type: "action", name: "move" });
    equal(fight.cue.marker, true);
    fight.tick(0.001);
    equal([namesOf(log), fight.cue.marker], [TO_THE_OFFER, false]);
    release();
    await fight.flush();
    equal(namesOf(log), [...TO_THE_OFFER, "failed"]);
  },

  async "new assists hold back every signal until they are answered"(server) {
    const { fight, heard, log, release } = await kernAhead(server, 2.9, 3);
    fight.setAssists({ choice_scale: 2 });
    fight.tick(1);
    equal(namesOf(log), TO_THE_OFFER);
    release();
    await fight.flush();
    equal([namesOf(log), heard.retracted], [[...TO_THE_OFFER, "failed"], []]); // the scale is for later offers
  },

  async "an event that is handed over late retracts what it has prevented"(server) {
    const { fight, heard, log, release } = await kernAhead(server, 2, 2.3, GUEST);
    fight.tick(0.6);
    fight.send({ type: "action", name: "swing", actor: "guest", at: 2.55 });
    release();
    await fight.flush();
    equal([namesOf(heard.retracted), fight.cue.marker], [["choice-offered", "condition-complete"], false]);
    equal(namesOf(log), [...TO_THE_OFFER, "reset"]);
  },

  async "a save keeps what was raised ahead from being raised again"(server) {
    const { fight, release } = await kernAhead(server, 2, 2.7);
    const loaded = meetKern(connect(server).client).fight;
    const log = watch(loaded);
    loaded.restore(throughJSON(fight.save()));
    loaded.tick(0.2);
    release();
    await Promise.all([loaded.flush(), fight.flush()]);
    equal(namesOf(log), ["choice-offered"]);
  },

  async "a signal after a long quiet is known before its time"(server) {
    const { client, seen } = connect(server);
    const { fight } = meet(client, { rules: "kern", overrides: { pattern: { attacks: [{ name: "late", at: 20, until: 20.1 }] } } });
    const log = watch(fight);
    for (let second = 0; second < 20; second++) {
      fight.tick(second && 1);
      await fight.flush();
    }
    equal((await seen()).length, 2);
    holdCalls(client);
    fight.tick(1.1);
    equal(namesOf(log), ["unavailable", "late", "late"]);
  },

  async "each foe's marker follows its own offer"(server) {
    const { client } = connect(server);
    const { fight } = meet(client, { rules: "two-lanterns" });
    fight.stallAfter = Infinity;
    await fight.flush();
    holdCalls(client);
    const markers = [];
    for (const seconds of [0.9, 0.1, 1, 0.001, 0.5]) {
      fight.tick(seconds);
      markers.push([fight.cue, ...fight.cue.foes].map(({ marker }) => Number(marker)).join(""));
    }
    equal(markers, ["000", "110", "111", "101", "000"]);
  },

  async "a marker goes at a deadline that is beyond the forecast"(server) {
    const { client } = connect(server);
    const { fight } = meet(client, { rules: "kern", assists: { choice_scale: 5 } });
    fight.stallAfter = Infinity;
    fight.send({ ...SHEATHE, at: 0.42 });
    fight.tick(3);
    await fight.flush();
    holdCalls(client);
    fight.tick(5.12); // to 2.82 + 5 * 1.06
    equal(fight.cue.marker, true);
    fight.tick(0.001);
    equal(fight.cue.marker, false);
  },

  async "a listener that ticks hears the signals in order"(server) {
    const { fight } = meetKern(connect(server).client);
    const log = watch(fight);
    fight.on("status", ({ name }) => name === "unavailable" && fight.tick(1));
    fight.stallAfter = Infinity;
    fight.send({ ...SHEATHE, at: 0.42 });
    fight.tick(2);
    await fight.flush();
    equal(namesOf(log), TO_THE_OFFER);
  },

  async "an upgrade holds back every signal until it is answered"(server) {
    const { fight, log, release } = await kernAhead(server, 2, 2.1);
    fight.upgrade();
    fight.tick(0.8);
    equal(namesOf(log), TO_THE_OFFER.slice(0, 8));
    release();
    await fight.flush();
    equal(namesOf(log), TO_THE_OFFER);
  },

  async "the clock waits for an answer, but not in a dry run or after a refusal"(server) {
    const { client } = connect(server);
    const { fight, heard } = meetKern(client);
    const release = holdCalls(client);
    fight.stallAfter = 0;
    fight.tick(1);
    fight.tick(1);
    equal([fight.now, fight.stalled, heard.stalled.length], [1, true, 1]);
    fight.dryRun = true;
    fight.tick(1);
    equal([fight.now, fight.stalled, heard.resumed.length], [2, false, 1]);
    fight.dryRun = false;
    fight.tick(1);
    release();
    await fight.flush();
    equal([fight.now, fight.stalled, heard.stalled.length, heard.resumed.length], [2, false, 2, 2]);

    const refused = meet(connect(server).client, { rules: "nobody" }).fight;
    refused.stallAfter = 0;
    await refused.flush();
    refused.tick(1);
    equal([refused.now, refused.stalled], [1, false]);
  },

  async "a bad grace or wait is refused"(server) {
    const { fight } = meetKern(connect(server).client);
    for (const setting of [{ grace: -1 }, { grace: 3.1 }, { grace: NaN }, { stallAfter: -1 }, { stallAfter: NaN }]) {
      equal((await failureOf(() => Object.assign(fight, setting))).name, "RangeError");
    }
    equal([fight.grace, fight.stallAfter], [0, 0.5]);
  },
};

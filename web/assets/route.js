import { Problem, send } from './api.js';
import { blankStart, eventsOf, namesText, openingOf, rosterOf, storyText, variablesText } from './script.js';
import { onTheirTurns, unitOf } from './units.js';

/** @import { Subject } from './catalog.js' */
/** @import { Settings, TimedEvent } from './script.js' */
/** @import { AdvanceReply, CheckReport, EncounterEvent, EncounterStart, PacifistRules } from './wire.js' */

export const startNames = /** @type {(keyof typeof blankStart)[]} */ (Object.keys(blankStart));

/**
 * The settings that play a way through which the server has found.
 * @param {EncounterStart} start
 * @param {EncounterEvent[]} witness
 * @param {boolean} isTurns
 */
export function settingsOf({ flags = [], story = [], variables = [], players = [], phase, seed }, witness, isTurns) {
  let at = 0;
  const timed = (isTurns ? onTheirTurns(witness) : witness).map((event) => {
    at = event.at ?? at;
    return { ...event, at };
  });
  if (timed.at(-1)?.type === 'resume') timed.pop(); // it only runs the clock
  return {
    events: JSON.stringify(timed), length: String(Math.max(6, Math.ceil(at * 1.1))),
    flags: namesText(flags), story: storyText(story), variables: variablesText(variables), party: namesText(players), phase: String(phase ?? ''), seed: seed || blankStart.seed,
  };
}

/**
 * Has `check` find a way through under the setup's assists, in its story if that leaves a way to spare. Then it puts back all of the setup with which that still works.
 * @param {Settings} settings
 * @param {Subject} subject
 * @param {PacifistRules} rules
 * @param {boolean} quiet
 * @returns {Promise<{route?: Settings, reason: string}>} the settings that play it, or why there are none
 */
export async function findRoute(settings, subject, rules, quiet) {
  const { overrides, assists, start: { story } } = openingOf(settings, subject);
  const search = async (/** @type {object | undefined} */ past) => {
    /** @type {CheckReport} */
    const report = await send({ path: 'v1/pacifist/check', body: { ...subject, overrides, assists, story: past }, quiet });
    const plain = { ...settings, ...settingsOf(report.start, report.witness, unitOf(rules).isTurns), coop: 'false' };
    return { report, plain, goal: report.witness.length > 0 ? await play(plain, subject) : undefined };
  };
  let found = await search(story);
  if (story && found.goal?.state.result !== 'spared') {
    const inAny = await search(undefined);
    if (!found.goal || inAny.goal?.state.result === 'spared') found = inAny;
  }
  const { report, plain, goal } = found;
  if (report.witness.length === 0) return { reason: [report.search, ...report.endings.filter(({ ok }) => !ok)].map(({ message }) => message).join(' ') };

  const mine = [...startNames, /** @type {const} */ ('coop')].filter((name) => settings[name] !== plain[name] && settings[name] !== { ...blankStart, coop: 'false' }[name]);
  let [kept, route] = [plain, plain];
  for (const name of mine) {
    const next = { ...kept, [name]: settings[name] };
    const working = goal && await reach(goal, next, subject);
    if (working) [kept, route] = [next, working];
  }
  return { route, reason: '' };
}

/**
 * Gives settings that end as the goal did: these, or else these with the other players' votes.
 * @param {AdvanceReply} goal
 * @param {Settings} settings
 * @param {Subject} subject
 */
async function reach(goal, settings, subject) {
  const ends = (/** @type {AdvanceReply | undefined} */ reply) => reply?.state.result === goal.state.result;
  if (ends(await play(settings, subject))) return settings;

  // Only a spare that took an offer was a vote. Those before it may have counted toward the condition.
  /** @type {TimedEvent[]} */
  const events = JSON.parse(settings.events);
  const isVote = (/** @type {TimedEvent} */ event) => event === events.findLast(({ type, at, target }) => type === 'spare' && at === event.at && target === event.target)
    && goal.transitions.some(({ status, at }) => status === 'choice-committed' && at === event.at);
  const voted = events.flatMap((event) => [event, ...(isVote(event) ? rosterOf(settings).slice(1).map((actor) => ({ ...event, actor })) : [])]);
  const reply = await play({ ...settings, events: JSON.stringify(voted) }, subject);
  const needed = voted.filter((event, place) => events.includes(event) || !reply?.rejected.some(({ index }) => index === place));
  return ends(reply) ? { ...settings, events: JSON.stringify(needed) } : undefined;
}

/**
 * Gives nothing for settings that the server refuses.
 * @param {Settings} settings
 * @param {Subject} subject
 * @returns {Promise<AdvanceReply | undefined>}
 */
function play(settings, subject) {
  const opening = openingOf(settings, subject);
  const events = eventsOf(JSON.parse(settings.events).map((/** @type {TimedEvent} */ event) => ({ event })), opening);
  return send({ path: 'v1/pacifist/advance', body: { ...opening, events, now: Number(settings.length) } })
    .catch((error) => (error instanceof Problem && error.isRefusal ? undefined : Promise.reject(error)));
}

// What a player sees of an encounter. Each cue comes as words and as a shape, never as colour or sound alone.

import { h } from './dom.js';
import { about, percent, seconds, words } from './format.js';
import { progressAt } from './run.js';
import { badge, bar, facts, note } from './widgets.js';

/** @import { Run } from './run.js' */
/** @import { AdvanceReply, Cue, Stake } from './wire.js' */

const diamond = 'M0-20 20 0 0 20-20 0z';

/** @type {Record<string, {path: string, solid?: boolean}>} by the name that a cue gives */
const shapes = {
  dot: { path: 'M0-5a5 5 0 1 0 .01 0z', solid: true },
  ring: { path: 'M0-15a15 15 0 1 0 .01 0z' },
  broken_ring: { path: 'M-7-14A15 15 0 0 0-10 12M7 14A15 15 0 0 0 10-12M4-21-3-2 3 2-4 21' },
  full_ring: { path: 'M0-15a15 15 0 1 0 .01 0z', solid: true },
  diamond: { path: diamond },
  full_diamond: { path: diamond, solid: true },
  star: { path: 'M0-20 5-7 19-6 8 3 12 16 0 9-12 16-8 3-19-6-5-7z', solid: true },
  cross: { path: 'M-13-13 13 13M13-13-13 13' },
  square: { path: 'M-13-13h26v26h-26z', solid: true },
  chevron: { path: 'M-14-14 0 0-14 14M2-14 16 0 2 14' },
  triangle: { path: 'M-17-12h34L0 18z', solid: true },
  // The right half goes back along itself, so only the left is filled.
  half_star: { path: 'M0-20-5-7-19-6-8 3-12 16 0 9zM0-20 5-7 19-6 8 3 12 16 0 9 12 16 8 3 19-6 5-7z', solid: true },
  arrow: { path: 'M16 0h-32M-4-12-16 0-4 12' },
};

/** @type {Record<string, string>} */
const statusTones = {
  tracking: 'info', reset: 'warn', 'condition-complete': 'info', 'choice-offered': 'offer',
  'choice-committed': 'good', resolving: 'good', spared: 'good', failed: 'bad',
};

/** @type {Record<string, string>} */
export const resultTones = { spared: 'good', defeated: 'bad', escaped: 'warn', lost: 'bad', mixed: 'warn' };

/** @param {string} standing a status or a result */
export const toneOf = (standing) => resultTones[standing] ?? statusTones[standing] ?? '';

/**
 * Every result but a spare has the status "failed", which says too little.
 * @param {{status: string, result: string}} holder
 */
export const standingOf = ({ status, result }) => (status === 'failed' && result) || status;

/**
 * @param {Run} run
 * @param {number} time
 * @param {Cue | null} [forecast] in live play, the client's cue, which is on time even if the server is not
 */
export function cuePanel(run, time, forecast) {
  const reply = run.at(time);
  const { state, cue } = reply;
  const isGroup = state.foes.length > 0;
  const tone = toneOf(standingOf(state));
  const { key, text } = forecast && forecast.key !== cue.key ? { key: forecast.key, text: forecast.caption } : captionOf(run, reply);
  const lasts = run.unit.isTurns ? `until the end of ${run.unit.label(state.deadline)}` : `${seconds(Math.max(0, state.deadline - time))} s left`;
  const left = state.deadline < 0 ? '' : `, ${lasts}`;
  return h('div', { class: 'cue' },
    emblem(cue.shape, progressAt(reply, time), tone),
    h('div', { class: 'words' },
      h('div', { class: 'badges' },
        badge(standingOf(state), tone), state.interrupted && badge('interrupted', 'warn'), state.attempt > 1 && badge(`attempt ${state.attempt}`),
        run.attacks().filter(({ from, to }) => from <= state.now && state.now < to).map(({ name, foe }) => badge(`attack: ${about(foe, words(name))}`, 'bad')),
        state.players.length > 1 && state.players.map(({ name, connected, down, vote }) => badge(
          `${name}: ${(!connected && 'away') || (down && 'down') || vote || (isGroup ? 'up' : 'no vote')}`))),
      // The key makes a new node, which is announced even if its words are the same, as those of a second reset are.
      h('p', { class: 'caption', role: 'status', 'aria-label': 'Caption' }, h('span', { key }, text)),
      note(cue.hint),
      (forecast ?? cue).marker && h('p', { class: 'marker' }, cue.marker ? `Eligible: ${state.eligible.join(', ')}${left}` : 'The offer is open')),
    facts([
      [isGroup ? 'Health of all foes' : 'Boss health', [`${state.boss_health} / ${state.start_health}`, bar(state.boss_health / state.start_health, 'bad')]],
      ['If spared', stakeOf(cue.stakes.spared)], ['If defeated', stakeOf(cue.stakes.defeated)],
    ]));
}

/**
 * @param {string} shape
 * @param {number} progress
 * @param {string} tone
 */
function emblem(shape, progress, tone) {
  const { path, solid } = shapes[shape] ?? shapes.dot;
  return h('div', { class: `emblem ${tone}` },
    h('svg', { viewBox: '-48 -48 96 96', role: 'progressbar', 'aria-label': 'Progress toward the spare', 'aria-valuenow': Math.floor(progress * 100) },
      h('circle', { class: 'track', r: 40 }),
      h('circle', { class: 'arc', r: 40, pathLength: 1, transform: 'rotate(-90)', 'stroke-dasharray': `${progress} 1` }),
      h('path', { d: path, class: solid ? 'solid' : '' })),
    h('b', {}, percent(Math.floor(progress * 100) / 100)));
}

/**
 * All that was last said at one instant. Of the statuses that are left at once, only a setback is heard.
 * A whole turn is one instant, so there it is all that the last event to say anything said.
 * @param {Run} run
 * @param {AdvanceReply} reply
 */
function captionOf(run, reply) {
  const calls = run.replies.slice(0, run.replies.indexOf(reply) + 1).map(({ signals }) => signals.filter(({ type, caption }) => caption && type !== 'boss_attack'));
  const [spoken, lastCall] = [calls.flat(), calls.findLastIndex((signals) => signals.length > 0)];
  const latest = run.unit.isTurns ? calls[lastCall] ?? [] : spoken.filter(({ at }) => at === spoken.at(-1)?.at);
  const heard = latest.filter((signal) => (
    signal.type !== 'status' || /reset|failed/.test(signal.name) || signal === latest.findLast(({ type, foe }) => type === 'status' && foe === signal.foe)));
  return { key: run.unit.isTurns ? lastCall : latest[0]?.at ?? 0, text: onceEach(heard) };
}

/**
 * What several foes say alike is said once, for them all. What the group says is not said again for a foe.
 * @param {{foe: string, caption: string}[]} signals
 */
function onceEach(signals) {
  return [...Map.groupBy(signals, ({ caption }) => caption)].map(([caption, alike]) => {
    const foes = new Set(alike.map(({ foe }) => foe));
    return about(foes.has('') ? '' : [...foes].join(', '), caption);
  }).join(' ');
}

/** @param {Stake} stake */
function stakeOf({ rewards, consequence }) {
  return [rewards.map(words).join(', ') || 'nothing', h('small', {}, consequence)];
}

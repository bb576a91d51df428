// What a player sees and hears of an encounter. Each cue comes as words and as a shape, never as colour or sound alone.

import { fill, h, setText, svg } from './dom.js';
import { about, percent, seconds, words } from './format.js';
import { progressAt } from './run.js';
import { playSound } from './sound.js';
import { badge, bar, facts } from './widgets.js';

/** @import { Run } from './run.js' */
/** @import { AdvanceReply, Stake } from './wire.js' */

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
  // The right half goes back along itself, so only the left is filled.
  half_star: { path: 'M0-20-5-7-19-6-8 3-12 16 0 9zM0-20 5-7 19-6 8 3 12 16 0 9 12 16 8 3 19-6 5-7z', solid: true },
  arrow: { path: 'M16 0h-32M-4-12-16 0-4 12' },
};

/** @type {Record<string, string>} */
export const statusTones = {
  tracking: 'info', reset: 'warn', 'condition-complete': 'info', 'choice-offered': 'offer',
  'choice-committed': 'good', resolving: 'good', spared: 'good', failed: 'bad',
};

/** @type {Record<string, string>} */
export const resultTones = { spared: 'good', defeated: 'bad', escaped: 'warn', mixed: 'warn' };

export class CuePanel {
  #arc = svg('circle', { class: 'arc', r: 40, pathLength: 1, transform: 'rotate(-90)' });
  #shape = svg('path');
  #meter = svg('svg', { viewBox: '-48 -48 96 96', role: 'progressbar', 'aria-label': 'Progress toward the spare' },
    svg('circle', { class: 'track', r: 40 }), this.#arc, this.#shape);

  #figure = h('b');
  #badges = h('div', { class: 'badges' });
  #caption = h('p', { class: 'caption', role: 'status', 'aria-label': 'Caption' });
  #hint = h('p', { class: 'note' });
  #marker = h('p', { class: 'marker', hidden: true });
  #stakes = h('div');
  #emblem = h('div', { class: 'emblem' }, this.#meter, this.#figure);
  element = h('div', { class: 'cue' }, this.#emblem,
    h('div', { class: 'words' }, this.#badges, this.#caption, this.#hint, this.#marker), this.#stakes);

  /** @type {AdvanceReply | undefined} */
  #shown;
  #captionedAt = 0;

  /**
   * @param {Run} run
   * @param {number} time
   */
  show(run, time) {
    const reply = run.at(time);
    const { state, cue } = reply;
    const progress = progressAt(reply, time);
    this.#arc.setAttribute('stroke-dasharray', `${progress} 1`);
    this.#meter.setAttribute('aria-valuenow', String(Math.floor(progress * 100)));
    setText(this.#figure, percent(Math.floor(progress * 100) / 100));
    this.#marker.hidden = !cue.marker;
    const left = state.deadline < 0 ? '' : `, ${seconds(Math.max(0, state.deadline - time))} s left`;
    setText(this.#marker, `Eligible: ${state.eligible.join(', ')}${left}`);
    if (reply === this.#shown) return;

    // Sounds mark what has just been passed, so there is none on opening, editing or going back.
    const previous = this.#shown ? run.replies.indexOf(this.#shown) : -1;
    const passed = previous < 0 ? [] : run.replies.slice(previous + 1, run.replies.indexOf(reply) + 1);
    playSound(passed.flatMap(({ signals }) => signals).findLast(({ sound }) => sound)?.sound ?? '');
    this.#shown = reply;
    this.#showReply(run, reply);
  }

  /**
   * @param {Run} run
   * @param {AdvanceReply} reply
   */
  #showReply(run, { state, cue }) {
    const { path, solid } = shapes[cue.shape] ?? shapes.dot;
    const tone = (state.status === 'failed' && resultTones[state.result]) || (statusTones[state.status] ?? '');
    const isGroup = state.foes.length > 0;
    this.#shape.setAttribute('d', path);
    this.#shape.classList.toggle('solid', Boolean(solid));
    this.#emblem.className = `emblem ${tone}`;
    // A new node is announced even if its words are the same, as those of a second reset are.
    const { at, text } = captionAt(run, state.now);
    if (at !== this.#captionedAt || text !== this.#caption.textContent) fill(this.#caption, h('span', {}, text));
    this.#captionedAt = at;
    setText(this.#hint, cue.hint);
    fill(this.#badges, badge(state.status, tone), state.interrupted && badge('interrupted', 'warn'), state.attempt > 1 && badge(`attempt ${state.attempt}`),
      state.foes.map(({ name, status, result }) => badge(`${name}: ${result || status}`, resultTones[result] ?? statusTones[status])),
      run.attacks().filter(({ from, to }) => from <= state.now && state.now < to).map(({ name, foe }) => badge(`attack: ${about(foe, words(name))}`, 'bad')),
      state.players.length > 1 && state.players.map(({ name, connected, down, vote }) => badge(
        `${name}: ${(!connected && 'away') || (down && 'down') || vote || (isGroup ? 'up' : 'no vote')}`)));
    fill(this.#stakes, facts([
      [isGroup ? 'Health of all foes' : 'Boss health', [`${state.boss_health} / ${state.start_health}`, bar(state.boss_health / state.start_health, 'bad')]],
      ['If spared', stakeOf(cue.stakes.spared)], ['If defeated', stakeOf(cue.stakes.defeated)],
    ]));
  }
}

/**
 * All that was last said at one instant, so that a status which is left at once, such as a reset, is still heard.
 * @param {Run} run
 * @param {number} time
 */
function captionAt(run, time) {
  const spoken = run.signals.filter(({ at, type, caption }) => at <= time && caption && type !== 'boss_attack');
  const latest = spoken.filter(({ at }) => at === spoken.at(-1)?.at);
  const heard = latest.filter((signal) => signal.name !== 'unavailable' || signal === latest.findLast(({ foe }) => foe === signal.foe));
  return { at: latest[0]?.at ?? 0, text: heard.map(({ foe, caption }) => about(foe, caption)).join(' ') };
}

/** @param {Stake} stake */
function stakeOf({ rewards, consequence }) {
  return [rewards.map(words).join(', ') || 'nothing', h('small', {}, consequence)];
}

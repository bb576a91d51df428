// A campaign as a column of fights, and then its endings. Lines run beside the fights, so that none is hidden behind one.

import { toneOf } from './cue.js';
import { h } from './dom.js';
import { words } from './format.js';
import { Component, createRef } from './preact.js';
import { badge, button, note } from './widgets.js';

/** @import { CampaignFight, CampaignReport, Forfeit, PathStep } from './wire.js' */

/** @param {{result: string, ending: string}} choice */
export const choiceOf = ({ result, ending }) => (ending ? `${result} (${words(ending)})` : result);

/** @param {string} verdict */
export const verdictBadge = (verdict) => badge(words(verdict), { found: 'good', never: 'bad' }[verdict] ?? 'warn');

/**
 * Puts each fight after those that it waits for, and gives it a lane, which its line keeps until the last that waits for it.
 * @param {CampaignFight[]} fights
 */
function arrange(fights) {
  const byName = new Map(fights.map((fight) => [fight.name, fight]));
  /** @type {Set<CampaignFight>} */
  const order = new Set();
  const place = (/** @type {CampaignFight | undefined} */ fight) => {
    if (!fight || order.has(fight)) return;
    for (const name of fight.after) place(byName.get(name));
    order.add(fight);
  };
  fights.forEach(place);
  const lastWaiter = new Map([...order].flatMap(({ after }, row) => after.map((name) => [name, row])));
  /** @type {number[]} */
  const keptUntil = [];
  return [...order].map((fight, row) => {
    const free = keptUntil.findIndex((until) => until <= row);
    const lane = free < 0 ? keptUntil.length : free;
    keptUntil[lane] = lastWaiter.get(fight.name) ?? row;
    return { fight, lane };
  });
}

/** In pixels: a lane, all of them at most, and how far down its box a fight's dot is. */
const [laneWidth, widestLanes, dotDepth] = [18, 110, 20];

/** @typedef {{report: CampaignReport, chosen: string, choose: (ending: string) => unknown}} MapProps */

/**
 * The browser lays out the boxes, so that any name or width fits, and the lines are then drawn between them.
 * @extends {Component<MapProps>}
 */
export class CampaignMap extends Component {
  /** @type {import('./preact.js').RefObject<HTMLElement | null>} */
  #box = createRef();
  /** @type {ReturnType<typeof arrange>} */
  #rows = [];
  #pitch = laneWidth;
  #observer = new ResizeObserver(() => this.#drawLines());

  componentDidMount() {
    if (this.#box.current) this.#observer.observe(this.#box.current);
  }

  componentDidUpdate() {
    this.#drawLines();
  }

  componentWillUnmount() {
    this.#observer.disconnect();
  }

  /** @param {MapProps} next */
  shouldComponentUpdate({ report, chosen }) {
    return report !== this.props.report || chosen !== this.props.chosen;
  }

  #drawLines() {
    const box = this.#box.current;
    if (!box) return;
    const boxes = /** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll('.fight'));
    const dots = new Map(this.#rows.map(({ fight, lane }, row) => [fight.name, { x: 8 + lane * this.#pitch, y: boxes[row].offsetTop + dotDepth }]));
    const dotOf = (/** @type {string} */ name) => dots.get(name) ?? { x: 0, y: 0 };
    const [lines, marks] = box.querySelectorAll('path');
    lines.setAttribute('d', this.#rows.flatMap(({ fight: { name, after } }) => after.map((earlier) => {
      const [from, to] = [dotOf(earlier), dotOf(name)];
      return `M${from.x} ${from.y}V${to.y - 18}Q${from.x} ${to.y} ${to.x} ${to.y}`;
    })).join(''));
    marks.setAttribute('d', [...dots.values()].map(({ x, y }) => `M${x} ${y}h0`).join(''));
  }

  render() {
    const { report: { fights, endings, forfeits }, chosen, choose } = this.props;
    const steps = Map.groupBy(endings.find(({ name }) => name === chosen)?.path ?? [], ({ fight }) => fight);
    const losses = Map.groupBy(forfeits, ({ fight }) => fight);
    this.#rows = arrange(fights);
    const lanes = Math.max(0, ...this.#rows.map(({ lane }) => lane)) + 1;
    this.#pitch = Math.min(laneWidth, widestLanes / lanes);
    return h('div', { class: 'game', ref: this.#box, style: { '--lanes': lanes * this.#pitch } },
      h('svg', { 'aria-hidden': true }, h('path'), h('path', { class: 'dots' })),
      this.#rows.map(({ fight }) => fightBox(fight, steps.get(fight.name) ?? [], losses.get(fight.name) ?? [], chosen)),
      endings.length > 0 && h('div', { class: 'endings', role: 'group', 'aria-label': 'Endings' }, h('h3', {}, 'Endings'), endings.map(({ name, verdict }) => (
        button([words(name), verdict !== 'found' && verdictBadge(verdict)], () => choose(name), { 'aria-pressed': name === chosen })))));
  }
}

/**
 * @param {CampaignFight} fight
 * @param {PathStep[]} steps its part in the way to the chosen ending
 * @param {Forfeit[]} forfeits
 * @param {string} chosen
 */
function fightBox({ name, rules, after, when, repeat, optional, verdict, cause }, steps, forfeits, chosen) {
  const terms = [rules, after.length > 0 && `after ${after.join(', ')}`, optional && 'optional', repeat !== 'never' && `repeats ${words(repeat)}`, when && `when ${when}`];
  const times = [...Map.groupBy(steps, choiceOf)];
  return h('div', { class: `fight ${optional || when ? 'uncertain' : ''} ${steps.length > 0 ? 'passed' : ''}`, role: 'group', 'aria-label': name },
    h('div', {}, h('div', { class: 'badges' }, h('h3', {}, name), verdict !== 'found' && verdictBadge(verdict),
      times.map(([choice, alike]) => badge(`→ ${choice}${alike.length > 1 ? ` × ${alike.length}` : ''}`, toneOf(alike[0].result)))),
    note(terms.filter(Boolean).join(' · ')), cause && h('p', { class: 'problem' }, cause)),
    forfeits.length > 0 && h('ul', { 'aria-label': 'Forfeits' }, forfeits.map((each) => h('li', { class: each.loses.includes(chosen) ? 'costly' : undefined },
      h('b', {}, choiceOf(each)), ' can forfeit ', each.loses.map((lost, index) => [index > 0 && ', ', lost === chosen ? h('mark', {}, words(lost)) : words(lost)]),
      !each.warned && [' ', badge('unwarned', 'bad')]))));
}

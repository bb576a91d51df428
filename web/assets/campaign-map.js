// A campaign as rows of fights, each below those that it waits for, and then its endings.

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

/** @param {CampaignFight[]} fights */
function inRows(fights) {
  const byName = new Map(fights.map((fight) => [fight.name, fight]));
  /** @type {Map<string, number>} */
  const depths = new Map();
  /** @type {(name: string) => number} */
  const depthOf = (name) => {
    if (!depths.has(name)) depths.set(name, Math.max(-1, ...byName.get(name)?.after.map(depthOf) ?? []) + 1);
    return depths.get(name) ?? 0;
  };
  return [...Map.groupBy(fights, ({ name }) => depthOf(name))].sort(([a], [b]) => a - b).map(([, row]) => row);
}

/** @typedef {{report: CampaignReport, chosen: string, choose: (ending: string) => unknown}} MapProps */

/**
 * The browser lays out the boxes, so that any name or width fits, and the lines are then drawn between them.
 * @extends {Component<MapProps>}
 */
export class CampaignMap extends Component {
  /** @type {import('./preact.js').RefObject<HTMLElement | null>} */
  #box = createRef();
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
    const nodes = new Map([...box?.querySelectorAll('[data-fight]') ?? []].map((node) => [node.getAttribute('data-fight'), /** @type {HTMLElement} */ (node)]));
    const { fights } = this.props.report;
    const awaited = new Set(fights.flatMap(({ after }) => after));
    // The game is over when the required fights are, so the last of those lead to the endings.
    const links = fights.flatMap(({ name, after, optional }) => [...after.map((earlier) => [earlier, name]), ...(optional || awaited.has(name) ? [] : [[name, '']])]);
    box?.querySelector('path')?.setAttribute('d', links.map((names) => {
      const [from, to] = names.map((name) => nodes.get(name));
      if (!from || !to) return '';
      const [x1, y1, x2, y2] = [from.offsetLeft + from.offsetWidth / 2, from.offsetTop + from.offsetHeight, to.offsetLeft + to.offsetWidth / 2, to.offsetTop];
      return `M${x1} ${y1}V${y2 - 32}C${x1} ${y2 - 12} ${x2} ${y2 - 28} ${x2} ${y2 - 8}V${y2}m-4-6 4 6 4-6`;
    }).join(''));
  }

  render() {
    const { report: { fights, endings, forfeits }, chosen, choose } = this.props;
    const steps = Map.groupBy(endings.find(({ name }) => name === chosen)?.path ?? [], ({ fight }) => fight);
    const losses = Map.groupBy(forfeits, ({ fight }) => fight);
    return h('div', { class: 'game', ref: this.#box },
      h('svg', { 'aria-hidden': true }, h('path')),
      inRows(fights).map((row) => h('div', { class: 'row' }, row.map((fight) => fightBox(fight, steps.get(fight.name) ?? [], losses.get(fight.name) ?? [], chosen)))),
      h('div', { class: 'endings', role: 'group', 'aria-label': 'Endings', 'data-fight': '' }, h('h3', {}, 'Endings'), endings.map(({ name, verdict }) => (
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
  return h('div', { class: `fight ${optional || when ? 'uncertain' : ''} ${steps.length > 0 ? 'passed' : ''}`, role: 'group', 'aria-label': name, 'data-fight': name },
    h('div', { class: 'badges' }, h('h3', {}, name), verdict !== 'found' && verdictBadge(verdict),
      times.map(([choice, alike]) => badge(`→ ${choice}${alike.length > 1 ? ` × ${alike.length}` : ''}`, toneOf(alike[0].result)))),
    note(terms.filter(Boolean).join(' · ')), cause && h('p', { class: 'problem' }, cause),
    forfeits.length > 0 && h('ul', { 'aria-label': 'Forfeits' }, forfeits.map((each) => h('li', { class: each.loses.includes(chosen) ? 'costly' : undefined },
      h('b', {}, choiceOf(each)), ' forfeits ', each.loses.map((lost, index) => [index > 0 && ', ', lost === chosen ? h('mark', {}, words(lost)) : words(lost)]),
      !each.warned && [' ', badge('unwarned', 'bad')]))));
}

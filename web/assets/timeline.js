import { resultTones, toneOf } from './cue.js';
import { SteadyList, h } from './dom.js';
import { about, roundStep, toMillisecond, words } from './format.js';
import { rulesOf, stateOf } from './group.js';
import { Marker } from './marker.js';
import { labelOf } from './moves.js';
import { Component, createRef } from './preact.js';
import { progressAt } from './run.js';
import { doingsOf } from './triggers.js';
import { lineOf } from './variables.js';

/** @import { Attributes, Child } from './dom.js' */
/** @import { Hands } from './marker.js' */
/** @import { Run } from './run.js' */
/** @import { Entry } from './script.js' */
/** @import { AdvanceReply, PacifistRules } from './wire.js' */

/** @typedef {{label: string, from: number, to: number, tone?: string, detail?: string}} Stretch */
/** @typedef {{row: number, shift: number, hasLabel: boolean}} Placement `shift` moves a label left, in pixels, to keep it on the strip */

const maxRows = 5;
/** In pixels: a generous letter, a label's margins, and what is left of a thing with no label. */
const [letter, margins, sliver] = [7.2, 12, 14];

/**
 * Puts each stretch in the first row that has room for its label. In a crowd it goes without, and keeps its tooltip.
 * @param {Stretch[]} stretches in order of time
 * @param {number} length in seconds
 * @param {number} width in pixels
 * @returns {Placement[]}
 */
function arrange(stretches, length, width) {
  const ends = Array(maxRows).fill(-Infinity);
  return stretches.map(({ label, from, to }) => {
    const [start, end] = [from, Math.min(to, length)].map((time) => (time / length) * width);
    const needs = Math.min(width, label.length * letter + margins);
    const shift = Math.max(0, start + needs - width);
    const free = ends.findIndex((last) => last <= start - shift + 0.5);
    const row = free < 0 ? ends.indexOf(Math.min(...ends)) : free;
    ends[row] = Math.max(ends[row], end, free < 0 ? start + sliver : start - shift + needs);
    return { row, shift: free < 0 ? 0 : shift, hasLabel: free >= 0 };
  });
}

/** @typedef {{run: Run, rules: PacifistRules, calls: number, entries: Entry[], length: number, hands: Hands}} LanesProps */

/**
 * It is drawn only when the run, the events or its width change, and not as the playhead moves.
 * @extends {Component<LanesProps>}
 */
export class Lanes extends Component {
  #width = 600;
  /** @type {import('./preact.js').RefObject<HTMLElement | null>} */
  #ruler = createRef();
  #observer = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === this.#width || contentRect.width === 0) return;
    this.#width = contentRect.width;
    this.forceUpdate();
  });

  componentDidMount() {
    if (this.#ruler.current) this.#observer.observe(this.#ruler.current);
  }

  componentWillUnmount() {
    this.#observer.disconnect();
  }

  /** @param {LanesProps} next */
  shouldComponentUpdate(next) {
    return /** @type {const} */ (['run', 'calls', 'entries', 'length']).some((name) => next[name] !== this.props[name]);
  }

  render() {
    const { run, length } = this.props;
    const step = Math.max(run.unit.step, roundStep(length, Math.min(8, this.#width / 45)));
    const ticks = Array.from({ length: Math.ceil(length / step) }, (_, i) => toMillisecond(i * step));
    const { players, foes } = run.last.state;
    const milestones = run.signals.filter(({ type }) => type === 'milestone').map(({ at, name, foe }) => h('span', {
      class: 'milestone', style: { '--at': at / length, '--height': progressAt(run.at(at), at) }, title: `${about(foe, words(name))}: ${run.unit.label(at)}`,
    }));
    return h('div', { class: 'lanes', style: { '--tick': step / length } },
      lane('', 'ruler', strip({ ref: this.#ruler }, ticks.map((tick) => h('span', { style: { '--at': tick / length } }, run.unit.tick(tick))))),
      run.unit.isTurns && lane('Turn', '', this.#turns()),
      (foes.length > 0 ? foes.map(({ name }) => name) : ['']).map((foe) => [this.#foeLane(foe), this.#variableLanes(foe), this.#triggerLane(foe)]),
      players.map(({ name }, seat) => lane(name, 'events', this.#markers((actor) => actor === name || (seat === 0 && !players.some((each) => each.name === actor))))),
      lane('Progress', 'curve', strip({}, this.#curve(progressAt), milestones)),
      lane('Offer', '', this.#spans(run.offers().map((offer) => ({ ...offer, label: 'offer window', tone: 'offer' })))),
      lane('Status', '', this.#statuses('')));
  }

  /** @param {string} foe empty for a boss */
  #foeLane(foe) {
    const attacks = this.props.run.attacks().filter((attack) => attack.foe === foe).map((attack) => ({ ...attack, label: words(attack.name), tone: 'bad' }));
    const health = (/** @type {AdvanceReply} */ { state }) => {
      const own = stateOf(state, foe);
      return own.boss_health / own.start_health;
    };
    return lane(foe || 'Boss', 'foe',
      strip({ class: 'strip health', title: about(foe, 'health') }, this.#curve(health)), attacks.length > 0 && this.#spans(attacks), foe && this.#statuses(foe));
  }

  /** The turns that were played, and the one that is not over. With too many to number, those that were played are one. */
  #turns() {
    const { now, result } = this.props.run.last.state;
    const each = letter * String(now).length + margins <= this.#width / this.props.length;
    const played = each ? Array.from({ length: now }, (_, turn) => ({ label: String(turn), from: turn, to: turn + 1 })) : [{ label: `${now} played`, from: 0, to: now }];
    return this.#spans([...played, { label: String(now), from: now, to: now + 1, tone: 'info', detail: result ? 'the last' : 'not ended' }]);
  }

  /** @param {string} foe */
  #variableLanes(foe) {
    const { run: { replies, last: { state } }, rules, length } = this.props;
    const { variables = [] } = stateOf(state, foe);
    return variables.map(({ name }) => {
      const line = lineOf(replies, foe, name, rulesOf(rules, foe), length);
      const values = line.map(({ value }) => value);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      const points = line.map(({ at, value }) => `${at / length},${high > low ? (high - value) / (high - low) : 0.5}`).join(' ');
      return lane(about(foe, name), 'variable', strip({ 'data-range': high > low ? `${low} to ${high}` : low }, drawing(h('polyline', { points }))));
    });
  }

  /** @param {string} foe */
  #triggerLane(foe) {
    const doings = doingsOf(this.props.run, foe, rulesOf(this.props.rules, foe));
    return doings.length > 0 && lane(about(foe, 'triggers'), '', this.#spans(doings.map((doing) => ({ ...doing, from: doing.at, to: doing.at }))));
  }

  /** @param {string} foe */
  #statuses(foe) {
    const stretches = this.props.run.statuses(foe).map(({ status, at }, index, all) => (
      { label: status, from: at, to: all[index + 1]?.at ?? Infinity, tone: toneOf(status) }));
    // Of those that are left at once, only a setback is worth the room. The table of statuses has them all.
    return this.#spans(stretches.filter(({ label, from, to }) => to > from || /reset|failed/.test(label) || label in resultTones));
  }

  /** @param {Stretch[]} all */
  #spans(all) {
    const { run: { unit }, length } = this.props;
    const stretches = all.filter(({ from }) => from <= length);
    const placements = arrange(stretches, length, this.#width);
    return strip({ style: rowsOf(placements) }, stretches.map(({ label, from, to, tone = '', detail }, i) => h('span', {
      class: `span ${tone}`, style: { '--at': from / length, '--to': Math.min(to, length) / length, '--row': placements[i].row, '--shift': placements[i].shift, '--room': this.#width },
      title: `${label}: ${unit.label(from)}${to > from && to < Infinity ? ` to ${unit.label(to)}` : ''}${detail ? ` (${detail})` : ''}`,
    }, placements[i].hasLabel && h('span', {}, label))));
  }

  /** @param {(actor: string) => boolean} isOwn */
  #markers(isOwn) {
    const { run, entries, length, hands } = this.props;
    const own = entries.filter(({ event }) => isOwn(event.actor ?? '') && event.at <= length);
    const placements = arrange(own.map(({ event }) => ({ label: labelOf(event), from: event.at, to: event.at })), length, this.#width);
    const items = own.map((entry, i) => h(Marker, { key: entry.key, entry, length, hands, placement: placements[i], isRejected: run.rejections.has(entry.key) }));
    return h(SteadyList, { tag: 'div', class: 'strip', style: rowsOf(placements), items });
  }

  /** @param {(reply: AdvanceReply, time: number) => number} share */
  #curve(share) {
    const { run: { replies }, length } = this.props;
    const points = replies.flatMap((reply, index) => [reply.state.now, replies[index + 1]?.state.now ?? length].map((time) => `${time / length},${1 - share(reply, time)}`));
    return drawing(h('polygon', { points: ['0,1', ...points, '1,1'].join(' ') }), h('polyline', { points: points.join(' ') }));
  }
}

/** @param {Child[]} shapes within a square of side 1, which is stretched over the strip */
function drawing(...shapes) {
  return h('svg', { viewBox: '0 0 1 1', preserveAspectRatio: 'none', 'aria-hidden': true }, ...shapes);
}

/** @param {Placement[]} placements */
function rowsOf(placements) {
  return { '--rows': placements.reduce((rows, { row }) => Math.max(rows, row + 1), 1) };
}

/**
 * @param {string} name
 * @param {string} kind
 * @param {Child[]} strips
 */
function lane(name, kind, ...strips) {
  return h('div', { class: `lane ${kind}`, role: name ? 'group' : undefined, 'aria-label': name ? `Lane of ${name}` : undefined },
    h('span', { class: 'name' }, words(name)), h('div', {}, ...strips));
}

/**
 * @param {Attributes} attributes
 * @param {Child[]} content
 */
function strip(attributes, ...content) {
  return h('div', { class: 'strip', ...attributes }, ...content);
}

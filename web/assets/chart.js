// A line plot of estimates, with their intervals as bands.

import { h } from './dom.js';
import { roundStep } from './format.js';
import { Component, createRef } from './preact.js';

/** @import { Estimate } from './wire.js' */

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {number} look which of the five colours, dashes and shapes it has
 * @property {{x: number, estimate?: Estimate}[]} points in order; one with no estimate breaks the line
 */

/**
 * @typedef {object} ChartProps
 * @property {string} label for those who cannot see it
 * @property {Series[]} series
 * @property {{title: string, names?: string[]}} across with names, an x is the index of one
 * @property {{title: string, format: (value: number) => string, top?: number}} up
 * @property {{x: number, label: string, kind: string, low?: number, high?: number}[]} [marks] upright lines, each with any interval
 * @property {{x: number, y: number, look: number}[]} [rings]
 * @property {boolean} [isShort]
 */

const shapes = ['M0-3.5a3.5 3.5 0 1 0 .01 0z', 'M-3.2-3.2h6.4v6.4h-6.4z', 'M0-4.5 4.2 3.2h-8.4z', 'M0-4.6 4.6 0 0 4.6-4.6 0z', 'M0 4.5 4.2-3.2h-8.4z'];
const margin = { left: 58, right: 16, top: 10, bottom: 24 };
/** In pixels: a line of text, and a generous letter. */
const [lineHeight, letterWidth] = [16, 7.5];

/**
 * Drops the noise of binary fractions.
 * @param {number} n
 */
export const tidy = (n) => Number(n.toPrecision(12));

/**
 * @param {Estimate} estimate
 * @param {(value: number) => string} format
 */
export function spell({ mean, low, high }, format) {
  return `${format(mean)} (${format(low)} to ${format(high)})`;
}

/** @param {ChartProps} props */
export function chart(props) {
  return h('figure', { class: `plot ${props.isShort ? 'short' : ''}` },
    h('figcaption', {}, props.series.map(({ name, look }) => h('span', {}, swatch(look), name))),
    h(Drawing, props), h('p', {}, props.across.title));
}

/** @param {number} look */
function swatch(look) {
  return h('svg', { class: `series look-${look}`, viewBox: '-18 -6 36 12', 'aria-hidden': true }, h('polyline', { points: '-18,0 18,0' }), h('path', { d: shapes[look] }));
}

/**
 * It is drawn at the size that it is given, and not scaled to it, so that its text is as large on a phone.
 * @extends {Component<ChartProps>}
 */
class Drawing extends Component {
  state = { width: 0, height: 0 };
  /** @type {import('./preact.js').RefObject<SVGSVGElement | null>} */
  #svg = createRef();
  #observer = new ResizeObserver(() => this.#measure());

  componentDidMount() {
    if (this.#svg.current) this.#observer.observe(this.#svg.current);
    this.#measure();
  }

  componentWillUnmount() {
    this.#observer.disconnect();
  }

  #measure() {
    const { width = 0, height = 0 } = this.#svg.current?.getBoundingClientRect() ?? {};
    this.setState({ width, height });
  }

  render() {
    const { width, height } = this.state;
    return h('svg', { ref: this.#svg, role: 'img', 'aria-label': `${this.props.label}. The figures are in the table below.` },
      width > margin.left + margin.right && contents(this.props, width, height));
  }
}

/**
 * Round values that take in a span.
 * @param {number} low
 * @param {number} high
 * @param {number} step
 */
function ticksOver(low, high, step) {
  const first = Math.floor(tidy(low / step));
  return Array.from({ length: Math.max(1, Math.ceil(tidy(high / step)) - first) + 1 }, (_, i) => tidy((first + i) * step));
}

/**
 * @param {ChartProps} props
 * @param {number} width
 */
function ticksAcross({ series, across: { names } }, width) {
  if (names) return names.map((_, i) => i);
  const xs = series.flatMap(({ points }) => points.map(({ x }) => x));
  const [low, high] = [Math.min(...xs), Math.max(...xs)];
  const room = Math.max(40, (String(Math.round(Math.max(-low, high))).length + 3) * letterWidth);
  const step = roundStep(high - low || 1, Math.min(12, Math.max(2, width / room)));
  return ticksOver(low, high, xs.every(Number.isInteger) ? Math.max(1, step) : step);
}

/**
 * @param {ChartProps} props
 * @param {number} width
 * @param {number} height
 */
function contents(props, width, height) {
  const { series, across: { names }, up, rings = [] } = props;
  const [left, right, bottom] = [margin.left, width - margin.right, height - margin.bottom];
  const ticks = ticksAcross(props, right - left);
  const [first, last] = names ? [-0.5, names.length - 0.5] : [ticks[0], ticks[ticks.length - 1]];
  const isShown = (/** @type {{x: number}} */ { x }) => x >= first && x <= last;
  const marks = (props.marks ?? []).filter(isShown);
  const top = margin.top + marks.length * lineHeight;
  const highest = up.top ?? Math.max(0.01, ...series.flatMap(({ points }) => points.map(({ estimate }) => estimate?.high ?? 0)));
  const levels = ticksOver(0, highest, roundStep(highest, bottom - top > 120 ? 5 : 2));

  const x = (/** @type {number} */ value) => left + ((value - first) / (last - first)) * (right - left);
  const y = (/** @type {number} */ value) => bottom - (Math.max(0, value) / levels[levels.length - 1]) * (bottom - top);
  /** @type {(at: number, text: string) => number} the middle of a text that must stay in the picture */
  const within = (at, { length }) => Math.min(Math.max(at, (length * letterWidth) / 2), width - (length * letterWidth) / 2);

  return [
    levels.map((level) => [
      h('line', { x1: left, x2: right, y1: y(level), y2: y(level) }),
      h('text', { x: left - 8, y: y(level) + 4, 'text-anchor': 'end' }, up.format(level))]),
    ticks.map((tick) => {
      const text = names?.[tick] ?? String(tick);
      return [h('line', { x1: x(tick), x2: x(tick), y1: bottom, y2: bottom + 5 }), h('text', { x: within(x(tick), text), y: bottom + 19, 'text-anchor': 'middle' }, text)];
    }),
    h('text', { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)`, 'text-anchor': 'middle' }, up.title),
    marks.map(({ x: at, label, kind, low = at, high = at }, i) => h('g', { class: `mark ${kind}` },
      h('rect', { x: x(low), width: x(high) - x(low), y: top, height: bottom - top }),
      h('line', { x1: x(at), x2: x(at), y1: top - 6, y2: bottom }),
      h('text', { x: within(x(at), label), y: top - 10 - i * lineHeight, 'text-anchor': 'middle' }, label))),
    series.map(({ name, look, points }) => h('g', { class: `series look-${look}` }, stretchesOf(points).map((stretch) => {
      const along = (/** @type {keyof Estimate} */ edge) => stretch.map((point) => `${x(point.x)},${y(point.estimate[edge])}`);
      return [
        h('polygon', { points: [...along('high'), ...along('low').reverse()].join(' ') }),
        h('polyline', { points: along('mean').join(' ') }),
        stretch.map((point) => h('path', { d: shapes[look], transform: `translate(${x(point.x)} ${y(point.estimate.mean)})` },
          h('title', {}, `${name}, at ${names?.[point.x] ?? point.x}: ${spell(point.estimate, up.format)}`))),
      ];
    }))),
    rings.filter(isShown).map((ring) => h('circle', { class: `look-${ring.look}`, cx: x(ring.x), cy: y(ring.y), r: 8 })),
  ];
}

/**
 * The unbroken parts of a line.
 * @param {Series['points']} points
 */
function stretchesOf(points) {
  /** @type {{x: number, estimate: Estimate}[][]} */
  const stretches = [[]];
  for (const { x, estimate } of points) {
    if (estimate) stretches[stretches.length - 1].push({ x, estimate });
    else stretches.push([]);
  }
  return stretches.filter(({ length }) => length > 0);
}

import { h, svg } from './dom.js';
import { count, percent, roundStep, toMillisecond } from './format.js';
import { note, row, table } from './widgets.js';

/** @import { Comparison, Estimate } from './wire.js' */

export const measures = {
  downed: 'Downed alive', dead: 'Dead', maimed: 'Lost a part', unfinished: 'Unfinished', strikes: 'Strikes taken',
};

const box = { width: 560, height: 250, left: 54, right: 12, top: 12, bottom: 40 };

/**
 * Plots one measure of a comparison by melee skill, with a table of the same figures.
 * @param {Comparison} comparison
 * @param {keyof typeof measures} measure
 */
export function plot({ rules, against, fights, sweep }, measure) {
  const points = sweep?.points ?? [];
  const melees = points.map(({ value }) => Number(value));
  const series = [
    { name: `${against} (baseline)`, kind: 'baseline', estimates: points.map((point) => point.against_result[measure]) },
    { name: `${rules} (the editor)`, kind: 'draft', estimates: points.map((point) => point.result[measure]) },
  ];
  const format = measure === 'strikes' ? (/** @type {number} */ n) => String(Number(n.toFixed(2))) : percent;
  const highest = Math.max(0.01, ...series.flatMap(({ estimates }) => estimates.map(({ high }) => high)));
  const step = roundStep(highest, 5);
  const levels = Array.from({ length: Math.ceil(toMillisecond(highest / step)) + 1 }, (_, i) => i * step);

  const x = (/** @type {number} */ melee) => box.left + (melee / Math.max(...melees)) * (box.width - box.left - box.right);
  const y = (/** @type {number} */ value) => box.height - box.bottom - (value / Math.max(...levels)) * (box.height - box.top - box.bottom);
  /** @type {(estimates: Estimate[], edge: keyof Estimate) => string[]} */
  const along = (estimates, edge) => estimates.map((estimate, i) => `${x(melees[i])},${y(estimate[edge])}`);
  /** @type {(estimate: Estimate) => string} */
  const spell = ({ mean, low, high }) => `${format(mean)} (${format(low)} to ${format(high)})`;

  return [
    h('figure', { class: 'plot' },
      h('figcaption', {}, series.map(({ name, kind }) => h('span', { class: kind }, name))),
      svg('svg', { viewBox: `0 0 ${box.width} ${box.height}`, role: 'img', 'aria-label': `${measures[measure]} by melee skill. The figures are in the table below.` },
        levels.flatMap((level) => [
          svg('line', { x1: box.left, x2: box.width - box.right, y1: y(level), y2: y(level) }),
          svg('text', { x: box.left - 8, y: y(level) + 4, 'text-anchor': 'end' }, format(level))]),
        melees.map((melee) => svg('text', { x: x(melee), y: box.height - box.bottom + 17, 'text-anchor': 'middle' }, melee)),
        svg('text', { x: (box.width + box.left) / 2, y: box.height - 4, 'text-anchor': 'middle' }, 'Melee skill'),
        series.map(({ name, kind, estimates }) => svg('g', { class: kind },
          svg('polygon', { points: [...along(estimates, 'high'), ...along(estimates, 'low').reverse()].join(' ') }),
          svg('polyline', { points: along(estimates, 'mean').join(' ') }),
          estimates.map((estimate, i) => svg('circle', { cx: x(melees[i]), cy: y(estimate.mean), r: 3 },
            svg('title', {}, `${name}, melee ${melees[i]}: ${spell(estimate)}`))))))),
    note(`${count(fights, 'fight')} a point, on the same dice. Bands are 95% intervals.`),
    h('details', {}, h('summary', {}, 'Figures'), table(measures[measure], ['Melee', 'Baseline', 'The editor', 'Difference'],
      points.map((point, i) => row([melees[i], spell(point.against_result[measure]), spell(point.result[measure]), spell(point.difference[measure])])))),
  ];
}

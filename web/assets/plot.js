import { h } from './dom.js';
import { count, percent, roundStep, toMillisecond } from './format.js';
import { note, row, table } from './widgets.js';

/** @import { Estimate, Sweep } from './wire.js' */

export const brawlMeasures = { lost: 'Fights lost', attackers_dead: 'Attacker killed', seconds: 'Seconds taken' };

/** @type {Record<string, string>} */
export const measures = {
  downed: 'Downed alive', dead: 'Dead', maimed: 'Lost a part', unfinished: 'Unfinished', strikes: 'Strikes taken', ...brawlMeasures,
};

const box = { width: 560, height: 250, left: 72, right: 12, top: 12, bottom: 40 };

/**
 * Plots one measure of a simulation or a comparison by melee skill, with a table of the same figures.
 * @param {Sweep} reply
 * @param {string} measure
 */
export function plot({ rules, against, fights, sweep }, measure) {
  const points = sweep?.points ?? [];
  const melees = points.map(({ value }) => Number(value));
  const columns = against ? { Baseline: 'against_result', 'The editor': 'result', Difference: 'difference' } : { 'The editor': '' };
  /** @type {(side: string) => Estimate[]} */
  const estimatesOf = (side) => points.map((point) => (side ? point[side] : point)[measure]);
  if (!estimatesOf(against ? 'result' : '')[0]) return note(`"${measures[measure]}" needs a target that hits back.`);
  const series = [
    ...(against ? [{ name: `${against} (baseline)`, kind: 'baseline', estimates: estimatesOf('against_result') }] : []),
    { name: `${rules} (the editor)`, kind: 'draft', estimates: estimatesOf(against ? 'result' : '') },
  ];
  const isShare = measure !== 'strikes' && measure !== 'seconds';
  const format = isShare ? percent : (/** @type {number} */ n) => String(Number(n.toFixed(2)));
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
      h('svg', { viewBox: `0 0 ${box.width} ${box.height}`, role: 'img', 'aria-label': `${measures[measure]} by melee skill. The figures are in the table below.` },
        levels.flatMap((level) => [
          h('line', { x1: box.left, x2: box.width - box.right, y1: y(level), y2: y(level) }),
          h('text', { x: box.left - 8, y: y(level) + 4, 'text-anchor': 'end' }, format(level))]),
        melees.map((melee) => h('text', { x: x(melee), y: box.height - box.bottom + 17, 'text-anchor': 'middle' }, melee)),
        h('text', { x: (box.width + box.left) / 2, y: box.height - 4, 'text-anchor': 'middle' }, 'Attacker\'s melee skill'),
        h('text', { transform: `translate(14 ${(box.height - box.bottom + box.top) / 2}) rotate(-90)`, 'text-anchor': 'middle' }, measures[measure]),
        series.map(({ name, kind, estimates }) => h('g', { class: kind },
          h('polygon', { points: [...along(estimates, 'high'), ...along(estimates, 'low').reverse()].join(' ') }),
          h('polyline', { points: along(estimates, 'mean').join(' ') }),
          estimates.map((estimate, i) => h('circle', { cx: x(melees[i]), cy: y(estimate.mean), r: 3 },
            h('title', {}, `${name}, melee ${melees[i]}: ${spell(estimate)}`))))))),
    note(`${count(fights, 'fight')} a point, on the same dice. Bands are 95% intervals.`, !against && ' The draft stands alone, for want of a version under Against that has these fighters.'),
    h('details', {}, h('summary', {}, 'Figures'), table(measures[measure], ['Melee', ...Object.keys(columns)],
      melees.map((melee, i) => row([melee, ...Object.values(columns).map((side) => spell(estimatesOf(side)[i]))])))),
  ];
}

import { chart, spell } from './chart.js';
import { h } from './dom.js';
import { count, percent, rounded } from './format.js';
import { note, row, table } from './widgets.js';

/** @import { Estimate, Sweep } from './wire.js' */

export const brawlMeasures = { lost: 'Fights lost', attackers_dead: 'Attacker killed', seconds: 'Seconds taken' };

/** @type {Record<string, string>} */
export const measures = {
  downed: 'Downed alive', dead: 'Dead', maimed: 'Lost a part', unfinished: 'Unfinished', strikes: 'Strikes taken', ...brawlMeasures,
};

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
  const pointsOf = (/** @type {string} */ side) => estimatesOf(side).map((estimate, i) => ({ x: melees[i], estimate }));
  const series = [
    ...(against ? [{ name: `${against} (baseline)`, look: 1, points: pointsOf('against_result') }] : []),
    { name: `${rules} (the editor)`, look: 0, points: pointsOf(against ? 'result' : '') },
  ];
  const isShare = measure !== 'strikes' && measure !== 'seconds';
  const format = isShare ? percent : rounded;

  return [
    chart({ label: `${measures[measure]} by melee skill`, series, across: { title: 'Attacker\'s melee skill' }, up: { title: measures[measure], format } }),
    note(`${count(fights, 'fight')} a point, on the same dice. Bands are 95% intervals.`, !against && ' The draft stands alone, for want of a version under Against that has these fighters.'),
    h('details', {}, h('summary', {}, 'Figures'), table(measures[measure], ['Melee', ...Object.keys(columns)],
      melees.map((melee, i) => row([melee, ...Object.values(columns).map((side) => spell(estimatesOf(side)[i], format))])))),
  ];
}

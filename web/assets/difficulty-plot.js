import { chart, spell } from './chart.js';
import { h } from './dom.js';
import { count, fold, percent, rounded, words } from './format.js';
import { note, row, table, warning } from './widgets.js';

/** @import { Parameter } from './difficulty-parameters.js' */
/** @import { Curves, Line, Outcome, Solution } from './difficulty-study.js' */

/**
 * Who succeeds at each value. Where that never changes, it adds how long they take.
 * @param {Curves} curves
 * @param {Solution} [solution]
 */
export function difficultyPlot({ parameter, lines }, solution) {
  if (lines.length === 0) return note('Choose a player under Setup.');
  const { rules, fights, seed, clock, goal, max_attempts: attempts } = lines[0].reply;
  const values = [...new Set(lines.flatMap(({ reply }) => reply.sweep.points.map(({ value }) => value)))];
  const names = values.every((value) => typeof value === 'number') ? undefined : values.map(String);
  const xOf = (/** @type {unknown} */ value) => (names ? names.indexOf(String(value)) : Number(value));
  const across = { title: parameter.unit && !parameter.name.endsWith(parameter.unit) ? `${parameter.name} (${parameter.unit})` : parameter.name, names };
  const present = parameter.value === undefined || names ? [] : [{ x: parameter.value, label: `Now ${parameter.value}`, kind: 'present' }];
  const solved = solution ? [{ ...solution.solved, x: solution.solved.value, label: `${percent(solution.solved.equals)} at ${solution.solved.value}`, kind: 'solved' }] : [];
  const rings = lines.flatMap((line) => {
    const x = traitOf(line, parameter);
    return x === undefined || !line.reply.reached ? [] : [{ x, y: line.reply.reached.mean, look: line.look }];
  });
  /** @type {(measure: 'reached' | 'seconds') => import('./chart.js').Series[]} */
  const seriesOf = (measure) => lines.map(({ name, look, reply }) => ({ name, look, points: reply.sweep.points.map((point) => ({ x: xOf(point.value), estimate: point[measure] })) }));

  /** @type {(label: string, cell: (outcome?: Outcome) => string) => import('./dom.js').Child} */
  const figures = (label, cell) => table(label, [parameter.name, ...lines.map(({ name }) => name)], [
    row([present[0]?.label ?? 'Now', ...lines.map(({ reply }) => cell(reply))], { class: 'present' }),
    ...values.map((value) => row([String(value), ...lines.map(({ reply }) => cell(reply.sweep.points.find((point) => point.value === value)))]))]);

  const points = lines.flatMap(({ reply }) => reply.sweep.points);
  const moves = (/** @type {'reached' | 'seconds'} */ measure) => lines.some(({ reply }) => new Set(reply.sweep.points.flatMap((point) => point[measure]?.mean ?? [])).size > 1);
  const isFlat = values.length > 1 && points.some(({ seconds }) => seconds) && !moves('reached');
  const blocked = points.filter((point) => point.no_way);
  const time = clock === 'turns' ? 'Turns taken' : 'Seconds taken';
  return [
    chart({
      label: `Share who succeed by ${parameter.name}`, series: seriesOf('reached'), across, up: { title: 'Succeed', format: percent, top: 1 },
      marks: [...present, ...solved], rings, isShort: isFlat,
    }),
    isFlat && [
      note(moves('seconds') ? 'Over this range, the parameter changes how long it takes, and not who succeeds.'
        : 'Over this range, the parameter changes neither who succeeds nor how long it takes. Try another, or another goal.'),
      chart({ label: `${time} by ${parameter.name}`, series: seriesOf('seconds'), across, up: { title: time, format: rounded }, marks: present }),
    ],
    blocked.length > 0 && warning(`No way at ${[...new Set(blocked.map(({ value }) => value))].join(', ')}. At ${blocked[0].value}: ${blocked[0].no_way}`),
    note(`${rules}, played for "${words(goal)}" with ${count(attempts, 'attempt')}. ${count(fights, 'fight')} a point, on the dice of seed "${seed}". Bands are 95% intervals.`,
      rings.length > 0 && ' A ring marks each player\'s own value.', overlaps(lines).map((same) => ` The shares of ${new Intl.ListFormat('en-GB').format(same)} are the same.`)),
    h('details', {}, h('summary', {}, 'Figures'),
      figures('Share who succeed', (outcome) => (outcome?.reached ? spell(outcome.reached, percent) : outcome ? 'No way' : '')),
      isFlat && [h('h3', {}, time), figures(time, (outcome) => (outcome?.seconds ? spell(outcome.seconds, rounded) : ''))]),
  ];
}

/**
 * A player's own value, if the parameter is a trait.
 * @param {Line} line
 * @param {Parameter} parameter
 */
function traitOf({ reply: { player } }, { name }) {
  const value = fold(name).split('.').reduce((/** @type {any} */ at, step) => at?.[step], { player });
  return typeof value === 'number' ? value : undefined;
}

/**
 * The names of the players whose lines hide one another.
 * @param {Line[]} lines
 */
function overlaps(lines) {
  const shapes = lines.map(({ reply }) => String(reply.sweep.points.map(({ reached }) => reached?.mean)));
  return [...new Set(shapes)].map((shape) => lines.filter((_, i) => shapes[i] === shape).map(({ name }) => name)).filter(({ length }) => length > 1);
}

import { toneOf } from './cue.js';
import { h } from './dom.js';
import { about, count, percent, rounded, words } from './format.js';
import { badge, bar, note, row, table } from './widgets.js';

/** @import { Curves, Step } from './difficulty-study.js' */

const keyOf = (/** @type {Step} */ { foe, status, cause }) => JSON.stringify([foe, status, cause]);

/**
 * @param {Step} step
 * @param {Step[]} steps
 */
function timesOf(step, steps) {
  return steps.find(({ foe, status, cause }) => foe === step.foe && status === step.status && cause === step.cause)?.count ?? 0;
}

/**
 * Real play leaves no count of fights, but each begins with one such step.
 * @param {Step[]} steps
 */
function startsIn(steps) {
  return steps.reduce((sum, step) => sum + (step.cause === 'start' && !step.foe ? step.count : 0), 0);
}

/** The results that a failure's cause gives away. A count does not say which one a group has settled on. */
const results = new Map([['killed', 'defeated'], ['escaped', 'escaped'], ['lost', 'lost'], ['settled', 'not all spared']]);

const standingOf = (/** @type {Step} */ { status, cause }) => (status === 'failed' && results.get(cause)) || status;

/**
 * How often each status was entered under the rules as they stand, by real players and by simulated ones.
 * @param {Curves} curves
 * @param {Step[] | undefined} real
 * @param {string[]} statuses along the route
 */
export function stepsTable({ lines }, real, statuses) {
  const columns = [
    ...(real?.length ? [{ name: 'Real players', steps: real, fights: startsIn(real) }] : []),
    ...lines.map(({ name, reply }) => ({ name, steps: reply.steps ?? [], fights: reply.steps ? reply.fights : 0 })),
  ];
  const total = (/** @type {Step} */ step) => columns.reduce((sum, column) => sum + timesOf(step, column.steps), 0);
  const steps = [...new Map(columns.flatMap((column) => column.steps.map((step) => [keyOf(step), step]))).values()]
    .sort((a, b) => (a.foe ?? '').localeCompare(b.foe ?? '') || statuses.indexOf(a.status) - statuses.indexOf(b.status) || total(b) - total(a));
  if (steps.length === 0) return note(lines[0]?.reply.no_way ?? 'There are no steps to show.');

  const rows = steps.map((step) => row([
    [badge(about(step.foe, standingOf(step)), toneOf(standingOf(step))), ' ', h('small', {}, words(step.cause))],
    ...columns.map(({ steps: own, fights }) => {
      const times = timesOf(step, own);
      if (times === 0) return h('small', {}, 0);
      return [times.toLocaleString('en'), fights > 0 && [' ', h('small', {}, `(${shareOf(times, fights)})`), bar(times / fights, toneOf(standingOf(step)))]];
    }),
  ]));
  return [
    h('div', { class: 'step-counts' }, table('Counts of steps', ['Step', ...columns.map(({ name }) => name)], rows)),
    note('How often each status was entered under the rules as they stand, and that as a share of the fights begun. A fight can take a step more than once.'),
  ];
}

/**
 * @param {number} times
 * @param {number} fights
 */
function shareOf(times, fights) {
  return times > fights ? `${rounded(times / fights)} a fight` : percent(times / fights);
}

/**
 * Says what the real steps are, or how to get some.
 * @param {Curves} curves
 * @param {Step[] | undefined} real
 */
export function realNote({ lines, isDraft }, real) {
  const rules = lines[0]?.reply.rules ?? 'these rules';
  const route = [h('code', {}, '/v1/pacifist/advance'), ', with a ', h('code', {}, 'start.playthrough')];
  if (isDraft) return h('p', { class: 'callout info' }, 'A draft has no real players. Publish it in Rules, and have your game play it through ', route, '.');
  if (!real) return note('Real players\' steps are not known.');
  if (real.length > 0) return note(`Real players began ${count(startsIn(real), 'fight')} under ${rules}, with whatever assists and attempts they had.`);
  return h('p', { class: 'callout info' }, `Nobody has played ${rules} on this server. Steps are counted once your game plays it through `, route, '. Dry runs, and play in this workbench, do not count.');
}

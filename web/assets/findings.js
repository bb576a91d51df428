// What the server found in a rule document.

import { h } from './dom.js';
import { about, count, seconds, words } from './format.js';
import { dotted } from './trouble.js';
import { badge, button, note, row, table, warning } from './widgets.js';

/** @import { FieldError, Problem } from './api.js' */
/** @import { CheckReport, Diff, RuleDocument } from './wire.js' */

/** A list of this length may have been cut short by the server. */
const mostFailuresListed = 100;

/**
 * @param {Problem} problem
 * @param {(line: number) => void} goTo
 */
export function mistakes({ message, errors }, goTo) {
  return h('div', { class: 'problem' }, errors.length === 0 ? message : h('ul', {}, errors.map(({ line, pointer, message: text }) => h('li', {},
    line ? button(`Line ${line}`, () => goTo(line), { class: 'link' }) : '', ' ', h('code', {}, dotted(pointer)), ' ', text))));
}

/** @param {Diff | undefined} diff */
export function changes(diff) {
  if (!diff) return note('This is a new set. Choose a version to compare it with.');
  if (diff.changes.length === 0) return note(`No parameter differs from ${diff.from}.`);
  const spell = (/** @type {unknown} */ value) => (value === null ? 'none' : JSON.stringify(value).replace(/^(.{160}).{20,}/su, '$1…')); // a whole body would bury the rest
  return table('Changed parameters', ['Parameter', diff.from, 'The editor'], diff.changes.map(({ parameter, from, to }) => row([
    h('code', {}, parameter), h('del', {}, spell(from)), h('ins', {}, spell(to))])));
}

/**
 * @param {RuleDocument} whole
 * @param {FieldError[]} failures
 */
export function testResults({ tests = [] }, failures) {
  if (tests.length === 0) return warning('The document has no tests, so none has passed.');
  const byTest = Map.groupBy(failures, ({ pointer }) => pointer.split('/', 3).join('/'));
  return h('ul', { class: 'results' }, tests.map(({ name }, index) => {
    const own = byTest.get(`/tests/${index}`) ?? [];
    const clean = failures.length < mostFailuresListed ? badge('passed', 'good') : badge('unknown');
    const verdict = own.length > 0 ? badge('failed', 'bad') : clean;
    return h('li', {}, verdict, h('div', {}, name, own.map(({ message }) => note(message))));
  }));
}

const outcomes = /** @type {const} */ (['spared', 'defeated', 'escaped', 'lost', 'mixed', 'undecided']);

/** @param {CheckReport} report */
export function checkReport({ ok, search, witness, scenarios, endings, warnings }) {
  const total = (/** @type {CheckReport['scenarios'][0]} */ { results }, /** @type {(typeof outcomes)[number]} */ result) => (
    results.reduce((sum, placing) => sum + placing[result], 0));
  const isTimed = witness.some(({ at }) => at); // Under turns no event has a time.
  const route = witness.map(({ at, type, name }) => (isTimed ? `${seconds(at ?? 0)} ` : '') + (name ?? type)).join(', ');
  return [
    h('p', {}, badge(ok ? 'sound' : 'not sound', ok ? 'good' : 'bad'), ' ', search.message),
    witness.length > 0 && h('details', {}, h('summary', {}, `The route: ${count(witness.length, 'event')}`), note(route)),
    ...warnings.map(({ message }) => warning(message)),
    endings.length > 0 && table('Endings', ['Ending', 'Verdict'], endings.map((ending) => row([
      about(ending.foe, ending.name), [badge(ending.ok ? 'ok' : 'failed', ending.ok ? 'good' : 'bad'), note(ending.message)]]))),
    scenarios.length > 0 && table('Scenarios', ['Scenario', 'Verdict', 'Orderings', 'Spared', 'Defeated', 'Escaped', 'Lost', 'Mixed', 'Undecided'], scenarios.map((scenario) => row([
      words(scenario.name), scenario.ok ? badge('ok', 'good') : [badge('failed', 'bad'), note(scenario.problem)],
      scenario.orderings, ...outcomes.map((outcome) => total(scenario, outcome))]))),
  ];
}

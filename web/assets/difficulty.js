import { asCurl, send } from './api.js';
import { RuleChoice, nameOf } from './catalog.js';
import { spell } from './chart.js';
import { copy } from './dialog.js';
import { Parameters } from './difficulty-parameters.js';
import { difficultyPlot } from './difficulty-plot.js';
import { difficultyWork as work, labelsOf, parameterPicker, playersOf, setupFields } from './difficulty-setup.js';
import { realNote, stepsTable } from './difficulty-steps.js';
import { Study, solveCall } from './difficulty-study.js';
import { h } from './dom.js';
import { Form, field, optionsOf, select } from './form.js';
import { numeric, percent } from './format.js';
import { Query } from './query.js';
import { resolveRefs } from './schema.js';
import { trouble } from './trouble.js';
import { unitOf } from './units.js';
import { button, card, note, setupCard } from './widgets.js';

/** @import { Call } from './api.js' */
/** @import { Subject } from './catalog.js' */
/** @import { Parameter } from './difficulty-parameters.js' */
/** @import { Settings } from './difficulty-setup.js' */
/** @import { Curves, Line, Solution, Step } from './difficulty-study.js' */
/** @import { Schema } from './schema.js' */

/** What belongs to one parameter. */
const noRange = { from: '', to: '', values: '', solve: 'false' };

export class DifficultyView {
  #rules = new RuleChoice('pacifist');
  #study = new Study();
  #form = new Form(work, (changes) => this.#change(changes));
  /** @type {Query<null, Record<string, Schema>>} */
  #schemas = new Query(async () => resolveRefs(await send({ path: 'openapi.json' })).components.schemas);
  /** @type {Query<string, {rules: string, steps: Step[]}>} */
  #real = new Query((rules) => send({ path: 'v1/stats/steps', query: { rules } })).changeable();

  call() {
    return chosenOf(this.#study.curves.value)?.call ?? { path: 'v1/rules' };
  }

  pins() {
    return this.#rules.pins();
  }

  close() {
    this.#study.close();
  }

  draw() {
    const rules = this.#rules.follow(work.state);
    const schemas = this.#schemas.ask(null).value;
    const { loaded, names } = this.#rules;
    const section = loaded.value?.section;
    const { isTurns } = unitOf(section);
    const parameters = section && schemas && new Parameters(section, schemas, Number(work.state.attempts) || 1);
    const parameter = parameters?.find(work.state.parameter);
    const current = rules && parameter && this.#study.follow(planOf(rules, parameter, isTurns));
    if (rules?.subject.rules) this.#real.ask(rules.subject.rules);

    const line = chosenOf(current);
    const needless = line && work.state.solve === 'true' ? whyNoSolution(line, Number(work.state.target) / 100) : '';
    const solving = line && work.state.solve === 'true' && !needless ? solveCall(line, numeric(work.state.target)) : undefined;
    const solution = solving && this.#study.solution.ask(solving).current;
    const curves = this.#study.curves.value;
    const stale = curves && (loaded.isStale || this.#study.curves.isStale);
    const labels = labelsOf(parameter);
    const problem = trouble([loaded, this.#schemas, rules && this.#study.curves, rules?.subject.rules !== undefined && this.#real, names], labels);
    const picker = parameters && parameter && parameterPicker(this.#form, parameters, parameter);
    return [
      problem,
      h('div', { class: 'difficulty' },
        setupCard(work, this.#rules.picker(work.state.rules, (ref) => this.#change({ rules: ref, document: '' })),
          section && parameter && setupFields(this.#form, section, parameter, isTurns)),
        h('div', {},
          card('Who succeeds', { stale, aside: [stale && h('small', { class: 'spacer' }, this.#study.progress), picker] },
            curves ? difficultyPlot(curves, solution) : note(problem ? 'There is no plot to show.' : this.#study.progress || 'Reading the rules…')),
          card('Solve', { aside: button('Copy solve call', () => solving && copy('curl command', asCurl(solving)), { class: 'quiet', off: !solving }) },
            this.#solveForm(curves),
            h('p', { class: 'solution', role: 'status' }, line && solution ? answerOf(line, solution) : needless || (solving && !this.#study.solution.problem && 'Solving…')),
            solving && trouble([this.#study.solution], labels)),
          this.#steps(curves, stale))),
    ];
  }

  /** @param {Partial<Settings>} changes */
  #change(changes) {
    const isNewSet = changes.rules !== undefined && nameOf(changes.rules) !== nameOf(work.state.rules);
    work.set({ ...(isNewSet && { ...noRange, parameter: '', goal: '' }), ...(changes.parameter !== undefined && noRange), ...changes });
  }

  /** @param {Curves | undefined} curves */
  #solveForm(curves) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      work.set({ solve: 'true' });
    };
    return h('form', { onsubmit },
      field('Player', select(optionsOf(curves?.lines.map(({ name }) => name) ?? []), chosenOf(curves)?.name ?? '', (player) => work.set({ player }))),
      this.#form.number('Target (%)', 'target', { max: 100, step: 'any', required: true }),
      h('button', { class: 'primary' }, 'Solve'),
      note('Finds the value, within the plot\'s range, at which that share succeeds.'));
  }

  /**
   * @param {Curves | undefined} curves
   * @param {boolean | undefined} stale
   */
  #steps(curves, stale) {
    const counted = this.#real.value;
    // Either answer may be the older, and steps must not stand beside those of other rules.
    const real = curves && !curves.isDraft && counted?.rules === curves.lines[0]?.reply.rules ? counted?.steps : undefined;
    const statuses = /** @type {string[]} */ (this.#schemas.value?.EncounterStatus.enum ?? []);
    const recount = button('Count again', () => this.#real.renew(), { class: 'quiet', off: !curves || curves.isDraft });
    return card('Steps', { stale: stale || (real && this.#real.isStale), aside: recount },
      curves?.lines.length ? [stepsTable(curves, real, statuses), realNote(curves, real)] : note('There are no steps to show yet.'));
  }
}

/**
 * @param {{subject: Subject, hash: string}} rules
 * @param {Parameter} parameter
 * @param {boolean} isTurns
 */
function planOf({ subject, hash }, parameter, isTurns) {
  const { goal, attempts, fights, seed, from, to, values } = work.state;
  // Left out, the seed would be the server's own, and the fights too many.
  const fight = { ...subject, goal: goal || undefined, attempts: numeric(attempts), fights: numeric(fights || work.defaults.fights), seed: seed || work.defaults.seed };
  return { hash, fight, parameter, players: playersOf(isTurns), span: { from, to, values } };
}

/**
 * The line of the player to solve for.
 * @param {Curves | undefined} curves
 */
function chosenOf(curves) {
  return curves?.lines.find(({ name }) => name === work.state.player) ?? curves?.lines.at(-1);
}

/**
 * The plot already shows whether a line stays clear of the target.
 * @param {Line} line
 * @param {number} target a share
 */
function whyNoSolution({ name, reply }, target) {
  if (!(target > 0 && target < 1)) return '';
  const shares = reply.sweep.points.flatMap(({ reached }) => (reached ? [reached.mean] : []));
  const side = (shares.every((share) => share > target) && 'More') || (shares.every((share) => share < target) && 'Fewer');
  return side && shares.length > 0 ? `${side} than ${work.state.target}% of ${name} players succeed at every value that they can play here. Try another range, parameter or target.` : '';
}

/**
 * @param {Line} line
 * @param {Solution} solution
 */
function answerOf({ name }, { reached, solved: { parameter, equals, value, low, high } }) {
  return [
    `For ${percent(equals)} of ${name} players, set `, h('code', {}, parameter), ' to ', h('b', {}, value), ` (${low} to ${high}).`,
    reached && ` There, ${spell(reached, percent)} succeed.`,
  ];
}

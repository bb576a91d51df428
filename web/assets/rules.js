import { Problem, send } from './api.js';
import { ask, toast } from './dialog.js';
import { fill, h } from './dom.js';
import { Editor } from './editor.js';
import { changes, checkReport, mistakes, testResults } from './findings.js';
import { Form, optionsOf, toggle } from './form.js';
import { numeric } from './format.js';
import { library } from './library.js';
import { Link } from './link.js';
import { measures, plot } from './plot.js';
import { busy, task } from './task.js';
import { badge, button, card, note, setAvailable } from './widgets.js';

/** @import { Call } from './api.js' */
/** @import { Comparison, Publication } from './wire.js' */

const starter = `name: gentle
description: Mercy strikes that take at most 3 HP from a human.
extends: mineuchi@1.1.0

# Write only what differs. Maps merge, and null deletes.
mercy:
  kinds:
    human: {damage_cap: 3}

tests:
  - name: the cap is three
    request:
      attacker: {melee: 10}
      target: {body: human}
      rolls: [{name: hit, value: 0}]
    expect: {damage: 3}
`;

const defaults = {
  against: '', set: 'mineuchi', measure: 'strikes', body: 'human', weapon: 'longsword', death: '', fights: '250',
  // Whether the plot or the check has been run on this text.
  lab: 'false',
  text: starter,
};

const typingPause = 300;

/**
 * @param {URLSearchParams} settings
 * @returns {import('./main.js').View}
 */
export function openRules(settings) {
  const link = new Link('rules', defaults, settings);
  if (!Object.hasOwn(measures, link.state.measure)) throw new Problem({ detail: `The link's measure is not one of ${Object.keys(measures).join(', ')}.` });
  /** @type {Publication | undefined} what the editor's text would be, if it is valid */
  let draft;
  /** @type {Comparison | undefined} */
  let comparison;
  let [publishable, edits] = [false, 0];

  const [problems, diff, baseline, tests, labForm, labProblems, labResult] = Array.from({ length: 7 }, () => h('div'));
  const verdict = h('div', { id: 'verdict', role: 'status' });
  const editor = new Editor(link.state.text, (text) => {
    link.set({ text, lab: 'false' });
    forget();
    const edit = ++edits;
    busy(async () => {
      await new Promise((resolve) => { setTimeout(resolve, typingPause); });
      if (edit === edits) await examine();
    });
  });

  /** @type {(query?: Record<string, string>) => Call} */
  const dryRun = (query) => ({ path: 'v1/rules', query: { dry_run: 'true', against: link.state.against, ...query }, body: link.state.text });

  /** @returns {Call} */
  function labCall() {
    const { text, body, weapon, death, fights } = link.state;
    if (!draft?.document?.mercy) return { path: 'v1/pacifist/check', body: { document: text } };
    return {
      path: 'v1/mercy/compare',
      body: {
        document: text, against: draft.diff?.from, seed: 'demo', fights: numeric(fights), death_on_downed: numeric(death),
        attacker: { melee: 10, weapon: weapon || undefined }, target: { body }, sweep: { parameter: 'melee', from: 0, to: 20, step: 2 },
      },
    };
  }

  function forget() {
    [draft, comparison, publishable] = [undefined, undefined, false];
    setAvailable(publishButton, false);
    fill(labResult);
    fill(labProblems);
  }

  const examine = task(problems, async () => {
    const { text } = link.state;
    const refusal = (/** @type {unknown} */ error) => (error instanceof Problem ? error : Promise.reject(error));
    /** @type {Publication | Problem} */
    const tested = await send(dryRun()).catch(refusal);
    const failed = tested instanceof Problem && tested.code === 'tests_failed';
    /** @type {Publication | Problem} */
    const read = failed ? await send(dryRun({ skip_tests: 'true' })).catch(refusal) : tested;
    if (text !== link.state.text) return;

    const errors = tested instanceof Problem ? tested.errors : [];
    draft = read instanceof Problem ? undefined : read;
    editor.mark(errors);
    setAvailable(publishButton, publishable = !(tested instanceof Problem));
    fill(verdict, tested instanceof Problem ? mistakes(tested, (line) => editor.goTo(line))
      : [h('p', {}, badge('valid', 'good'), ` It would be ${tested.rules}.`), ...tested.notes.map((each) => note(each))]);
    const waiting = () => note('Waiting for a valid document.');
    fill(diff, draft ? changes(draft.diff) : waiting());
    fill(tests, draft?.document ? testResults(draft.document, errors) : waiting());
    fill(labForm, draft ? labControls(draft) : waiting());
    if (link.state.lab === 'true') await runLab();
  });

  const runLab = task(labProblems, async () => {
    const asked = draft;
    if (!asked) return;
    if (asked.document?.mercy && !asked.diff) throw new Problem({ detail: 'Choose a version to compare with first.' });
    fill(labResult, note('Running…'));
    const reply = await send(labCall()).finally(() => fill(labResult));
    if (asked !== draft) return;
    if (asked.document?.mercy) comparison = reply;
    else fill(labResult, checkReport(reply));
    showPlot();
  });

  function showPlot() {
    if (comparison) fill(labResult, plot(comparison, /** @type {keyof typeof measures} */ (link.state.measure)));
  }

  const form = new Form(link, (name) => {
    if (name === 'measure') showPlot();
    else if (name === 'against') examine();
    else if (link.state.lab === 'true') runLab();
  });

  /** @param {Publication} publication */
  function labControls({ document: whole }) {
    const run = (/** @type {string} */ label) => button(label, () => form.set('lab', 'true'), { 'data-focus': 'run' });
    if (!whole?.mercy) return h('div', { class: 'actions' }, run('Run check'), note('Searches for a route, then races its ending in ten scenarios.'));
    return h('div', { class: 'fields' },
      form.select('Measure', 'measure', Object.entries(measures)),
      form.select('Target body', 'body', optionsOf(Object.keys(whole.mercy.bodies))),
      form.select('Weapon', 'weapon', optionsOf(Object.keys(whole.mercy.weapons), 'unarmed')),
      form.number('Death on downed', 'death', { max: 1, step: 0.05, placeholder: 0 }),
      form.number('Fights a point', 'fights', { min: 1 }), run('Plot by melee skill'));
  }

  const showBaseline = () => fill(baseline, form.text('Against', 'against', { placeholder: 'current, or its base' }));
  const sets = library(() => link.state.set, {
    choose: (set) => link.set({ set }),
    compare: (ref) => { form.set('against', ref); showBaseline(); },
    promoted: () => examine(),
    edit: (text, against) => {
      link.checkpoint();
      location.replace(link.href({ text, against, lab: 'false' }));
    },
  });

  const publish = task(problems, async () => {
    if (!publishable || !draft) return;
    const body = link.state.text;
    let current = false;
    const confirmed = await ask(`Publish ${draft.rules}?`, 'Publish', h('p', {}, 'A published version can never be changed or removed.'),
      draft.current ? note('It becomes the current version.') : toggle('Make it the current version', false, (on) => { current = on; }));
    if (!confirmed) return;
    /** @type {Publication} */
    const { rules, created } = await send({ path: 'v1/rules', query: { current: current ? 'true' : '' }, body });
    toast(created ? `Published ${rules}.` : `${rules} was already published.`);
    link.set({ set: rules.split('@')[0] });
    await Promise.all([sets.refresh(), examine()]);
  });
  const publishButton = button('Publish', publish, { class: 'primary', 'aria-disabled': 'true' });

  showBaseline();
  examine();
  sets.refresh();
  return {
    link,
    call: () => (link.state.lab === 'true' && draft ? labCall() : dryRun()),
    element: h('div', {}, problems, h('div', { class: 'rules' },
      h('div', {}, card('Document', { aside: publishButton }, editor.element, verdict), sets.element),
      h('div', {}, card('Changes', { aside: baseline, class: 'changes' }, diff), card('Tests', {}, tests),
        card('Lab', { class: 'lab' }, labForm, labProblems, labResult)))),
  };
}

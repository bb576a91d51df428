import { Problem, send } from './api.js';
import { campaignWork } from './campaign.js';
import { ask, toast } from './dialog.js';
import { h } from './dom.js';
import { dryRun, editorsDraft, rulesWork as work } from './draft.js';
import { Editor } from './editor.js';
import { strikeWork } from './fight.js';
import { changes, mistakes, testResults } from './findings.js';
import { Form } from './form.js';
import { Lab } from './lab.js';
import { Library } from './library.js';
import { createRef } from './preact.js';
import { Action, Query, recheckAll } from './query.js';
import { blankScript, encounterWork } from './script.js';
import { trouble } from './trouble.js';
import { badge, button, card, note } from './widgets.js';

/** @import { Publication } from './wire.js' */
/** @import { Work } from './work.js' */

/** @typedef {{draft?: Publication, refusal?: Problem}} Reading it has both for a sound document whose tests fail */

const typingPause = 300;
/** How a dry run's note begins, if the document is sound but its name or version is taken. */
const refused = 'publishing would be refused: ';

const obstacleTo = (/** @type {Publication | undefined} */ draft) => draft?.notes.find((each) => each.startsWith(refused))?.slice(refused.length);

/**
 * A refusal of the document is an answer. Any other problem is not.
 * @param {string} text
 * @returns {Promise<Reading>}
 */
async function read(text) {
  try {
    return { draft: await send(dryRun(text)) };
  } catch (refusal) {
    if (!(refusal instanceof Problem) || !refusal.isRefusal) throw refusal;
    return { refusal, draft: refusal.code === 'tests_failed' ? await send(dryRun(text, { skip_tests: 'true' })) : undefined };
  }
}

export class RulesView {
  #reading = new Query(read, typingPause).changeable();
  /** @type {Query<{text: string, against: string}, Publication>} */
  #contrast = new Query(({ text, against }) => send(dryRun(text, { against, skip_tests: 'true' }))).changeable();
  #publishing = new Action();
  #playing = new Action();
  #lab = new Lab();
  #library = new Library((label, text, against) => this.#open(label, text, against));
  #form = new Form(work);
  /** @type {import('./preact.js').RefObject<Editor | null>} */
  #editor = createRef();

  call() {
    return this.#lab.call ?? dryRun(work.state.text, { against: this.#contrast.problem ? '' : work.state.against });
  }

  draw() {
    const { text, against } = work.state;
    const reading = this.#reading.ask(text).current;
    const { draft, refusal } = this.#reading.value ?? {};
    const stale = this.#reading.isStale;
    // The baseline has a call of its own, so that a mistake in it is not taken for one in the document.
    const contrast = against && reading?.draft ? this.#contrast.ask({ text, against }) : undefined;
    const compared = contrast?.problem ? reading?.draft && { ...reading.draft, diff: undefined } : (contrast ? contrast.current : reading?.draft);
    const waiting = note(this.#reading.value ? 'Waiting for a valid document.' : 'Waiting for the server.');
    const aside = h('span', { class: 'actions' },
      button('Play', () => this.#playing.run(() => play(work.state.text)), { off: (reading && !reading.draft) || this.#playing.isRunning, title: 'Open this text in Strike, Encounter or Campaign, unpublished' }),
      button('Publish', () => this.#publishing.run(() => this.#publish()), { class: 'primary', off: reading?.refusal !== undefined || obstacleTo(reading?.draft) !== undefined || this.#publishing.isRunning }));
    return [
      trouble([this.#publishing, this.#playing, this.#reading]),
      h('div', { class: 'rules' },
        h('div', {},
          card('Document', { aside },
            h(Editor, { text, errors: stale ? undefined : refusal?.errors, edited: (/** @type {string} */ next) => this.#edit(next), handle: this.#editor }),
            h('div', { id: 'verdict', role: 'status' }, this.#verdict())),
          this.#library.draw(!this.#reading.problem, `${draft?.rules} ${draft?.current} ${draft?.diff?.from}`)),
        h('div', {},
          card('Changes', { class: 'changes', stale: stale || (contrast?.isStale && !contrast.problem), aside: this.#form.text('Against', 'against', { placeholder: 'current, or its base' }) },
            trouble([contrast], { '/against': 'Against' }) ?? (draft ? changes((against ? this.#contrast.value ?? draft : draft).diff) : waiting)),
          card('Tests', { stale }, draft?.document ? testResults(draft.document, refusal?.errors ?? []) : waiting),
          this.#lab.draw(draft, compared, stale, waiting))),
    ];
  }

  #verdict() {
    const { draft, refusal } = this.#reading.value ?? {};
    if (this.#reading.isStale) return h('p', {}, badge('not checked', 'warn'), ' The server has not read this text yet.');
    if (refusal) return mistakes(refusal, (line) => this.#editor.current?.goTo(line));
    if (!draft) return undefined;
    const obstacle = obstacleTo(draft);
    return [
      obstacle ? h('p', {}, badge('cannot be published', 'warn'), ` ${obstacle}. It can still be played.`) : h('p', {}, badge('valid', 'good'), ` It would be ${draft.rules}.`),
      draft.notes.filter((each) => !each.startsWith(refused)).map((each) => note(each)),
    ];
  }

  /** @param {string} text */
  #edit(text) {
    for (const action of [this.#publishing, this.#playing]) action.dismiss();
    work.set({ text, lab: 'false' });
  }

  /**
   * @param {string} label
   * @param {string} text
   * @param {string} against
   */
  #open(label, text, against) {
    this.#publishing.dismiss();
    work.replace(`Before opening ${label}`, { text, against, lab: 'false' });
    work.set({ played: '' });
    toast(`Opened ${label}. Earlier work has any text of yours that it replaced.`);
  }

  /** It asks the server afresh, and then stores just what was confirmed, or nothing. */
  async #publish() {
    const { text } = work.state;
    try {
      /** @type {Publication} */
      const { rules, hash, current, notes } = await send(dryRun(text));
      const answers = await ask(`Publish ${rules}?`, 'Publish', h('p', {}, 'A published version can never be changed or removed.'), notes.map((each) => note(each)),
        current ? note('It becomes the current version.') : h('label', { class: 'toggle' }, h('input', { type: 'checkbox', name: 'current' }), 'Make it the current version'));
      if (!answers) return;
      const query = { current: answers.has('current') ? 'true' : '', expect_rules: rules, expect_hash: hash };
      const { created } = await send({ path: 'v1/rules', query, body: text }).catch((error) => {
        throw error.errors?.[0]?.pointer.startsWith('/expect_') ? new Problem({ code: error.code, detail: `Nothing was published: ${error.errors[0].message}.` }) : error;
      });
      const promotion = answers.has('current') ? ' It is now current.' : '';
      toast((created ? `Published ${rules}.` : `${rules} was already published.`) + promotion);
      work.set({ set: rules.split('@')[0] });
    } finally {
      recheckAll();
    }
  }
}

/**
 * A view goes on from where it was with this draft, and starts afresh with another.
 * @param {string} text
 */
async function play(text) {
  const whole = (await read(text)).draft?.document;
  if (!whole || work.state.text !== text || !work.isShown) return; // the user has moved on meanwhile
  const other = whole.mercy ? strikeWork : campaignWork;
  /** @type {[Work<any>, object]} */
  const [view, fresh] = whole.pacifist ? [encounterWork, { ...blankScript, document: '' }] : [other, other.defaults];
  if (view.state.rules !== editorsDraft || work.state.played !== whole.name) view.replace('Before playing another draft', { ...fresh, rules: editorsDraft });
  work.set({ played: whole.name });
  location.hash = view.view;
}

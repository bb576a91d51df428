import { Problem, send } from './api.js';
import { CampaignMap, choiceOf, verdictBadge } from './campaign-map.js';
import { RuleChoice, documentPath } from './catalog.js';
import { toast } from './dialog.js';
import { h } from './dom.js';
import { editorsDraft, rulesWork } from './draft.js';
import { field, optionsOf, select } from './form.js';
import { Action, Query } from './query.js';
import { settingsOf } from './route.js';
import { encounterWork } from './script.js';
import { trouble } from './trouble.js';
import { unitOf } from './units.js';
import { badge, button, card, note, setupCard, warning } from './widgets.js';
import { Work } from './work.js';

/** @import { Subject } from './catalog.js' */
/** @import { CampaignReport, Forfeit, PathStep } from './wire.js' */

/** @typedef {(report: CampaignReport) => PathStep[]} PathIn finds the same path in any report on the campaign */

// With no rules, it shows the first campaign that the server has.
export const campaignWork = new Work('campaign', { rules: '', document: '', ending: '' }, { summary: ({ rules }) => rules });
const work = campaignWork;

const example = `name: pilgrimage
description: Three built-in bosses, of whom the second meets only a killer.
campaign:
  fights:
    - {name: kern}
    - {name: reckoning, rules: toriel, when: {story: {flag: kern_defeated}}}
    - {name: summit, rules: fajar}
  endings: # the first that holds applies
    - {name: blessed, when: {not: {story: {flag: "result:defeated"}}}}
    - {name: forgiven, when: {story: {flag: "result:spared", at_least: 2}}}
    - {name: weary}
`;

/**
 * @param {Subject} subject
 * @param {boolean} [events]
 */
const checkCall = (subject, events) => ({ path: 'v1/campaign/check', body: { ...subject, events } });

const chooseEnding = (/** @type {string} */ ending) => work.set({ ending });

export class CampaignView {
  #rules = new RuleChoice('campaign');
  /** @type {Query<Subject, CampaignReport>} a fight's rules may be promoted under it */
  #proof = new Query((subject) => send(checkCall(subject))).changeable();
  #opening = new Action();

  call() {
    const subject = this.#rules.loaded.current?.subject;
    return subject ? checkCall(subject) : { path: 'v1/rules' };
  }

  pins() {
    return this.#rules.pins();
  }

  draw() {
    const { loaded, names } = this.#rules;
    const ref = work.state.rules || names.ask(null).value?.find(({ system }) => system === 'campaign')?.name;
    if (!ref) return [trouble([names]), names.value && invitation()];
    const subject = this.#rules.follow({ ...work.state, rules: ref })?.subject;
    if (subject) this.#proof.ask(subject);
    const report = this.#proof.value;
    const stale = report && (loaded.isStale || this.#proof.isStale);
    const choose = (/** @type {string} */ rules) => {
      this.#opening.dismiss();
      work.set({ rules, document: '', ending: '' });
    };
    return [
      trouble([this.#opening, loaded, this.#proof, names], { '/rules': 'Rule set' }),
      h('div', { class: 'campaign' },
        setupCard(work, this.#rules.picker(ref, choose), note('The server plays every way through. Nothing here is recorded.')),
        report ? this.#cards(report, stale) : card('Map', { class: 'map' }, note(loaded.problem ?? this.#proof.problem ? 'There is no map to show.' : 'Proving…'))),
    ];
  }

  /**
   * @param {CampaignReport} report
   * @param {boolean | undefined} stale
   */
  #cards(report, stale) {
    const { ok, complete, message, endings, dead_ends: deadEnds, warnings } = report;
    const ending = endings.find(({ name }) => name === work.state.ending) ?? endings.at(0);
    return [
      card('Map', { class: 'map', stale, aside: badge(ok ? 'sound' : 'not sound', ok ? 'good' : 'bad') },
        h('p', {}, message), !complete && warning('The search gave up in places, so some forfeits may be missing.'),
        h(CampaignMap, { report, chosen: ending?.name ?? '', choose: chooseEnding })),
      h('div', { class: 'findings' },
        ending && card('Ending', { stale, aside: verdictBadge(ending.verdict) }, this.#ending(report, ending)),
        deadEnds.length + warnings.length > 0 && card('Problems', { stale },
          deadEnds.map((each, index) => [h('p', { class: 'problem' }, each.message), this.#steps(report, (other) => other.dead_ends[index]?.path ?? [])]),
          warnings.map((each) => warning(each.message)))),
    ];
  }

  /**
   * @param {CampaignReport} report
   * @param {CampaignReport['endings'][0]} ending
   */
  #ending(report, { name, verdict, cause, path }) {
    const losses = report.forfeits.filter(({ loses }) => loses.includes(name));
    const loss = (/** @type {Forfeit} */ each) => h('li', {}, h('span', {}, `${each.fight}: ${choiceOf(each)}`), !each.warned && badge('unwarned', 'bad'));
    return [
      field('Show the way to', select(optionsOf(report.endings.map((each) => each.name)), name, chooseEnding)),
      cause && warning(cause),
      path.length > 0 && [note('Choose a step to open that fight, with what it reads of the story so far.'),
        this.#steps(report, ({ endings }) => endings.find((each) => each.name === name)?.path ?? [])],
      verdict !== 'never' && (losses.length === 0 ? note('No one choice is known to forfeit it.') : [
        h('h3', {}, 'Can be forfeited by'), note('Each loses it in some story, though perhaps not on the way above.'),
        h('ul', { class: 'results', 'aria-label': 'Can be forfeited by' }, losses.map(loss))]),
    ];
  }

  /**
   * @param {CampaignReport} report
   * @param {PathIn} pathIn
   */
  #steps(report, pathIn) {
    const off = this.#opening.isRunning || !this.#proof.current || !this.#rules.loaded.current;
    return h('ol', { class: 'log', 'aria-label': 'Steps' }, pathIn(report).map((step, index) => h('li', {}, button(
      [h('b', {}, index + 1), h('span', {}, `${step.fight}: ${choiceOf(step)}`), h('small', { 'aria-hidden': true }, 'Open ›')],
      () => this.#opening.run(() => this.#open(pathIn, index, step)), { off }))));
  }

  /**
   * The events are asked for only now, since a long game has too many for the map to wait on.
   * @param {PathIn} pathIn
   * @param {number} index
   * @param {PathStep} shown
   */
  async #open(pathIn, index, shown) {
    const [asked, subject] = [work.state, this.#rules.loaded.current?.subject];
    if (!subject) return;
    /** @type {CampaignReport} */
    const report = await send(checkCall(subject, true));
    const step = pathIn(report).at(index);
    const rules = report.fights.find(({ name }) => name === shown.fight)?.rules;
    if (!rules || step?.fight !== shown.fight || choiceOf(step) !== choiceOf(shown)) throw new Problem({ code: 'changed', detail: 'The rules have changed since this map was drawn.' });
    const { isTurns } = unitOf((await send({ path: documentPath(rules) })).pacifist);
    if (work.state !== asked || !work.isShown) return; // the user has moved on meanwhile
    encounterWork.replace(`Before opening ${step.fight} from a campaign`, { ...encounterWork.defaults, ...settingsOf(step.start ?? {}, step.events ?? [], isTurns), rules });
    location.hash = encounterWork.view;
  }
}

function invitation() {
  const start = () => {
    rulesWork.replace('Before opening the example campaign', { text: example, against: '', lab: 'false' });
    work.set({ rules: editorsDraft });
    toast('The example is now the draft in Rules. Earlier work there has any text of yours that it replaced.');
  };
  return card('Map', {}, h('p', {}, 'A campaign lists a game\'s fights and its endings. This server has none yet.'),
    h('div', { class: 'actions' }, button('Start from an example', start, { class: 'primary' }), note('Its text goes in Rules, and the map follows your edits.')),
    h('div', { class: 'actions' }, button('Map the editor\'s draft', () => work.set({ rules: editorsDraft }), { class: 'link' })));
}

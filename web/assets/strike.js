import { anatomy, partStates, partsOf, partsTable } from './anatomy.js';
import { Problem, asCurl } from './api.js';
import { RuleChoice } from './catalog.js';
import { copy, toast } from './dialog.js';
import { h, redraw } from './dom.js';
import { editorsDraft } from './draft.js';
import { Fight, maxSteps, oddsCall, stepsOf, strikeWork as work, unhurtTarget } from './fight.js';
import { Form, input } from './form.js';
import { findName, words } from './format.js';
import { shedGear } from './gear.js';
import { Action, Query } from './query.js';
import { labels, oddsOf, setupFields, targetTones, vitalsOf } from './strike-panels.js';
import { summary, trace } from './trace.js';
import { trouble } from './trouble.js';
import { badge, button, card, note, scroller, setupCard, warning } from './widgets.js';

/** @import { Setup, Turn } from './fight.js' */
/** @import { MercyRules } from './wire.js' */

const overtaken = () => toast('Your click in Strike did nothing, since you moved on before it was answered.');

export class StrikeView {
  #rules = new RuleChoice('mercy');
  #fight = new Fight();
  #step = new Action();
  #form = new Form(work, (changes) => this.#change(changes));
  #played = new Query(async (/** @type {Setup} */ setup) => {
    const rules = this.#rules.loaded.value?.section;
    const shown = await this.#fight.show(setup);
    return { ...shown, parts: rules ? partsOf(rules, shown.turns[0].target.body) : [] };
  });

  /** @type {Turn | undefined} the one to explain, in place of the last */
  #chosen;
  /** @type {typeof work.state | undefined} the work before its rule set or a body was changed, until it has been fitted to them */
  #before;
  #isFightingItOut = false;
  /** The step that Fight it out has come to. */
  #reached = 0;
  #hours = '2';
  /** A count, since Back can bring a page that was left to life again. */
  #closings = 0;
  #replacements = work.replacements;

  call() {
    const setup = this.#setup();
    const turns = this.#played.current?.turns;
    if (!setup || !turns) return setup ? oddsCall(setup, unhurtTarget(setup)) : { path: 'v1/rules' };
    return turns.length > 1 ? this.#explained(turns).call : oddsCall(setup, turns[0].target);
  }

  pins() {
    return this.#rules.pins();
  }

  close() {
    this.#isFightingItOut = false;
    this.#closings++;
    if (this.#step.isRunning) overtaken();
  }

  draw() {
    if (this.#replacements !== work.replacements) {
      [this.#replacements, this.#isFightingItOut] = [work.replacements, false];
      this.#step.dismiss();
    }
    const rules = this.#rules.follow(work.state);
    if (rules) this.#fitTo(rules.section);
    const setup = this.#setup();
    const last = setup && this.#played.ask(setup).current?.turns.at(-1);
    const next = setup && last && oddsCall(setup, last.target);

    const { loaded, names } = this.#rules;
    const played = this.#played.value;
    const stale = played && (loaded.isStale || this.#played.isStale);
    const odds = stale ? undefined : played?.odds;
    const turns = played?.turns ?? [];
    const parts = played ? partStates(played.parts, played.hitPoints, odds, turns[turns.length - 1]) : [];
    const copyOdds = button('Copy odds call', () => next && copy('curl command', asCurl(next)), { class: 'quiet', off: !next });
    return [
      trouble([this.#step, loaded, this.#played, !stale && played, names], labels),
      h('div', { class: 'strike' },
        setupCard(work, this.#rules.picker(work.state.rules, (ref) => this.#change({ rules: ref, document: '' })),
          loaded.value && setupFields(this.#form, loaded.value.section, work.state)),
        card('Target', { class: 'target', stale, aside: this.#heading(turns) },
          this.#actions(turns), h('p', { class: 'news', role: 'status' }, stale ? 'What is shown may be out of date.' : this.#news(turns)),
          turns.length > maxSteps && warning(`A fight here stops at ${maxSteps} steps. Undo one or start over, or simulate longer ones in the lab.`),
          played && [vitalsOf(turns[turns.length - 1].target), anatomy(parts, work.state.figure, (figure) => work.set({ figure }))]),
        card('Next blow', { class: 'odds', stale, aside: copyOdds }, odds ? oddsOf(odds) : note('The odds are not known.'), played && partsTable(parts)),
        card('History', { class: 'history', stale }, this.#history(turns)),
        card('Trace', { class: 'explained', stale }, trace(turns.length > 1 ? this.#explained(turns) : undefined))),
    ];
  }

  /** @returns {Setup | undefined} nothing until the rules are here */
  #setup() {
    const subject = this.#rules.loaded.current?.subject;
    return subject && { ...work.state, document: '', figure: '', subject };
  }

  /** @param {Partial<typeof work.state>} changes */
  #change(changes) {
    this.#isFightingItOut = false;
    this.#step.dismiss();
    if (changes.rules || changes.body || changes.attacker) this.#before ??= work.state;
    if (changes.body) this.#changeBody(changes.body, work.state);
    else work.set(changes);
  }

  /**
   * @param {string} body
   * @param {typeof work.state} before
   */
  #changeBody(body, before) {
    if (before.steps) {
      work.keep(`The fight with the ${words(before.body)}`, before);
      toast('Another body starts the fight over. Earlier work has the last one.');
    }
    work.set({ body, steps: '', aim: '', figure: '' });
  }

  /**
   * What a draft or a newly chosen set or body lacks gives way. What a link asks for stands, so that the server can say what is wrong.
   * @param {MercyRules} rules
   */
  #fitTo(rules) {
    const { bodies, weapons } = rules;
    const { state } = work;
    const before = this.#before ?? state;
    const isChosen = this.#before !== undefined || state.rules === editorsDraft;
    this.#before = undefined;
    const [first] = Object.keys(bodies);
    /** @type {(name: 'body' | 'attacker' | 'weapon', known: object) => boolean} */
    const yields = (name, known) => state[name] !== '' && !findName(Object.keys(known), state[name]) && (isChosen || state[name] === work.defaults[name]);
    if (first && yields('body', bodies)) this.#changeBody(first, before);
    if (first && yields('attacker', bodies)) work.set({ attacker: first });
    if (yields('weapon', weapons)) work.set({ weapon: '' });
    if (!isChosen) return;

    const shed = shedGear(work.state, rules);
    if (Object.keys(shed).length === 0) return;
    work.keep('Before some gear was left off', before);
    toast(`${before.steps && !work.state.steps ? 'Another body starts the fight over. ' : ''}Gear or a called shot that does not fit is left off. Earlier work has the setup from before.`);
    work.set(shed);
  }

  /**
   * Changes the steps only once the server has given all that they show, so a click that fails leaves nothing to land later.
   * @param {(steps: string[], setup: Setup) => string[] | Promise<string[]>} plan gives the steps that the click leads to
   * @param {string} [keptAs] a label under which to keep the fight as it was
   */
  #go(plan, keptAs) {
    const fight = () => JSON.stringify([{ ...this.#setup(), steps: '' }, work.replacements, this.#closings]);
    const clicked = fight();
    this.#step.run(async () => {
      const setup = this.#setup();
      if (!setup || fight() !== clicked) return overtaken();
      const planned = await plan(stepsOf(setup), setup);
      const steps = planned.slice(0, Math.max(maxSteps, stepsOf(setup).length)).join('-');
      try {
        await this.#fight.show({ ...setup, steps });
      } catch (error) {
        // Going back is the way out of a fight that is refused, and may take several clicks.
        if (!(error instanceof Problem && error.isRefusal && planned.length < stepsOf(setup).length)) throw error;
      }
      if (fight() !== clicked) return overtaken();
      if (keptAs) work.keep(keptAs);
      this.#chosen = undefined;
      return work.set({ steps });
    });
  }

  /**
   * @param {string[]} steps
   * @param {Setup} setup
   */
  async #fightItOut(steps, setup) {
    const stands = async () => (await this.#fight.play({ ...setup, steps: steps.join('-') })).at(-1)?.target.status === 'standing';
    [this.#isFightingItOut, this.#reached] = [true, steps.length];
    try {
      while (await stands() && this.#isFightingItOut && steps.length < maxSteps) {
        this.#reached = steps.length;
        redraw();
        steps.push('s');
      }
      return steps;
    } finally {
      this.#isFightingItOut = false;
    }
  }

  get #isOff() {
    return this.#isFightingItOut || this.#step.isHeld || !this.#setup();
  }

  /** @param {Turn[]} turns */
  #heading(turns) {
    const target = turns.at(-1)?.target;
    const off = this.#isOff || stepsOf(work.state).length === 0;
    return [
      h('span', {}, target && [badge(words(target.body)), ' ', badge(standingOf(target), targetTones[target.status])]), h('span', { class: 'spacer' }),
      h('span', { class: 'joined' },
        button('Undo', () => this.#go((steps) => steps.slice(0, -1)), { off }),
        button('Start over', () => this.#go(() => [], 'Before starting over'), { off })),
    ];
  }

  /** @param {Turn[]} turns */
  #actions(turns) {
    const off = this.#isOff || turns.length > maxSteps;
    const take = (/** @type {string} */ step) => this.#go((steps) => [...steps, step]);
    return h('div', { class: 'actions' },
      button('Strike', () => take('s'), { class: 'primary', off }),
      this.#isFightingItOut ? button('Stop', () => { this.#isFightingItOut = false; })
        : button('Fight it out', () => this.#go((steps, setup) => this.#fightItOut(steps, setup)), { off: off || turns.at(-1)?.target.status !== 'standing' }),
      h('form', { class: 'joined', onsubmit: (/** @type {Event} */ event) => { event.preventDefault(); if (!off) take(`${Number(this.#hours)}h`); } },
        input(this.#hours, (hours) => { this.#hours = hours; }, { type: 'number', min: 0.001, max: 1e6, step: 'any', required: true, 'aria-label': 'Hours' }),
        h('button', { 'aria-disabled': off || undefined }, 'Let hours pass')));
  }

  /** @param {Turn[]} turns */
  #news(turns) {
    const last = turns.at(-1);
    // A screen reader would be flooded with the count.
    if (this.#isFightingItOut) return ['Fighting it out', h('span', { 'aria-hidden': true }, `: step ${this.#reached} of at most ${maxSteps}`), '…'];
    if (!last) return 'There is no target to show yet.';
    return turns.length > 1 ? `Step ${turns.length - 1}: ${summary(last)}. The target is ${standingOf(last.target)}.` : 'The target is unhurt.';
  }

  /** @param {Turn[]} turns */
  #explained(turns) {
    return this.#chosen && turns.includes(this.#chosen) ? this.#chosen : turns[turns.length - 1];
  }

  /** @param {Turn[]} turns */
  #history(turns) {
    const explained = this.#explained(turns);
    const entries = turns.map((turn, i) => h('li', { key: i }, button(
      [h('b', {}, i), h('span', {}, summary(turn)), turn.target.status !== 'standing' && badge(turn.target.status, targetTones[turn.target.status])],
      () => { this.#chosen = turn; }, { 'aria-pressed': turn === explained })));
    return scroller('Steps', h('ol', { class: 'log' }, turns.length > 1 ? entries.slice(1).reverse() : h('li', {}, note('Nothing has happened yet.'))));
  }
}

/** @param {Turn['target']} target */
function standingOf({ status, cause }) {
  return `${status}${cause && ` by ${words(cause)}`}`;
}

import { Problem, pathOf, send } from './api.js';
import { RuleChoice, nameOf } from './catalog.js';
import { ask, toast } from './dialog.js';
import { h } from './dom.js';
import { ending, eventsTable, labelsOf, setupFields, transitionRows } from './encounter-panels.js';
import { foesCard } from './foes.js';
import { Form, field, select, toggle } from './form.js';
import { key } from './key.js';
import { LivePlay } from './live.js';
import { movesOf } from './moves.js';
import { Pad } from './pad.js';
import { Player } from './player.js';
import { Action, Query } from './query.js';
import { findRoute, startNames } from './route.js';
import { Run } from './run.js';
import { Script, blankScript, blankStart, encounterWork as work, eventsOf, isTime, kernScript, openingOf, rosterOf, storyText } from './script.js';
import { muted } from './sound.js';
import { trouble } from './trouble.js';
import { endTurn, endsTurn, unitOf } from './units.js';
import { button, card, note, setupCard, table, warning } from './widgets.js';

/** @import { Subject } from './catalog.js' */
/** @import { Move } from './moves.js' */
/** @import { Entry, Opening, Settings } from './script.js' */
/** @import { Description, PacifistRules } from './wire.js' */

/** @typedef {{subject: Subject, section: PacifistRules, hash: string}} Loaded */

export class EncounterView {
  #rules = new RuleChoice('pacifist');
  /** @type {Query<Subject, Description>} */
  #description = new Query((subject) => send({ path: 'v1/pacifist/describe', body: subject }));
  /** @type {Query<object, Description>} */
  #checks = new Query((body) => send({ path: 'v1/pacifist/describe', body }));
  #played = new Query(async (/** @type {{opening: Opening, entries: Entry[], length: string, hash: string}} */ { opening, entries, length }) => {
    const { symbol, isTurns } = this.#script.unit;
    if (!isTime(Number(length))) throw new Problem({ detail: `Length (${symbol}): is "${length}"; give it in ${isTurns ? 'turns' : 'seconds'}, from 0 to 10000000000.` });
    const lastAt = entries.at(-1)?.event.at ?? 0;
    const run = new Run(opening, Math.max(1, Number(length), isTurns ? lastAt + 1 : Math.ceil(lastAt)));
    await run.play(entries, isTurns);
    return run;
  });

  #errand = new Action();
  #form = new Form(work, (changes) => this.#change(changes));
  #script = new Script(() => this.#change(this.#byHand()));
  #live = new LivePlay(this.#script);
  #player = new Player((time) => { this.#live.end(); work.set({ at: String(time) }); });
  /** @type {{run: Run, rules: PacifistRules} | undefined} */
  #shown;
  /** The rules, and the key, with which a route has been sought unasked. */
  #opened = '';
  /** Why the last search found none. */
  #noRoute = '';
  #moveToAdd = '';

  call() {
    const opening = openingOf(work.state, this.#rules.loaded.current?.subject ?? { rules: work.state.rules });
    const now = this.#player.time;
    const events = eventsOf(this.#script.entries, opening).filter((event) => event.at <= now && !(this.#script.unit.isTurns && event.at === now && endsTurn(event)));
    return { path: 'v1/pacifist/advance', body: { ...opening, events, now } };
  }

  pins() {
    return this.#rules.pins();
  }

  close() {
    this.#stop();
  }

  draw() {
    const rules = this.#rules.follow(work.state);
    const description = rules && this.#description.ask(rules.subject).current;
    const isOutdated = rules !== undefined && work.state.under !== '' && work.state.under !== rules.hash;
    const needsRoute = work.state.events === '' || (isOutdated && work.state.found === 'true');
    if (rules && needsRoute) this.#open(rules);
    const opening = rules && openingOf(work.state, rules.subject);
    const live = this.#live.follow(opening);
    if (rules) this.#script.unit = unitOf(rules.section);
    const { entries, unit } = this.#script;
    const isWaiting = needsRoute && this.#errand.isRunning;
    // The hash has it played again when a draft's base moves on.
    const latest = live ?? (opening && !isWaiting ? this.#played.ask({ opening, entries, length: work.state.length, hash: rules.hash }).current : undefined);
    if (rules && latest?.last) this.#shown = { run: latest, rules: rules.section };

    const [run, player, { loaded }] = [this.#shown?.run, this.#player, this.#rules];
    const stale = live ? run !== live && this.#live.isBehind : loaded.isStale || this.#played.isStale || (isWaiting && run !== undefined);
    player.show(run, entries, live?.encounter.now, Number(work.state.at));
    const reply = run?.at(player.time);
    if (run && reply) this.#checks.ask({ ...run.subject, state: reply.state });
    const moves = rules && description ? movesOf(rules.section, description) : [];
    return [
      trouble([this.#errand, loaded, this.#description, !live && this.#played, this.#rules.names, !stale && this.#checks], labelsOf(this.#script)),
      h('div', { class: 'encounter' },
        setupCard(work, this.#rules.picker(work.state.rules, (ref) => this.#chooseRules(ref)), loaded.value && this.#setup(loaded.value.section)),
        card('What the player sees', { class: 'stage', stale, aside: this.#liveControls(opening) },
          // The controls come first, so that they stay still as the cue grows and shrinks.
          live && h(Pad, { moves, roster: rosterOf(work.state), live: this.#live }), player.cue(run === live)),
        h('div', { class: 'course' }, card('Timeline', { stale, aside: [ending(run, stale), h('span', { class: 'spacer' }), player.transport()] },
          h('div', { role: 'status' }, this.#noRoute && warning(`No route was found, so the events are as they were. ${this.#noRoute}`),
            isOutdated && !isWaiting && warning('The rules have changed since these events were placed. Find a route gives one for the rules as they are.')),
          this.#shown && player.timeline(this.#script, this.#shown.rules),
          h('p', { class: 'note', id: 'timeline-help' }, unit.help)),
        reply && foesCard(reply, player.time, this.#checks.value, this.#shown?.rules, stale || this.#checks.isStale)),
        card('Events', { class: 'script', aside: this.#adder(moves) }, eventsTable(this.#script, stale ? undefined : run, rosterOf(work.state))),
        card('Statuses', { class: 'statuses', stale }, table('Transitions', [unit.heading, 'Status', 'Cause'], run ? transitionRows(run) : []))),
    ];
  }

  #stop() {
    this.#live.end();
    this.#player.pause();
    this.#errand.dismiss();
    this.#noRoute = '';
  }

  /** @param {Partial<Settings>} changes */
  #change(changes) {
    this.#stop();
    work.set(changes);
  }

  /** What marks the events as the designer's own, for the rules as they are. */
  #byHand() {
    return { found: 'false', under: this.#rules.loaded.current?.hash ?? '' };
  }

  /** @param {string} ref */
  #chooseRules(ref) {
    this.#stop();
    if (nameOf(ref) === nameOf(work.state.rules)) return work.set({ rules: ref });
    this.#opened = '';
    return work.replace(`The encounter under ${work.state.rules}`, { ...blankScript, rules: ref, document: '' });
  }

  /**
   * Gives a new encounter its first events, and a route of older rules its successor. With only a play key, it cannot.
   * @param {Loaded} rules
   */
  #open(rules) {
    if (rules.subject.rules === 'kern@1') return work.give({ events: JSON.stringify(kernScript), ...this.#byHand() });
    const opened = JSON.stringify([rules.subject, rules.hash, key.get()]);
    if (this.#opened === opened || this.#errand.isRunning) return undefined;
    this.#opened = opened;
    return this.#errand.run(() => this.#findRoute(rules, true).catch((error) => {
      if (!error.needsKey) throw error;
      this.#noRoute = 'Looking for one needs an author key.';
    }));
  }

  /**
   * @param {Loaded} rules
   * @param {boolean} quiet
   */
  async #findRoute({ subject, section, hash }, quiet) {
    const asked = work.state;
    const { route, reason } = await findRoute(asked, subject, section, quiet);
    if (JSON.stringify({ ...asked, at: '' }) !== JSON.stringify({ ...work.state, at: '' })) {
      this.#opened = ''; // so that an encounter which still has no events is searched again
      if (!quiet) toast('The setup changed during the search, so its route was not used.');
      return;
    }
    this.#noRoute = reason;
    if (!route) return;
    this.#opened = '';
    const lost = [...startNames.filter((name) => asked[name] !== blankStart[name] && route[name] !== asked[name]), ...(route.coop === asked.coop ? [] : ['second player'])];
    if (lost.length > 0) toast(`To work, the route had to change the ${lost.join(' and the ')}. Earlier work has the setup from before.`);
    const { events, length, coop } = route;
    const changes = { events, length, coop, ...Object.fromEntries(startNames.map((name) => [name, route[name]])), under: hash, found: 'true' };
    if ((asked.events !== '' && asked.found !== 'true') || lost.length > 0) work.replace('Before finding a route', changes);
    else work.give(changes);
  }

  async #borrowStory() {
    const answers = await ask('Start from a playthrough\'s story', 'Use its story', field('Playthrough', h('input', { name: 'id', required: true, autocomplete: 'off' })));
    if (!answers) return;
    this.#errand.run(async () => {
      const { story } = await send({ path: pathOf('v1', 'playthroughs', String(answers.get('id')), 'story') });
      if (story.length === 0) toast('That playthrough has no ending on record, so the story is as it was.');
      else work.replace('Before taking a story', { story: storyText(story) });
    });
  }

  /** @param {PacifistRules} section */
  #setup(section) {
    const rules = this.#rules.loaded.current;
    const find = () => {
      this.#stop();
      if (rules) this.#errand.run(() => this.#findRoute(rules, false));
    };
    const clear = () => {
      this.#stop();
      work.replace('Before clearing the events', { events: '[]', ...this.#byHand() });
    };
    return [
      setupFields(this.#form, section, button('From a playthrough', () => this.#borrowStory(), { class: 'link' })),
      h('div', { class: 'actions' },
        button(this.#errand.isRunning ? 'Searching…' : 'Find a route', find, { off: !rules || this.#errand.isRunning }), button('Clear events', clear)),
      note('Nothing here is recorded.'),
    ];
  }

  /** @param {Opening | undefined} opening */
  #liveControls(opening) {
    const begin = () => {
      this.#stop();
      if (!opening) return;
      work.replace('Before playing live', { events: '[]', ...this.#byHand() });
      this.#live.begin(opening);
    };
    return h('span', { class: 'actions' },
      toggle('Mute', muted.get() !== '', (on) => muted.set(on ? 'true' : '')),
      this.#live.run ? button('End run', () => this.#live.end(), { class: 'primary' }) : button('Play live', begin, { class: 'primary', off: !opening }));
  }

  /** @param {Move[]} moves */
  #adder(moves) {
    const move = moves.find(({ label }) => label === this.#moveToAdd) ?? moves.at(0);
    return h('span', { class: 'joined' },
      select(moves.map(({ label }) => [label, label]), move?.label ?? '', (label) => { this.#moveToAdd = label; }, { 'aria-label': 'Event to add' }),
      button('Add at playhead', () => move && this.#script.add({ ...move.event, at: this.#player.time }), { off: !move }),
      this.#script.unit.isTurns && button('End turn', () => this.#endTurn()));
  }

  #endTurn() {
    const at = Math.min(this.#player.time, this.#shown?.run.last.state.now ?? 0);
    this.#script.add({ ...endTurn, at });
    work.set({ at: String(at + 1) });
  }
}

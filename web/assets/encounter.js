import { Problem, send } from './api.js';
import { loadRules } from './catalog.js';
import { Clock } from './clock.js';
import { fill, focusOn, h, setText } from './dom.js';
import { ending, eventRows, setupFields, transitionRows } from './encounter-panels.js';
import { Form, select, toggle } from './form.js';
import { toMillisecond } from './format.js';
import { Link } from './link.js';
import { pad } from './pad.js';
import { Player } from './player.js';
import { Run } from './run.js';
import { encounterDefaults, inOrder, kernScript, movesOf, openingOf, players, readScript } from './script.js';
import { muted } from './sound.js';
import { task } from './task.js';
import { button, card, note, setupCard, table } from './widgets.js';

/** @import { Move, TimedEvent } from './script.js' */
/** @import { CheckReport, EncounterEvent } from './wire.js' */

/**
 * @param {URLSearchParams} settings
 * @returns {import('./main.js').View}
 */
export function openEncounter(settings) {
  return new EncounterView(settings);
}

class EncounterView {
  #problems = h('div');
  #setup = h('div');
  #adder = h('span', { class: 'joined' });
  #controls = h('div');
  #ending = h('span', { role: 'status', 'aria-label': 'Ending' });
  #eventList = h('tbody');
  #transitionList = h('tbody');
  #liveButton = button('Play live', () => (this.#live.running ? this.#endLive() : this.#beginLive()), { class: 'primary' });
  #player = new Player({
    seek: (time) => this.#seek(time),
    move: (event, at) => this.#change(event, { at }, 'event'),
    remove: (event) => this.#remove(event),
  });

  #loaded = '';
  /** @type {Move[]} */
  #moves = [];
  #events;
  /** Set while the script is to be replaced by the route that `check` finds. */
  #wantsRoute = false;
  /** @type {{event: TimedEvent, control: string} | undefined} the focus follows it if it changes places */
  #edited;
  #showSetup = () => {};
  #refresh = task(this.#problems, () => this.#replay());

  #live = new Clock();
  /** @type {Run | undefined} */
  #liveRun;
  /** The last instant of live play that the server has been, or is being, told of. */
  #reached = 0;
  #catchUp = task(this.#problems, () => this.#advanceLive());

  /** @param {URLSearchParams} settings */
  constructor(settings) {
    this.link = new Link('encounter', encounterDefaults, settings);
    this.#events = readScript(this.link.state.events);
    this.#seconds('at');
    const player = this.#player;
    const sound = toggle('Mute', muted.get() !== '', (on) => muted.set(on ? 'true' : ''));
    this.element = h('div', {}, this.#problems, h('div', { class: 'encounter' },
      setupCard('encounter', this.#setup),
      card('What the player sees', { class: 'stage', aside: h('span', { class: 'actions' }, sound, this.#liveButton) }, player.cue.element, this.#controls),
      card('Timeline', { class: 'history', aside: [this.#ending, h('span', { class: 'spacer' }), player.transport] },
        player.timeline.element, player.stopList,
        h('p', { class: 'note', id: 'timeline-help' }, 'Drag an event, or move it with the arrow keys (Shift for larger steps). Delete removes it.')),
      card('Events', { class: 'script', aside: this.#adder }, table('Script', ['Time (s)', 'Event', 'Details', 'Edit'], this.#eventList)),
      card('Statuses', { class: 'statuses' }, table('Transitions', ['Time (s)', 'Status', 'Cause'], this.#transitionList))));
    this.#refresh();
  }

  call() {
    const now = this.#player.time;
    return { path: 'v1/pacifist/advance', body: { ...openingOf(this.link.state), events: this.#events.filter(({ at }) => at <= now), now } };
  }

  close() {
    this.#live.stop();
    this.#player.pause();
  }

  get #coop() {
    return this.link.state.coop === 'true';
  }

  /** @param {'at' | 'length'} name */
  #seconds(name) {
    const value = Number(this.link.state[name]);
    if (value >= 0 && value <= 1e10) return value;
    throw new Problem({ detail: `"${name}" is "${this.link.state[name]}"; give it in seconds, from 0 to 10000000000.` });
  }

  async #replay() {
    if (this.#loaded !== this.link.state.rules) await this.#loadRules();
    if (this.#loaded !== this.link.state.rules) return;
    if (this.#wantsRoute || this.link.state.events === '') await this.#findRoute();
    this.#setEvents(this.#events);
    const events = this.#events;
    const run = new Run(openingOf(this.link.state));
    try {
      const length = Math.max(1, this.#seconds('length'), Math.ceil(events.at(-1)?.at ?? 0));
      await run.playTo(structuredClone(events), length);
      if (events !== this.#events || this.#live.running) return;
      this.#player.time = this.#seconds('at');
      this.#show(run, run.exhausted ? run.last.state.now : length);
    } catch (error) {
      this.#showEvents(undefined); // so that the event at fault can be mended
      throw error;
    }
  }

  async #loadRules() {
    const { link } = this;
    const asked = link.state.rules;
    const rules = await loadRules('pacifist', asked, (ref) => {
      link.checkpoint();
      const sameName = ref.split('@')[0] === link.state.rules.split('@')[0];
      link.set({ rules: ref, ...(!sameName && { events: '', at: '0', flags: '', story: '', phase: '', length: encounterDefaults.length }) });
      this.#changed();
    });
    const route = await send({ path: 'v1/pacifist/describe', body: { rules: rules.ref } });
    if (asked !== link.state.rules) return;
    link.set({ rules: this.#loaded = rules.ref });
    if (rules.ref === 'kern@1' && link.state.events === '') this.#setEvents(structuredClone(kernScript));

    this.#moves = movesOf(rules.section, route);
    const choice = select(this.#moves.map(({ label }, index) => [String(index), label]), '0', () => {}, { 'aria-label': 'Event to add' });
    fill(this.#adder, choice, button('Add at playhead', () => this.#add(this.#moves[Number(choice.value)].event)));
    this.#showSetup = () => fill(this.#setup, rules.picker, note(rules.description), setupFields(new Form(link, () => this.#changed())),
      h('div', { class: 'actions' },
        button('Find a route', () => { link.checkpoint(); this.#wantsRoute = true; this.#changed(); }, { 'data-focus': 'route' }),
        button('Clear events', () => { link.checkpoint(); this.#edit([]); }, { 'data-focus': 'clear' })),
      note('Nothing here is recorded.'));
    this.#showSetup();
  }

  async #findRoute() {
    const { link } = this;
    const { rules } = link.state;
    this.#wantsRoute = false;
    if (link.state.events === '') this.#setEvents([]);
    /** @type {CheckReport | undefined} */
    const report = await send({ path: 'v1/pacifist/check', body: { rules } }).catch((error) => {
      if (error.code !== 'forbidden') throw error; // with only a play key, the timeline starts empty
    });
    if (!report || rules !== link.state.rules) return;
    let at = 0;
    const route = report.witness.map((event) => ({ ...event, at: at = event.at ?? at }));
    // A witness may end on a resume that only runs the clock.
    this.#setEvents(route.at(-1)?.type === 'resume' ? route.slice(0, -1) : route);
    const story = report.start.story?.map(({ flag, count }) => `${flag}=${count}`).join(', ') ?? '';
    link.set({ flags: report.start.flags?.join(', ') ?? '', story, phase: String(report.start.phase ?? ''), length: String(Math.max(6, Math.ceil(at * 1.1))) });
    this.#showSetup();
  }

  /**
   * @param {Run} run
   * @param {number} length
   */
  #show(run, length) {
    this.#player.load(run, this.#events, length);
    this.#showEvents(run);
    fill(this.#transitionList, transitionRows(run));
    const badge = ending(run);
    if (badge.textContent !== this.#ending.textContent) fill(this.#ending, badge);
  }

  /** @param {Run | undefined} run */
  #showEvents(run) {
    fill(this.#eventList, eventRows(this.#events, run, this.#coop, {
      change: (event, changes, focus) => this.#change(event, changes, focus), remove: (event) => this.#remove(event),
    }));
    const edited = this.#edited;
    const stillEditing = edited && document.activeElement?.getAttribute('data-focus')?.startsWith(`${edited.control}-`);
    if (stillEditing) focusOn(this.element, `${edited.control}-${this.#events.indexOf(edited.event)}`);
    this.#edited = undefined;
  }

  /** @param {number} time */
  #seek(time) {
    this.#endLive();
    this.#player.pause();
    this.#player.show(time);
    this.link.set({ at: String(this.#player.time) });
  }

  #changed() {
    this.#endLive();
    this.#player.pause();
    this.#refresh();
  }

  /** @param {TimedEvent[]} events */
  #setEvents(events) {
    // Among several players, a vote must say whose it is.
    if (this.#coop) for (const event of events) event.actor ??= players[0];
    this.#events = inOrder(events);
    this.link.set({ events: JSON.stringify(this.#events) });
  }

  /** @param {TimedEvent[]} events */
  #edit(events) {
    this.#setEvents(events);
    this.#changed();
  }

  /** @param {EncounterEvent} event */
  #add(event) {
    this.#edit([...this.#events, { ...event, at: this.#player.time }]);
  }

  /** @param {TimedEvent} event */
  #remove(event) {
    this.#edit(this.#events.filter((other) => other !== event));
  }

  /**
   * Changes the event itself, so that a control drawn before the last edit still finds it.
   * @param {TimedEvent} event
   * @param {Partial<TimedEvent>} changes
   * @param {string} control
   */
  #change(event, changes, control) {
    this.#edited = { event: Object.assign(event, changes), control };
    this.#edit(this.#events);
  }

  #beginLive() {
    this.#player.pause();
    this.link.checkpoint();
    this.#setEvents([]);
    const run = this.#liveRun = new Run(openingOf(this.link.state));
    this.#reached = this.#player.time = 0;
    setText(this.#liveButton, 'End run');
    focusOn(fill(this.#controls, pad(this.#moves, this.#coop, (event) => this.#press(event), () => this.#endLive())), 'pad');
    this.#live.start(0, (time) => {
      if (run.exhausted) this.#endLive();
      else if (run.due(this.#events) <= time || time > this.#seconds('length')) this.#catchUp();
      else this.#player.follow(time);
    });
  }

  /** @param {EncounterEvent} event */
  #press(event) {
    const at = toMillisecond(Math.max(this.#live.time, this.#reached + 0.001));
    this.#setEvents([...this.#events, { ...event, at }]);
  }

  async #advanceLive() {
    const run = this.#liveRun;
    if (!run || !this.#live.running) return;
    const time = this.#reached = this.#live.time;
    if (time > this.#seconds('length')) this.link.set({ length: String(Math.ceil(time * 1.5)) });
    await run.playTo(this.#events, time).catch((error) => {
      this.#endLive();
      throw error;
    });
    if (!this.#live.running || run !== this.#liveRun) return;
    this.#show(run, this.#seconds('length'));
    this.#player.follow(time);
  }

  #endLive() {
    if (!this.#live.running) return;
    this.link.set({ at: String(toMillisecond(this.#live.time)) });
    this.#live.stop();
    setText(this.#liveButton, 'Play live');
    if (this.#controls.contains(document.activeElement)) this.#liveButton.focus();
    this.#controls.replaceChildren();
    this.#showSetup();
    this.#refresh();
  }
}

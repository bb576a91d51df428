import { Clock, prefersStillness } from './clock.js';
import { cuePanel } from './cue.js';
import { h } from './dom.js';
import { toMillisecond } from './format.js';
import { playSound } from './sound.js';
import { Lanes } from './timeline.js';
import { inSeconds } from './units.js';
import { button } from './widgets.js';

/** @import { Run } from './run.js' */
/** @import { Entry, Script } from './script.js' */
/** @import { AdvanceReply, PacifistRules } from './wire.js' */

/** Shows a run at one moment, and moves that moment by scrubbing, stepping and playing. */
export class Player {
  time = 0;
  #rest;
  #clock = new Clock();
  /** @type {Run | undefined} */
  #run;
  /** @type {AdvanceReply | undefined} */
  #heard;
  /** @type {number[]} */
  #stops = [];
  #length = 0;

  /** @param {(time: number) => void} rest is told where the playhead has come to rest */
  constructor(rest) {
    this.#rest = rest;
  }

  /**
   * @param {Run | undefined} run
   * @param {Entry[]} entries
   * @param {number | undefined} liveTime
   * @param {number} restingTime
   */
  show(run, entries, liveTime, restingTime) {
    if (run !== this.#run) this.#clock.stop(); // other work has taken its place
    this.#run = run;
    if (!run) return;
    this.#length = run.exhausted ? run.last.state.now : run.length;
    this.#stops = run.stops(entries).filter((stop) => stop <= this.#length);
    const running = liveTime ?? (this.#clock.running ? this.#clock.time : undefined);
    // Under reduced motion, it moves only when something happens.
    const time = running !== undefined && running < this.#length && prefersStillness() ? run.at(running).state.now : running ?? restingTime;
    this.time = (run.unit.isTurns ? Math.floor : toMillisecond)(Math.min(time, this.#length));

    // Sounds mark what has just been passed, so there is none on opening, editing or going back.
    const [previous, reply] = [this.#heard ? run.replies.indexOf(this.#heard) : -1, run.at(this.time)];
    const passed = previous < 0 ? [] : run.replies.slice(previous + 1, run.replies.indexOf(reply) + 1);
    playSound(passed.flatMap(({ signals }) => signals).findLast(({ sound }) => sound)?.sound ?? '');
    this.#heard = reply;
  }

  pause() {
    if (this.#clock.running) this.#seek(this.time);
  }

  /** @param {number} time */
  #seek(time) {
    this.#clock.stop();
    this.#rest(time);
  }

  #resume() {
    this.#seek(this.time);
    this.#clock.start(this.time < this.#length ? this.time : 0, (time) => time >= this.#length && this.#seek(this.#length));
  }

  /** @param {boolean} isLive */
  cue(isLive) {
    return this.#run && cuePanel(this.#run, this.time, isLive ? this.#run.encounter.cue : null);
  }

  transport() {
    const off = !this.#run;
    return h('span', { class: 'actions' },
      h('span', { class: 'joined' },
        button('Back', () => this.#seek(this.#stops.findLast((stop) => stop < this.time) ?? 0), { 'aria-label': 'Back one stop', off }),
        this.#clock.running ? button('Pause', () => this.pause(), { class: 'play' }) : button('Play', () => this.#resume(), { class: 'play', off }),
        button('Next', () => this.#seek(this.#stops.find((stop) => stop > this.time) ?? this.#length), { 'aria-label': 'Next stop', off })),
      h('span', { class: 'readout' }, (this.#run?.unit ?? inSeconds).readout(this.time)));
  }

  /**
   * @param {Script} script
   * @param {PacifistRules} rules
   */
  timeline(script, rules) {
    const [run, length, time] = [this.#run, this.#length, this.time];
    const seek = (/** @type {number} */ to) => this.#seek(to);
    return run && [
      h('div', { class: 'timeline', style: { '--now': time / length } },
        h('input', {
          type: 'range', min: 0, max: length, step: run.unit.step, value: time, 'aria-label': 'Playhead', 'aria-valuetext': run.unit.spoken(time),
          oninput: (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) => seek(currentTarget.valueAsNumber),
        }),
        h(Lanes, { run, rules, calls: run.replies.length, entries: script.entries, length, hands: { seek, script } })),
      h('div', { class: 'stops', role: 'group', 'aria-label': 'Stops' },
        this.#stops.map((stop) => button(run.unit.figure(stop), () => seek(stop), { key: stop, 'aria-current': stop === time }))),
    ];
  }
}

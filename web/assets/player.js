import { Clock, prefersStillness } from './clock.js';
import { CuePanel } from './cue.js';
import { fill, h, setText } from './dom.js';
import { seconds, toMillisecond } from './format.js';
import { Timeline } from './timeline.js';
import { button } from './widgets.js';

/** @import { Run } from './run.js' */
/** @import { TimedEvent } from './script.js' */
/** @import { Hands } from './timeline.js' */

/** Shows a run at one moment, and moves that moment by scrubbing, stepping and playing. */
export class Player {
  time = 0;
  cue = new CuePanel();
  timeline;
  stopList = h('div', { class: 'stops', role: 'group', 'aria-label': 'Stops' });
  #readout = h('span', { class: 'readout' });
  #play = button('Play', () => (this.#clock.running ? this.pause() : this.#resume()), { class: 'play' });
  transport = h('span', { class: 'actions' },
    h('span', { class: 'joined' },
      button('Back', () => this.#hands.seek(this.#stops.findLast((stop) => stop < this.time) ?? 0), { 'aria-label': 'Back one stop' }),
      this.#play,
      button('Next', () => this.#hands.seek(this.#stops.find((stop) => stop > this.time) ?? this.#length), { 'aria-label': 'Next stop' })),
    this.#readout);

  #hands;
  #clock = new Clock();
  /** @type {Run | undefined} */
  #run;
  /** @type {number[]} */
  #stops = [];
  #length = 0;

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
    this.timeline = new Timeline(hands);
  }

  /**
   * @param {Run} run
   * @param {TimedEvent[]} events
   * @param {number} length
   */
  load(run, events, length) {
    [this.#run, this.#length, this.#stops] = [run, length, run.stops(events).filter((stop) => stop <= length)];
    this.timeline.draw(run, events, length);
    fill(this.stopList, this.#stops.map((stop) => button(seconds(stop), () => this.#hands.seek(stop), { 'data-focus': `stop-${stop}` })));
    this.show(this.time);
  }

  /** @param {number} time */
  show(time) {
    if (!this.#run) return;
    this.time = toMillisecond(Math.min(time, this.#length));
    this.cue.show(this.#run, this.time);
    this.timeline.point(this.time);
    setText(this.#readout, `${this.time.toFixed(2)} s`);
    this.#stops.forEach((stop, index) => this.stopList.children[index].setAttribute('aria-current', String(stop === this.time)));
  }

  /**
   * Follows a running clock. Under reduced motion, it moves only when something happens.
   * @param {number} time
   */
  follow(time) {
    this.show(prefersStillness() && time < this.#length ? this.#run?.at(time).state.now ?? 0 : time);
  }

  pause() {
    if (!this.#clock.running) return;
    this.#clock.stop();
    setText(this.#play, 'Play');
    this.#hands.seek(this.time);
  }

  #resume() {
    this.#hands.seek(this.time); // which ends live play
    setText(this.#play, 'Pause');
    this.#clock.start(this.time < this.#length ? this.time : 0, (time) => {
      this.follow(time);
      if (time >= this.#length) this.pause();
    });
  }
}

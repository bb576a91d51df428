import { Clock } from './clock.js';
import { toast } from './dialog.js';
import { toMillisecond } from './format.js';
import { Run } from './run.js';
import { encounterWork as work, maxTime } from './script.js';
import { isWaiting } from './waiting.js';

/** @import { Opening, Script } from './script.js' */
/** @import { EncounterEvent } from './wire.js' */

/** In seconds. It is less than a game's, since all of the cue but its caption and marker waits for the reply. */
const stallAfter = 0.2;

/** A run on a real clock, or turn by turn. What is pressed goes into the script, and so stays on the timeline. */
export class LivePlay {
  /** @type {Run | undefined} */
  run;
  #script;
  #clock = new Clock();
  /** The opening and the events that the run has, to notice when other work takes their place. */
  #opening = '';
  #events = '';
  /** The clock's time at the last frame. */
  #ticked = 0;
  #wasHidden = () => { this.#ticked = this.#clock.time; };

  /** @param {Script} script */
  constructor(script) {
    this.#script = script;
  }

  /** Under turns there is no clock to stall. */
  get isBehind() {
    return this.#script.unit.isTurns ? isWaiting() : this.run?.encounter.stalled === true;
  }

  /** @param {Opening} opening */
  begin(opening) {
    const run = this.run = new Run(opening, Math.max(1, Number(work.state.length) || 0));
    [this.#opening, this.#events, this.#ticked] = [JSON.stringify(opening), work.state.events, 0];
    document.addEventListener('visibilitychange', this.#wasHidden); // time out of sight is no part of the fight
    run.encounter.stallAfter = stallAfter;
    run.encounter.tick(0);
    this.#clock.start(0, (time) => {
      run.encounter.tick(Math.max(0, time - this.#ticked));
      this.#ticked = time;
    });
  }

  /**
   * Gives the run, if it goes on.
   * @param {Opening | undefined} opening the view's
   */
  follow(opening) {
    const { run } = this;
    if (!run) return undefined;
    const { now } = run.encounter;
    if (JSON.stringify(opening) !== this.#opening || work.state.events !== this.#events) {
      this.#stop();
      toast('The run has ended, since its rules or its setup changed.');
    } else if (run.problem || run.exhausted || (run.last?.state.result && run.last.next_at < 0)) {
      if (run.problem) toast('The run has ended, since a call failed. What you pressed is on the timeline.');
      this.end(run.last?.state.now);
    } else if (now >= run.length) {
      run.length = Math.ceil(now * 1.5);
      work.set({ length: String(run.length) });
    }
    return this.run;
  }

  /** @param {EncounterEvent} event */
  press(event) {
    if (!this.run) return;
    // Each has an instant of its own, after all that the server has heard of, so that the timeline plays it the same way.
    const at = toMillisecond(Math.max(this.run.encounter.now, this.#script.entries.at(-1)?.event.at ?? 0) + 0.001);
    this.run.send(this.#script.append({ ...event, at: this.#script.unit.isTurns ? maxTime : at }));
    this.#events = work.state.events;
  }

  /** @param {number} [at] where to leave the playhead */
  end(at = this.run?.encounter.now) {
    if (!this.run) return;
    this.#stop();
    work.set({ at: String(at) });
    work.give({ events: work.state.events }); // so that many runs do not crowd out what was placed by hand
  }

  #stop() {
    this.run?.close();
    this.run = undefined;
    this.#clock.stop();
    document.removeEventListener('visibilitychange', this.#wasHidden);
  }
}

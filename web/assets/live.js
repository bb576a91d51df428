import { Clock } from './clock.js';
import { toMillisecond } from './format.js';
import { Action } from './query.js';
import { Run } from './run.js';
import { encounterWork as work, maxTime } from './script.js';

/** @import { Opening, Script } from './script.js' */
/** @import { EncounterEvent } from './wire.js' */

/** An encounter on a real clock, or turn by turn. What is pressed goes into the script, and so stays on the timeline. */
export class LivePlay {
  /** @type {Run | undefined} */
  run;
  calls = new Action();
  #script;
  #clock = new Clock();
  /** The last instant that the server has been, or is being, told of. */
  #reached = 0;

  /** @param {Script} script */
  constructor(script) {
    this.#script = script;
  }

  get time() {
    return this.#script.unit.isTurns ? this.run?.last?.state.now ?? 0 : this.#clock.time;
  }

  /** Under turns, whatever is pressed is due at once. */
  get #horizon() {
    return this.#script.unit.isTurns ? maxTime : this.time;
  }

  /** @param {Opening} opening */
  begin(opening) {
    work.replace('Before playing live', { events: '[]' });
    const run = this.run = new Run(opening, Math.max(1, Number(work.state.length) || 0));
    this.#reached = 0;
    this.#clock.start(0, () => {
      if (this.time >= run.length) work.set({ length: String(run.length = Math.ceil(this.time * 1.5)) });
      if (run.due(this.#script.entries) <= this.#horizon && !this.calls.isRunning) this.calls.run(() => this.#advance(run));
    });
  }

  /** @param {EncounterEvent} event */
  press(event) {
    this.#script.append({ ...event, at: toMillisecond(Math.max(this.#horizon, this.#reached + 0.001)) });
  }

  /** @param {number} [at] where to leave the playhead */
  end(at = this.time) {
    if (!this.run) return;
    this.run = undefined;
    this.#clock.stop();
    work.set({ at: String(toMillisecond(at)) });
    work.give({ events: work.state.events }); // so that many runs do not crowd out what was placed by hand
  }

  /** @param {Run} run */
  async #advance(run) {
    if (run !== this.run) return;
    try {
      await run.playTo(this.#script.entries, this.#reached = this.#horizon, this.#script.unit.isTurns);
    } catch (error) {
      if (run === this.run) this.end();
      throw error;
    }
    const { state, next_at: nextAt } = run.last;
    if (run === this.run && (run.exhausted || (state.result && nextAt < 0))) this.end(state.now);
  }
}

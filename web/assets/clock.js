import { redraw } from './dom.js';

/** The playhead's motion. It starts only when asked. */
export class Clock {
  #frame = 0;
  #from = 0;
  #startedAt = 0;

  get running() {
    return this.#frame !== 0;
  }

  get time() {
    return this.#from + (performance.now() - this.#startedAt) / 1000;
  }

  /**
   * @param {number} from seconds
   * @param {(time: number) => unknown} onFrame
   */
  start(from, onFrame) {
    this.stop();
    [this.#from, this.#startedAt] = [from, performance.now()];
    const tick = () => {
      this.#frame = requestAnimationFrame(tick);
      onFrame(this.time);
      redraw();
    };
    this.#frame = requestAnimationFrame(tick);
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }
}

/** Whether things should jump from one moment to the next, and not glide. */
export function prefersStillness() {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

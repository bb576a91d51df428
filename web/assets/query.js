// The two ways to call the server. A Query keeps an answer up with its question, and knows when it has not.
// An Action does something once.

import { Problem } from './api.js';
import { toast } from './dialog.js';
import { redraw } from './dom.js';
import { count } from './format.js';
import { isWaiting, lateAnswers, patience } from './waiting.js';

let running = 0;
let retries = 0;
let rechecks = 0;

export const isBusy = () => running > 0;

/** Has every query that failed ask again. */
export function retryAll() {
  retries++;
  redraw();
}

/** Has every query that failed, or whose answer can change, ask again. */
export function recheckAll() {
  rechecks++;
  retryAll();
}

/**
 * Gives the problem that the work met, if any. The page is busy until then.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work) {
  running++;
  try {
    await work();
    return undefined;
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  } finally {
    running--;
    redraw();
  }
}

/** @template Question, Answer */
export class Query {
  /** @type {Answer | undefined} the last answer, which may be to an older question */
  value;
  /** @type {Problem | undefined} */
  problem;
  #work;
  #pause;
  /** @type {{text: string, question: Question} | undefined} */
  #asked;
  /** @type {object | undefined} */
  #answered;
  #retries = retries;
  #rechecks = rechecks;
  #isChangeable = false;
  #isRunning = false;
  #isLate = false;

  /**
   * @param {(question: Question) => Promise<Answer>} work
   * @param {number} [pause] milliseconds for which a changed question must stand, as in typing
   */
  constructor(work, pause = 0) {
    this.#work = work;
    this.#pause = pause;
  }

  /** Says that others can change the answer, as by playing or publishing. */
  changeable() {
    this.#isChangeable = true;
    return this;
  }

  /** The answer, if it is to the present question. */
  get current() {
    return this.#answered === this.#asked ? this.value : undefined;
  }

  /** Whether `value` must not be taken for the answer. */
  get isStale() {
    return this.#isLate || this.problem !== undefined;
  }

  /**
   * A view asks each time it is drawn. The server is called only if the question has changed.
   * @param {Question} question plain data
   */
  ask(question) {
    const text = JSON.stringify(question);
    const isNew = text !== this.#asked?.text || (this.problem && (this.#retries !== retries || (this.problem.isMended && !this.#isRunning)));
    if (isNew || (this.#isChangeable && this.#rechecks !== rechecks)) {
      const stands = text === this.#asked?.text && this.#answered === this.#asked; // until the server says otherwise
      this.#asked = { text, question };
      if (stands) this.#answered = this.#asked;
      if (!this.#isRunning) this.#drain();
    }
    [this.#retries, this.#rechecks] = [retries, rechecks];
    return this;
  }

  /** For when the server has changed, and the question has not. */
  renew() {
    if (this.#asked) this.#asked = { ...this.#asked, text: '' };
    redraw();
  }

  /** One call runs at a time, so a slow reply never overwrites a newer one. */
  async #drain() {
    this.#isRunning = true;
    const timer = setTimeout(() => { this.#isLate = true; redraw(); }, patience + this.#pause);
    await attempt(async () => {
      /** @type {object | undefined} */
      let asked;
      while (this.#asked && asked !== this.#asked) {
        const own = this.#asked;
        asked = own;
        if (this.#pause && this.value) await new Promise((resolve) => { setTimeout(resolve, this.#pause); });
        if (own !== this.#asked) continue;
        const problem = await attempt(async () => { [this.value, this.#answered] = [await this.#work(own.question), own]; });
        if (own === this.#asked) this.problem = problem;
      }
      this.#isRunning = this.#isLate = false;
    }).finally(() => clearTimeout(timer));
  }
}

export class Action {
  /** @type {Problem | undefined} */
  problem;
  /** @type {(() => Promise<unknown>)[]} */
  #queue = [];
  /** @type {(() => Promise<unknown>) | undefined} */
  #failed;

  get isRunning() {
    return this.#queue.length > 0;
  }

  /** Whether it is held up by the server, and so takes no more work. */
  get isHeld() {
    return this.isRunning && isWaiting();
  }

  /**
   * Takes its turn after any work that is running. If that fails or is answered late, this is dropped.
   * @param {() => Promise<unknown>} work
   */
  run(work) {
    this.#queue.push(work);
    if (this.#queue.length > 1) return;
    attempt(async () => {
      try {
        while (this.#queue.length > 0) {
          const lateBefore = lateAnswers();
          await this.#queue[0]();
          const done = this.#queue.splice(0, lateAnswers() === lateBefore ? 1 : Infinity);
          if (done.length > 1) toast(`rulesd is slow, so ${count(done.length - 1, 'later click')} did nothing.`);
        }
        this.dismiss();
        retryAll(); // the server may be back
      } catch (error) {
        [this.#failed, this.#queue] = [this.#queue[0], []];
        if (!(error instanceof Problem)) throw error;
        this.problem = error;
      }
    });
  }

  retry() {
    if (this.#failed) this.run(this.#failed);
  }

  dismiss() {
    this.problem = this.#failed = undefined;
  }
}

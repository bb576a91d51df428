import { find } from './dom.js';
import { showProblem } from './widgets.js';

let running = 0;

/**
 * Marks the page busy until the work is done.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function busy(work) {
  find('main').setAttribute('aria-busy', String(++running > 0));
  try {
    return await work();
  } finally {
    find('main').setAttribute('aria-busy', String(--running > 0));
  }
}

/**
 * Returns a function that starts the work. Asked while it is running, it runs
 * once more afterwards, so a slow reply never overwrites a newer one.
 * @param {Element} problems where a refusal is shown
 * @param {() => Promise<unknown>} work
 */
export function task(problems, work) {
  /** @type {Promise<void> | undefined} */
  let current;
  let wanted = false;

  async function drain() {
    try {
      while (wanted) {
        wanted = false;
        await work().then(() => problems.replaceChildren(), (error) => showProblem(problems, error));
      }
    } finally {
      current = undefined;
    }
  }

  return () => {
    wanted = true;
    return current ??= busy(drain);
  };
}

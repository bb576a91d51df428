// A view keeps all of its state in the URL's fragment, so the address is always a link that restores it.

import { Problem } from './api.js';

const isSwitch = (/** @type {string} */ value) => value === 'true' || value === 'false';

/** @template {Record<string, string>} State */
export class Link {
  #view;
  #defaults;

  /**
   * @param {string} view
   * @param {State} defaults
   * @param {URLSearchParams} given
   */
  constructor(view, defaults, given) {
    for (const [name, value] of given) {
      if (!Object.hasOwn(defaults, name)) {
        throw new Problem({ detail: `The link has an unknown setting, "${name}". This view takes ${Object.keys(defaults).join(', ')}.` });
      }
      if (isSwitch(defaults[name]) && !isSwitch(value)) throw new Problem({ detail: `The link's "${name}" is "${value}"; give true or false.` });
    }
    this.#view = view;
    this.#defaults = defaults;
    /** @type {State} */
    this.state = { ...defaults, ...Object.fromEntries(given) };
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    Object.assign(this.state, changes);
    window.dispatchEvent(new Event('linkchange'));
  }

  /** Lets the browser's Back return to the present state, before a change that would lose work. */
  checkpoint() {
    history.replaceState(null, '', this.href());
    history.pushState(null, '', this.href());
  }

  /** @param {Partial<State>} [changes] */
  href(changes) {
    const changed = Object.entries({ ...this.state, ...changes }).filter(([name, value]) => value !== this.#defaults[name]);
    return fragment(this.#view, Object.fromEntries(changed));
  }
}

/**
 * @param {string} view
 * @param {Record<string, string>} settings
 */
export function fragment(view, settings) {
  const query = String(new URLSearchParams(settings));
  return `#${view}${query && '?'}${query}`;
}

/** @param {string} hash */
export function readFragment(hash) {
  const [view, ...query] = hash.slice(1).split('?');
  return { view, settings: new URLSearchParams(query.join('?')) };
}

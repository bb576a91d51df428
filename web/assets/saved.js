/**
 * A text that outlasts the page: in sessionStorage for one tab, or in localStorage for all.
 * @param {string} name
 * @param {'localStorage' | 'sessionStorage'} storage
 */
export function saved(name, storage) {
  const key = `rulesd.${name}`;
  /** What could not be stored still lasts as long as the page. */
  let unstored = '';
  return {
    get: () => unstored || (attempt(() => window[storage].getItem(key)) ?? ''),
    /**
     * Tells whether it will outlast the page.
     * @param {string} next
     */
    set(next) {
      const isStored = attempt(() => {
        window[storage].removeItem(key); // so that an older text is never taken for this one
        window[storage].setItem(key, next);
        return true;
      }) ?? false;
      unstored = isStored ? '' : next;
      return isStored;
    },
  };
}

/**
 * A browser throws on any use of a storage that it blocks, or that is full.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * A text that outlasts the page. It is read from the first storage that has it, and written to all.
 * @param {string} name
 * @param {('localStorage' | 'sessionStorage')[]} storages
 */
export function saved(name, ...storages) {
  const key = `rulesd.${name}`;
  let value = storages.map((storage) => attempt(() => window[storage].getItem(key))).find(Boolean) ?? '';
  return {
    get: () => value,
    /** The text as another tab may have left it. */
    shared: () => attempt(() => localStorage.getItem(key)) ?? '',
    /**
     * Tells whether it will outlast the page.
     * @param {string} next
     */
    set(next) {
      value = next;
      return storages.map((storage) => attempt(() => {
        window[storage].removeItem(key); // so that an older text is never taken for this one
        window[storage].setItem(key, next);
        return true;
      })).includes(true);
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

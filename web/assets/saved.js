// A browser that blocks storage throws on any use of it. The page then remembers until it is closed.

/**
 * @param {'localStorage' | 'sessionStorage'} storage
 * @param {string} name
 */
export function saved(storage, name) {
  const key = `rulesd.${name}`;
  let value = attempt(() => window[storage].getItem(key)) ?? '';
  return {
    get: () => value,
    /** @param {string} next */
    set(next) {
      value = next;
      attempt(() => window[storage].setItem(key, next));
    },
  };
}

/**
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

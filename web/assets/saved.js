/** @type {Map<string, string>} what the browser would not store, which lasts only as long as the page */
const unstored = new Map();

export const isAllStored = () => unstored.size === 0;

/**
 * A text that outlasts the page: in sessionStorage for one tab, or in localStorage for all.
 * @param {string} name
 * @param {'localStorage' | 'sessionStorage'} storage
 */
export function saved(name, storage) {
  const key = `rulesd.${name}`;
  const place = `${storage} ${key}`;
  return {
    get: () => unstored.get(place) ?? attempt(() => window[storage].getItem(key)) ?? '',
    /** @param {string} next if it does not fit, the stored text stays */
    set(next) {
      unstored.set(place, next);
      attempt(() => {
        window[storage].setItem(key, next);
        unstored.delete(place);
      });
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

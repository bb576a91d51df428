/** @type {Map<string, string>} what its own storage would not take */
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
  // A tab's storage has room of its own, so it carries that through a reload.
  const carried = attempt(() => sessionStorage.getItem(place));
  if (carried) unstored.set(place, carried);
  return {
    get: () => unstored.get(place) ?? attempt(() => window[storage].getItem(key)) ?? '',
    /** @param {string} next if it does not fit, the stored text stays */
    set(next) {
      unstored.set(place, next);
      attempt(() => {
        window[storage].setItem(key, next);
        unstored.delete(place);
      });
      attempt(() => (unstored.has(place) ? sessionStorage.setItem(place, next) : sessionStorage.removeItem(place)));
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

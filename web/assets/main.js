import { asCurl } from './api.js';
import { copy } from './dialog.js';
import { fill, find, h } from './dom.js';
import { openEncounter } from './encounter.js';
import { key } from './key.js';
import { readFragment } from './link.js';
import { openRecords } from './records.js';
import { openReference } from './reference.js';
import { openRules } from './rules.js';
import { saved } from './saved.js';
import { openStrike } from './strike.js';
import { showProblem } from './widgets.js';

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {{href(): string}} link
 * @property {() => import('./api.js').Call} call the call behind what is shown
 * @property {() => void} [close]
 */

/** @type {{name: string, title: string, open: (settings: URLSearchParams) => View}[]} */
const views = [
  { name: 'strike', title: 'Strike', open: openStrike },
  { name: 'encounter', title: 'Encounter', open: openEncounter },
  { name: 'rules', title: 'Rules', open: openRules },
  { name: 'records', title: 'Records', open: openRecords },
  { name: 'api', title: 'API', open: openReference },
];

const tabs = views.map(({ name, title }) => h('a', { href: `#${name}` }, title));

/** @type {View | undefined} */
let shown;
let shownIndex = 0;

function route() {
  shown?.close?.();
  shown = undefined;
  const { view, settings } = readFragment(location.hash);
  shownIndex = Math.max(0, views.findIndex(({ name }) => name === view));
  const { name, title, open } = views[shownIndex];
  document.title = `${title} · rulesd workbench`;
  tabs.forEach((tab, index) => tab.setAttribute('aria-current', index === shownIndex ? 'page' : 'false'));
  const main = find('main');
  try {
    shown = open(settings);
    fill(main, shown.element);
    tabs[shownIndex].href = shown.link.href();
  } catch (error) {
    showProblem(main, error);
    main.append(h('p', {}, h('a', { href: `#${name}` }, 'Start afresh')));
    main.setAttribute('aria-busy', 'false');
  }
}

let addressTimer = 0;

// Each tab leads back to where its view was left. The address follows a little later,
// since browsers ration changes to it and a scrubber makes many.
function followLink() {
  if (!shown) return;
  const [view, hash] = [shown, location.hash];
  tabs[shownIndex].href = view.link.href();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    if (view === shown && hash === location.hash) history.replaceState(null, '', view.link.href());
  }, 250);
}

function setUpTools() {
  find('#copy-curl').addEventListener('click', () => shown && copy('curl command', asCurl(shown.call())));
  find('#copy-link').addEventListener('click', () => shown && copy('link', new URL(shown.link.href(), location.href).href));

  find('#forget-key').hidden = key.get() === '';
  find('#forget-key').addEventListener('click', () => {
    key.set('');
    location.reload();
  });

  const theme = saved('localStorage', 'theme');
  const root = document.documentElement;
  root.style.colorScheme = theme.get();
  find('#theme').addEventListener('click', () => {
    const dark = theme.get() ? theme.get() === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    theme.set(root.style.colorScheme = dark ? 'light' : 'dark');
  });
}

fill(find('nav'), tabs);
setUpTools();
window.addEventListener('hashchange', route);
window.addEventListener('linkchange', followLink);
route();

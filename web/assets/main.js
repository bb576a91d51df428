import { Problem, asCurl } from './api.js';
import { ask, copy } from './dialog.js';
import { DifficultyView, difficultyWork } from './difficulty.js';
import { h, mount, redraw } from './dom.js';
import { rulesWork } from './draft.js';
import { EncounterView } from './encounter.js';
import { strikeWork } from './fight.js';
import { enterKey, hasKeys, key } from './key.js';
import { isBusy, retryAll } from './query.js';
import { RecordsView, recordsWork } from './records.js';
import { ReferenceView, referenceWork } from './reference.js';
import { RulesView } from './rules.js';
import { saved } from './saved.js';
import { encounterWork } from './script.js';
import { StrikeView } from './strike.js';
import { trouble, waitingMark } from './trouble.js';
import { button, note } from './widgets.js';
import { readLink } from './work.js';

/**
 * @typedef {object} View
 * @property {() => import('./dom.js').Child} draw
 * @property {() => import('./api.js').Call} call the call behind what is shown
 * @property {() => Record<string, string>} [pins] settings that make a link mean the same to anyone
 * @property {() => void} [close]
 */

/** @type {{title: string, work: import('./work.js').Work<any>, View: new () => View}[]} */
const tabs = [
  { title: 'Strike', work: strikeWork, View: StrikeView },
  { title: 'Encounter', work: encounterWork, View: EncounterView },
  { title: 'Difficulty', work: difficultyWork, View: DifficultyView },
  { title: 'Rules', work: rulesWork, View: RulesView },
  { title: 'Records', work: recordsWork, View: RecordsView },
  { title: 'API', work: referenceWork, View: ReferenceView },
];

/** Browsers refuse a much longer address. */
const maxAddress = 500_000;

let tab = tabs[0];
/** @type {View | undefined} */
let view;
/** @type {Problem | undefined} */
let badLink;
let addressTimer = 0;

function route() {
  leave();
  const { view: name, settings } = readLink(location.hash);
  tab = tabs.find(({ work }) => work.view === name) ?? tabs[0];
  document.title = `${tab.title} · rulesd workbench`;
  view = badLink = undefined;
  try {
    // An entry that the page has marked holds an old copy of the work, and is no link.
    if (settings && !(history.state?.visited && tab.work.isSaved)) tab.work.open(settings);
    view = new tab.View();
    writeAddress();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    badLink = error;
  }
  redraw();
}

function leave() {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.dispatchEvent(new Event('change')); // which enters what was being typed
  view?.close?.();
}

function writeAddress() {
  const href = tab.work.href(view?.pins?.());
  const address = href.length > maxAddress ? `#${tab.work.view}` : href;
  if (address !== location.hash || !history.state) history.replaceState({ visited: true }, '', address);
}

/** The address follows a little later, since browsers ration changes to it and a scrubber makes many. */
function followWork() {
  const [shown, hash] = [view, location.hash];
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => shown && shown === view && hash === location.hash && writeAddress(), 250);
}

async function chooseEarlierWork() {
  const { work } = tab;
  const earlier = work.earlier();
  const choices = earlier.map(({ label, time, state }, index) => h('label', { class: 'toggle' },
    h('input', { type: 'radio', name: 'index', value: index, checked: index === 0 }),
    h('span', {}, label, h('small', {}, [work.summary({ ...work.defaults, ...state }), new Date(time).toLocaleString()].filter(Boolean).join(' · ')))));
  const answers = await ask('Earlier work', 'Bring back', h('div', { class: 'scroller choices' }, choices), note('What is in the view now is kept here too.'));
  if (!answers) return;
  view?.close?.();
  work.restore(earlier[Number(answers.get('index'))]);
  view = new tab.View();
}

const theme = saved('theme', 'localStorage');

function switchTheme() {
  const isDark = theme.get() ? theme.get() === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  theme.set(document.documentElement.style.colorScheme = isDark ? 'light' : 'dark');
}

function tools() {
  const copyCall = (/** @type {import('./api.js').Call} */ call) => copy('curl command', asCurl(call), call.warning);
  return h('div', { class: 'tools' },
    button('Earlier work', chooseEarlierWork, { off: !view || !tab.work.hasEarlier }),
    button('Copy as curl', () => view && copyCall(view.call()), { off: !view }),
    button('Copy link', () => copy('link', new URL(tab.work.href(view?.pins?.()), location.href).href), { off: !view }),
    hasKeys() && button('Enter key', async () => await enterKey() && retryAll()),
    key.get() && button('Forget key', () => { key.set(''); location.reload(); }),
    button('', switchTheme, { id: 'theme', 'aria-label': 'Switch between light and dark', title: 'Light or dark' }));
}

function page() {
  const content = view?.draw() ?? [trouble([{ problem: badLink }]), h('p', {}, h('a', { href: `#${tab.work.view}` }, 'Go on without the link'))];
  followWork();
  return [
    h('header', { class: 'top' },
      h('h1', {}, h('img', { src: 'assets/icon.svg', alt: '', width: 24, height: 24 }), 'rulesd ', h('span', {}, 'workbench')),
      h('nav', { 'aria-label': 'Views' }, tabs.map((each) => h('a', { href: `#${each.work.view}`, 'aria-current': each === tab && 'page' }, each.title))),
      tools()),
    h('main', { 'aria-busy': isBusy(), key: tab.title }, content),
    waitingMark(),
  ];
}

document.documentElement.style.colorScheme = theme.get();
window.addEventListener('hashchange', route);
window.addEventListener('beforeunload', leave);
window.addEventListener('focus', retryAll); // the user may have been away to start the server
route();
mount(page);

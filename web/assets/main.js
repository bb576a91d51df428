import { Problem, asCurl, flawOf } from './api.js';
import { CampaignView, campaignWork } from './campaign.js';
import { ask, copy, toast } from './dialog.js';
import { difficultyWork } from './difficulty-setup.js';
import { DifficultyView } from './difficulty.js';
import { h, mount, redraw } from './dom.js';
import { rulesWork } from './draft.js';
import { EncounterView } from './encounter.js';
import { strikeWork } from './fight.js';
import { enterKey, hasKeys, key } from './key.js';
import { isBusy, recheckAll } from './query.js';
import { RecordsView, recordsWork } from './records.js';
import { ReferenceView, referenceWork } from './reference.js';
import { RulesView } from './rules.js';
import { isAllStored, saved } from './saved.js';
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
  { title: 'Campaign', work: campaignWork, View: CampaignView },
  { title: 'Rules', work: rulesWork, View: RulesView },
  { title: 'Records', work: recordsWork, View: RecordsView },
  { title: 'API', work: referenceWork, View: ReferenceView },
];

let tab = tabs[0];
/** @type {View | undefined} */
let view;
/** @type {Problem | undefined} */
let badLink;

function route() {
  leave();
  const { view: name, settings } = readLink(location.hash);
  tab = tabs.find(({ work }) => work.view === name) ?? tabs[0];
  document.title = `${tab.title} · rulesd workbench`;
  view = badLink = undefined;
  try {
    if (settings) tab.work.open(settings);
    // A link is opened once. Left in the address, a reload or Back would open it again over later work.
    history.replaceState(null, '', `#${tab.work.view}`);
    view = new tab.View();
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
  theme.set(isDark ? 'light' : 'dark');
  document.documentElement.style.colorScheme = theme.get();
}

/** @param {import('./api.js').Call} call */
function copyCall(call) {
  const flaw = flawOf(call);
  return flaw ? toast(flaw.message) : copy('curl command', asCurl(call), call.warning);
}

function tools() {
  return h('div', { class: 'tools' },
    button('Earlier work', chooseEarlierWork, { off: !view || !tab.work.hasEarlier }),
    button('Copy as curl', () => view && copyCall(view.call()), { off: !view }),
    button('Copy link', () => copy('link', new URL(tab.work.href(view?.pins?.()), location.href).href), { off: !view }),
    hasKeys() && button('Enter key', () => enterKey()),
    key.get() && button('Forget key', () => { key.set(''); location.reload(); }));
}

function page() {
  const content = view?.draw() ?? [trouble([{ problem: badLink }]), h('p', {}, h('a', { href: `#${tab.work.view}` }, 'Go on without the link'))];
  return [
    h('header', { class: 'top' },
      h('h1', {}, h('img', { src: 'assets/icon.svg', alt: '', width: 24, height: 24 }), 'rulesd ', h('span', {}, 'workbench')),
      h('nav', { 'aria-label': 'Views' }, tabs.map((each) => h('a', { href: `#${each.work.view}`, 'aria-current': each === tab && 'page' }, each.title))),
      tools(), button('', switchTheme, { id: 'theme', 'aria-label': 'Switch between light and dark', title: 'Light or dark' })),
    h('main', { 'aria-busy': isBusy(), key: tab.title },
      !isAllStored() && h('p', { class: 'callout warn unstored', role: 'status' }, 'This browser\'s storage is full or blocked, so some of your work, and of Earlier work, may not outlast this tab or a reload.'),
      content),
    waitingMark(),
  ];
}

document.documentElement.style.colorScheme = theme.get();
window.addEventListener('hashchange', route);
window.addEventListener('beforeunload', leave);
window.addEventListener('focus', recheckAll); // the user may have been away to start the server, or to change it
route();
mount(page);

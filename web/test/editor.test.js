// The rule editor, by the keyboard.

import assert from 'node:assert/strict';

import { ailingScene, scene } from './bench.js';
import { readDocument, writeDocument } from './document.js';

const mistaken = { refusals: [400, 422] };
const editor = (bench) => bench.field('Rule document');
const options = (bench) => bench.page.getByRole('listbox', { name: 'Completions' }).getByRole('option');
const underlined = (bench) => bench.page.locator('.mistake').allTextContents();
/** The line above each message. */
const blamed = (bench) => bench.page.locator('.cm-line:has(+ .mistake-message)').allTextContents();

async function press(bench, ...keys) {
  for (const key of keys) await bench.page.keyboard.press(key);
}

/** Puts in a text, with the cursor at its ‸. */
async function start(bench, text) {
  const [before, after] = text.split('‸');
  await writeDocument(bench.page, before + after);
  await press(bench, ...[...after].map(() => 'ArrowLeft'));
}

async function offered(bench, text) {
  await start(bench, text);
  await options(bench).first().waitFor({ state: 'detached' });
  await press(bench, 'Control+Space');
  await options(bench).first().waitFor();
  return options(bench).allTextContents();
}

/** CodeMirror ignores keys for a moment after its list opens, and never a click. */
function pick(bench, name) {
  return options(bench).getByText(name, { exact: true }).click();
}

scene('typing indents, undoes and searches, and Tab leaves', mistaken, async (bench) => {
  const { keyboard } = bench.page;
  await bench.open('rules');
  await editor(bench).press('Control+a');
  await keyboard.type('a1:\n- b1: {c1: 1}\nd1:\ne1: 2');
  const typed = 'a1:\n  - b1: {c1: 1}\n    d1:\n      e1: 2';
  assert.equal(await readDocument(bench.page), typed);

  await press(bench, 'Control+f');
  await keyboard.type('b1: {c1');
  await press(bench, 'Enter');
  await bench.requireAccessibleEverywhere();
  await press(bench, 'Escape');
  await keyboard.type('9');
  assert.equal(await readDocument(bench.page), typed.replace('b1: {c1', '9'));
  await press(bench, 'Control+z');
  assert.equal(await readDocument(bench.page), typed);
  await press(bench, 'Control+y');
  assert.equal(await readDocument(bench.page), typed.replace('b1: {c1', '9'));

  assert.equal(await bench.focused(), 'Rule document');
  await press(bench, 'Tab');
  assert.notEqual(await bench.focused(), 'Rule document');
});

scene('a long line wraps, further in than it began', { viewport: { width: 360, height: 740 } }, async (bench) => {
  await bench.open('rules', { text: `name: wordy\nextends: kern\npacifist:\n  captions:\n    failed: ${'no '.repeat(30)}\n` });
  assert.equal(await bench.page.locator('.cm-scroller').evaluate((box) => box.scrollWidth - box.clientWidth), 0);
  const [key, rest] = await bench.page.locator('.cm-line', { hasText: 'failed' }).evaluate((line) => [line.querySelector('span'), line].map((node) => {
    const range = new Range();
    range.selectNodeContents(node);
    return [...range.getClientRects()].at(-1).left;
  }));
  assert.ok(rest > key, `the last row starts at ${rest}, and the key at ${key}`);
});

scene('a text that is opened is no edit, whatever its line ends', {}, async (bench) => {
  const text = 'name: windows\r\nextends: kern\r\n';
  const kept = () => bench.page.evaluate(() => Object.values(sessionStorage).join());
  await bench.open('rules', { text });
  await editor(bench).press('Control+z');
  assert.equal(await readDocument(bench.page), text.replaceAll('\r', ''));
  assert.ok((await kept()).includes(JSON.stringify(text)));

  await bench.open('rules', { text: 'name: other\nextends: kern\n' });
  await bench.bringBack();
  await editor(bench).press('Control+z');
  assert.match(await readDocument(bench.page), /windows/);
  assert.ok((await kept()).includes(JSON.stringify(text)));
});

scene('a mistake is marked on its key, with its message as text', mistaken, async (bench) => {
  await bench.open('rules', { text: 'name: a\nextends: kern\npacifist:\n  boss: {name: B, "<img/>": 1}\n  endings: [{name: c, by: d, result: spared, rewads: [e]}]\n' });
  assert.deepEqual(await underlined(bench), ['"<img/>": 1', 'rewads']);
  assert.match(await bench.page.locator('.mistake-message').last().innerText(), /^rewads: .*did you mean "rewards"/);
  assert.equal(await editor(bench).getAttribute('aria-invalid'), 'true');
  await bench.requireAccessibleEverywhere();

  await bench.enter('Rule document', 'name: a\nextends: kern\n');
  assert.deepEqual(await blamed(bench), []);
  assert.equal(await editor(bench).getAttribute('aria-invalid'), 'false');
});

scene('a mark keeps to its line while the server is behind', mistaken, async (bench) => {
  await bench.open('rules', { text: 'name: a\ndescripton: b\nextends: kern\n' });
  const held = [];
  let arrived;
  const nextCall = () => new Promise((resolve) => { arrived = resolve; });
  await bench.page.route(/dry_run/, (route) => { held.push(route); arrived(); });
  // A late answer has the page drop every mark, which would hide a wrong one.
  await bench.page.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = (act, delay) => (delay >= 1000 ? 0 : setTimeout(act, delay));
  });

  let call = nextCall();
  await editor(bench).press('Control+Home');
  await press(bench, 'Enter');
  await call;
  await press(bench, 'Enter');
  assert.deepEqual(await blamed(bench), ['descripton: b']);

  call = nextCall();
  await held[0].continue(); // which says line 3, where the name now is
  await call;
  assert.ok(!(await blamed(bench)).includes('name: a'));
  await held[1].continue();
  await bench.settled();
  assert.deepEqual(await blamed(bench), ['descripton: b']);
});

scene('keys and values are completed from the schema', mistaken, async (bench) => {
  await bench.open('rules');
  assert.deepEqual(await offered(bench, 'name: a\n‸\ntests: []'), ['$schema', 'campaign', 'description', 'extends', 'mercy', 'pacifist', 'version']);
  for (const [text, wanted, unwanted] of [
    ['mercy:\n  kinds:\n    constructor:\n      ‸', 'damage_cap', 'kinds'],
    ['pacifist:\n  boss:\n    name: a\n  ‸', 'condition', 'boss'],
    ['pacifist: {boss: {name: a, ‸}}', 'health', 'name'],
    ['pacifist:\n  condition:\n    all:\n      - count: {‸', 'times', 'all'],
    ['pacifist:\n  endings:\n    - ‸', 'by', 'boss'],
    ['pacifist:\n  endings:\n    - name: a\n      ‸', 'by', 'name'],
    ['pacifist:\n  endings: [{result: ‸}]', 'spared', 'null'],
    ['tests:\n  - request:\n      events: []\n      ‸', 'start', 'attacker'],
    ['tests:\n  - expect:\n      destroyed: ‸', 'true', 'destroyed'],
  ]) {
    const names = await offered(bench, text);
    assert.ok(names.includes(wanted) && !names.includes(unwanted), `${text} offers ${names}`);
  }

  await start(bench, 'pacifist:\n  ‸');
  await bench.page.keyboard.type('default_d');
  assert.match(await bench.page.locator('.cm-completionInfo').innerText(), /damage[^]*string/);
  await bench.requireAccessibleEverywhere();
  await pick(bench, 'default_damage');
  await pick(bench, 'neutral');
  assert.equal(await readDocument(bench.page), 'pacifist:\n  default_damage: neutral');
});

ailingScene('typing goes on without the schema, and completion comes back', mistaken, async (bench, ailment) => {
  await bench.open('rules');
  await start(bench, 'name: a\n‸');
  const asked = bench.page.waitForEvent(ailment === 'stopped' ? 'requestfailed' : 'request', (request) => request.url().endsWith('schema.json'));
  const recover = await bench.serverIs(ailment, /schema\.json/);
  await bench.page.keyboard.type('ex');
  await asked;
  await bench.page.keyboard.type('te');
  assert.equal(await readDocument(bench.page), 'name: a\nexte');
  await recover();
  await bench.page.keyboard.type('n');
  await pick(bench, 'extends');
  assert.equal(await readDocument(bench.page), 'name: a\nextends: ');
});

scene('the other views work without the editor, and Rules says that it is missing', {}, async (bench) => {
  await bench.outage(/codemirror/);
  await bench.open('strike');
  await bench.click('Strike');
  await bench.turnTo('Rules');
  assert.match(await bench.alert(), /editor did not load/);
});

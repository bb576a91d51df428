// Each view's latest work outlasts reloads, Back and other views.

import assert from 'node:assert/strict';

import { api, base, scene } from './bench.js';
import { readDocument, writeDocument } from './document.js';

const text = (bench) => readDocument(bench.page);
const news = (bench) => bench.card('Target').getByRole('status').innerText();

scene('the editor keeps its latest text', {}, async (bench) => {
  await bench.open('strike');
  await bench.turnTo('Rules');
  await bench.enter('Rule document', 'name: first\nextends: kern\n');
  await bench.turnTo('Strike', { back: true });
  await bench.reload();
  await bench.turnTo('Rules');
  assert.match(await text(bench), /first/);

  await bench.turnTo('Encounter');
  await bench.turnTo('Rules');
  await bench.enter('Rule document', 'name: second\nextends: kern\n');
  await bench.turnTo('Encounter', { back: true });
  await bench.turnTo('Rules', { back: true });
  assert.match(await text(bench), /second/);

  await writeDocument(bench.page, 'name: third\nextends: kern\n');
  await bench.reload();
  assert.match(await text(bench), /third/);

  const other = await bench.page.context().newPage();
  await other.goto(`${base}#rules`);
  assert.match(await readDocument(other), /third/);
  await writeDocument(other, 'name: fourth\nextends: kern\n');
  await bench.page.waitForFunction(() => localStorage.getItem('rulesd.work.rules').includes('fourth'));
  await other.close();
  await bench.choose('Rule set', 'kern');
  await bench.bringBack();
  assert.match(await text(bench), /fourth/, 'one tab does not wipe out what another wrote');
});

async function secondTab(bench) {
  const other = await bench.page.context().newPage();
  await other.goto(`${base}#rules`);
  await other.locator('main[aria-busy=false]').waitFor();
  return other;
}

/** Browsers hand storage from one tab to another a little later. */
async function write(page, name, watcher) {
  await page.bringToFront();
  await writeDocument(page, `name: ${name}\nextends: kern\n`);
  await watcher.waitForFunction((text) => localStorage.getItem('rulesd.work.rules').includes(text), name);
}

scene('a second tab keeps its text through a reload, though only the first was typed in', {}, async (bench) => {
  await bench.open('rules', { text: 'name: shared\nextends: kern\n' });
  const other = await secondTab(bench);
  await write(bench.page, 'changed', other);
  await other.bringToFront();
  await other.reload();
  assert.match(await readDocument(other), /shared/);
});

scene('typing in two tabs by turns gives each one place in Earlier work', {}, async (bench) => {
  await bench.open('rules');
  await bench.enter('Rule document', 'name: only-copy\nextends: kern\n');
  await bench.click('Start a boss from it');
  const other = await secondTab(bench);
  for (let i = 0; i < 12; i++) {
    await write(other, `right-${i}`, bench.page);
    await write(bench.page, `left-${i}`, other);
  }
  await bench.button('Earlier work').click();
  const kept = await bench.page.getByRole('dialog').locator('small').allInnerTexts();
  assert.deepEqual(kept.map((each) => each.split(',')[0]), ['right-11', 'left-10', 'only-copy']);
});

scene('many copies of one document do not crowd out the only copy of another', {}, async (bench) => {
  await bench.open('rules');
  for (const name of ['rare', ...Array.from({ length: 21 }, (_, i) => `common # ${i}`)]) {
    await writeDocument(bench.page, `name: ${name}\nextends: kern\n`);
    await bench.button('Start a boss from it').dispatchEvent('click');
  }
  await bench.button('Earlier work').click();
  assert.deepEqual([await bench.page.getByRole('radio').count(), await bench.page.getByRole('radio', { name: 'rare' }).count()], [20, 1]);
});

scene('a draft in play still follows the editor after a reload', {}, async (bench) => {
  await bench.open('encounter', { rules: '@editor' });
  await bench.turnTo('Rules');
  await writeDocument(bench.page, 'name: mine\nextends: kern\n');
  await bench.turnTo('Encounter');
  assert.equal(new URL(bench.page.url()).hash, '#encounter', 'the address holds no work that a reload could bring back');
  await bench.reload();
  assert.equal(await bench.field('Rule set').inputValue(), '@editor');
});

scene('looking through recipes does not crowd out what was written', {}, async (bench) => {
  await bench.open('rules');
  await bench.enter('Rule document', 'name: mine\nextends: kern\n');
  for (let i = 0; i < 22; i++) {
    await bench.field('Recipe').selectOption({ index: i % 11 });
    await bench.field('Rule set').selectOption({ index: Math.floor(i / 11) }); // so that no two are alike
    await bench.button('Start a boss from it').dispatchEvent('click');
  }
  await bench.button('Earlier work').click();
  await bench.page.getByRole('radio', { name: 'mine, 2 lines' }).check();
  await bench.confirm('Bring back');
  assert.match(await text(bench), /mine/);
});

scene('a value that is still being typed outlasts a reload', {}, async (bench) => {
  await bench.open('strike');
  await bench.type('Seed', 'half');
  await bench.reload();
  assert.equal(await bench.field('Seed').inputValue(), 'half');
});

scene('an edited encounter is kept, and a link only sets it aside', {}, async (bench) => {
  await bench.open('encounter');
  await bench.turnTo('Strike');
  await bench.turnTo('Encounter');
  await bench.enter('Time of event 2, spare', '3');
  await bench.turnTo('Strike', { back: true });
  await bench.turnTo('Encounter', { back: true });
  await bench.reload();
  assert.equal(await bench.ending(), 'Ending: spared at 3.00 s');

  await bench.open('encounter', { events: '[{"at":1,"type":"finish"}]' });
  assert.equal(await bench.ending(), 'Ending: defeated at 1.00 s');
  await bench.bringBack();
  assert.equal(await bench.ending(), 'Ending: spared at 3.00 s');
  await bench.bringBack();
  assert.equal(await bench.ending(), 'Ending: defeated at 1.00 s');
});

scene('a fight is never carried over to another body, and can be brought back', {}, async (bench) => {
  await api('v1/rules', { name: 'no-wolves', extends: 'mineuchi@1.1.0', mercy: { bodies: { wolf: null } } });
  await bench.open('strike', { body: 'wolf', steps: 's-s-s' });
  const fight = await news(bench);
  for (const [control, choice] of [['Target body', 'human'], ['Rule set', 'no-wolves']]) {
    await bench.choose(control, choice);
    assert.equal(await news(bench), 'The target is unhurt.');
    await bench.bringBack();
    assert.equal(await news(bench), fight);
  }
});

scene('a recipe is not taken for work by hand after a reload', {}, async (bench) => {
  await bench.open('rules');
  await bench.enter('Rule document', 'description: The name of the rose\nname: mine\nextends: kern\n');
  await bench.click('Start a boss from it');
  await bench.reload();
  await bench.click('Extend mineuchi@1.1.0');
  const kept = await bench.page.evaluate(() => JSON.parse(localStorage.getItem('rulesd.earlier.rules')));
  assert.deepEqual(kept.map(({ isByHand }) => isByHand), [false, true]);
  await bench.button('Earlier work').click();
  await bench.page.getByRole('radio', { name: 'mine, 3 lines' }).waitFor();
});

scene('a full storage is told of, and loses nothing that it held', {}, async (bench) => {
  await bench.open('rules');
  await bench.enter('Rule document', 'name: first\nextends: kern\n');
  await bench.click('Start a boss from it');
  await bench.enter('Rule document', 'name: second\nextends: kern\n');
  await bench.page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
      } catch { /* a smaller one may fit */ }
    }
  });
  await bench.click('Start a boss from it');
  await bench.page.getByText('storage is full').waitFor();
  await bench.reload();
  await bench.button('Earlier work').click();
  for (const name of ['first, 2 lines', 'second, 2 lines']) await bench.page.getByRole('radio', { name }).waitFor();
});

scene('a mistake\'s line can be reached in work that was brought back', { refusals: [422] }, async (bench) => {
  await bench.open('rules', { text: 'name: a\nextend: kern\n' });
  await bench.click('Start a boss from it');
  await bench.bringBack();
  await bench.click('Line 2');
  assert.equal(await bench.focused(), 'Rule document');
});

scene('an edit can be undone after a visit to another view', { refusals: [422] }, async (bench) => {
  await bench.open('rules', { text: 'name: a' });
  await bench.field('Rule document').press('Control+End');
  await bench.page.keyboard.type('b');
  await bench.turnTo('Strike');
  await bench.turnTo('Rules');
  await bench.field('Rule document').press('Control+z');
  assert.equal(await text(bench), 'name: a');
});

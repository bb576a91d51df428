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

// The main path: write, play and publish, and then look at what a game recorded.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';

import { api, scene } from './bench.js';
import { readDocument } from './document.js';

async function play(bench, card) {
  await bench.button('Play').click();
  await bench.card(card).waitFor();
  await bench.settled();
}

scene('a mercy draft is struck under as it is written', { refusals: [422] }, async (bench) => {
  const published = await api('v1/rules');
  await bench.open('rules');
  const starter = await readDocument(bench.page);
  await play(bench, 'Target');
  await bench.enter('Melee skill', '60');
  await bench.click('Strike');
  assert.match(await bench.card('History').innerText(), /3 HP from/);

  await bench.turnTo('Rules');
  await bench.enter('Rule document', starter.replace('damage_cap: 3', 'damage_cap: 1')); // which fails its test
  await play(bench, 'Target');
  assert.match(await bench.card('History').innerText(), /1 HP from/);

  await bench.turnTo('Rules');
  await bench.enter('Rule document', starter.replace('damage_cap', 'damage_cop'));
  await bench.turnTo('Strike');
  assert.match(await bench.alert(), /mended in Rules.*damage_cop/);
  assert.deepEqual(await api('v1/rules'), published);
});

scene('a boss is started from each recipe, and played unpublished to a spare', {}, async (bench) => {
  await bench.open('rules');
  const recipes = readdirSync('../examples/recipes').filter((file) => file.endsWith('.yaml'));
  assert.equal(await bench.field('Recipe').locator('option').count(), recipes.length);
  for (const recipe of recipes) {
    await bench.choose('Recipe', recipe.replace('.yaml', ''));
    await bench.click('Start a boss from it');
    await play(bench, 'Timeline');
    assert.match(await bench.ending(), /^Ending: spared/, recipe);
    await bench.turnTo('Rules');
  }
});

scene('a boss is published, played live and recorded', {}, async (bench) => {
  await bench.open('rules', { text: 'name: toll\npacifist: {boss: {name: Troll, health: 9}, condition: {count: {action: pay, times: 1}}, outcomes: {spared: {}, defeated: {}}}' });
  await bench.button('Publish').click();
  await bench.confirm('Publish');
  await bench.page.getByRole('link', { name: 'toll@1' }).click();
  await bench.card('Timeline').waitFor();
  await bench.settled();
  await bench.click('Play live');
  await bench.press('1');
  await bench.page.getByText('Eligible: player').waitFor();
  await bench.press('s');
  await bench.button('Play live').waitFor();
  await bench.settled();
  assert.match(await bench.ending(), /^Ending: spared/);
  assert.equal(await bench.page.locator(':focus').innerText(), 'Play live');

  await api('v1/pacifist/advance', { rules: 'toll', start: { playthrough: 'bridge' }, events: [{ type: 'finish' }] });
  await bench.turnTo('Records');
  await bench.enter('Playthrough', 'bridge');
  assert.deepEqual(await bench.rows('Endings, oldest first'), [['toll', 'defeated']]);
  await bench.turnTo('API');
  await bench.click('POST /v1/mercy/strike');
  await bench.card('Resolve one attack').waitFor();
});

// This suite's server has keys, and is reached below a prefix.

import assert from 'node:assert/strict';

import { base, scene } from './bench.js';

async function giveKey(bench, reason, key) {
  await bench.page.getByRole('dialog').getByText(reason).waitFor();
  await bench.field('Key').fill(key);
  await bench.page.keyboard.press('Enter');
}

scene('the page asks for the key that it needs, and keeps it out of links and commands', { refusals: [401, 403] }, async (bench) => {
  const { page } = bench;
  await page.goto(base);
  await page.getByRole('dialog').waitFor();
  await bench.requireAccessible();
  await giveKey(bench, 'This server needs a key', 'wrong');
  await giveKey(bench, 'does not know that key', 'play-secret');
  await bench.settled();
  assert.equal(await bench.fact('Next blow', 'Lands'), '60%');

  assert.equal((await bench.curl({ RULESD_KEY: 'play-secret' })).hit_chance, 0.6);
  for (const text of [await bench.copied('Copy as curl'), await bench.copied('Copy link'), page.url()]) assert.doesNotMatch(text, /secret/);

  await page.getByRole('link', { name: 'Records' }).click();
  await bench.confirm('Cancel');
  assert.match(await bench.alert(), /needs an author key/);
  await bench.button('Enter a key').click();
  await giveKey(bench, 'until you close the tab', 'author-secret');
  await page.getByText('No record matches').waitFor();

  await page.reload();
  await page.getByText('No record matches').waitFor();
  await bench.button('Forget key').click();
  await page.getByRole('dialog').getByText('This server needs a key').waitFor();
});

scene('a mistyped author key leaves the play key, and Cancel leaves a way back', { refusals: [401, 403] }, async (bench) => {
  await bench.page.goto(base);
  await bench.confirm('Cancel');
  await bench.button('Enter key').click();
  await giveKey(bench, 'until you close the tab', 'play-secret');
  await bench.page.getByText('The target is unhurt').waitFor();

  await bench.page.getByRole('link', { name: 'Rules' }).click();
  await giveKey(bench, 'needs an author key', 'author-secert');
  await bench.page.getByText('does not know that key').waitFor();
  await bench.confirm('Cancel');
  await bench.turnTo('Strike');
  await bench.reload();
  assert.equal(await bench.fact('Next blow', 'Lands'), '60%');

  await bench.open('encounter', { rules: 'fajar' }); // whose route only an author can look for
  assert.equal(await bench.ending(), 'No ending: unavailable');
});

scene('the API view\'s commands carry the key, though the page has none', {}, async (bench) => {
  await bench.open('api', { operation: 'strike' });
  assert.ok((await bench.curl({ RULESD_KEY: 'play-secret' })).outcome);
  assert.match(await bench.page.locator('#toast').innerText(), /This route writes/);
});

scene('a good key clears every request for one, wherever it is entered', { refusals: [401, 403] }, async (bench) => {
  await bench.page.goto(`${base}#encounter?rules=fajar`);
  await giveKey(bench, 'This server needs a key', 'play-secret');
  await bench.page.getByText('No ending: unavailable').waitFor();
  await bench.button('Find a route').click();
  await bench.confirm('Cancel');
  assert.match(await bench.alert(), /needs an author key/);
  await bench.button('Enter key').click();
  await giveKey(bench, 'until you close the tab', 'author-secret');
  await bench.page.getByText('Ending: spared').waitFor();
  assert.equal(await bench.page.getByRole('alert').count(), 0);
});

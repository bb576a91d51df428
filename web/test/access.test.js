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
  await bench.click('Cancel');
  assert.match(await bench.alert(), /--author-key/);
  await bench.button('Refresh').click();
  await giveKey(bench, 'needs an author key', 'author-secret');
  await page.getByText('No record matches').waitFor();

  await page.reload();
  await page.getByText('No record matches').waitFor();
  await bench.button('Forget key').click();
  await page.getByRole('dialog').getByText('This server needs a key').waitFor();
});

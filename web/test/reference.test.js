import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

import { api, requireEmptyLedger, scene } from './bench.js';

scene('the reference has every operation of the contract, and its examples run', {}, async (bench) => {
  await bench.open('api');
  const [{ paths }, ruleSets] = [await api('openapi.json'), await api('v1/rules')];
  const [unfilled, writers] = [[], []];
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { summary }] of Object.entries(methods)) {
      await bench.button(`${method.toUpperCase()} ${path}`).dispatchEvent('click');
      await bench.card(summary).waitFor();
      const [text, command] = await bench.card('Example').evaluate((card) => [card.innerText, card.querySelector('[role=group]').innerText]);
      const blank = text.match(/Replace (\w+) with your own/);
      if (text.includes('This route writes')) writers.push(path.split('/')[2]);
      if (blank) unfilled.push(blank[1]);
      else execFileSync('sh', ['-c', `${command} --fail --silent --show-error`], { env: { PATH: process.env.PATH } });
    }
  }
  assert.deepEqual(unfilled, ['ID', 'NAME']);
  assert.deepEqual(writers.sort(), ['mercy', 'mercy', 'owners', 'pacifist', 'playthroughs', 'rules', 'rules']);
  await requireEmptyLedger();
  assert.deepEqual(await api('v1/rules'), ruleSets);

  await bench.enter('Find', 'recover');
  await bench.click('POST /v1/mercy/recover');
  assert.equal(await bench.button('GET /healthz').count(), 0);
  assert.deepEqual(await bench.curl(), JSON.parse(await bench.page.getByRole('group', { name: 'Example reply' }).innerText()));
  await bench.requireLinkRestores();

  await bench.page.locator('summary', { hasText: /^target/ }).first().click();
  assert.match(await bench.page.locator('li li', { hasText: /^dodge_chance/ }).innerText(), /fraction · from 0 to 1.*Default: 0\./s);
  await bench.requireAccessibleEverywhere();
});

scene('the theme can be switched, and each tab returns to where it was left', {}, async (bench) => {
  const background = () => bench.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await bench.open('api', { operation: 'strike' });
  const light = await background();
  await bench.click('Switch between light and dark');
  await bench.page.reload();
  await bench.settled();
  assert.notEqual(await background(), light);

  await bench.page.getByRole('link', { name: 'Records' }).press('Enter');
  await bench.card('Outcomes by version').waitFor();
  await bench.page.getByRole('link', { name: 'API', exact: true }).press('Enter');
  await bench.card('Resolve one attack').waitFor();
});

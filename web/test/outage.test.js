// After a failed call, the page says nothing that is not so.

import assert from 'node:assert/strict';

import { scene } from './bench.js';

scene('strikes that failed do not land later', {}, async (bench) => {
  await bench.open('strike');
  const end = await bench.outage();
  for (let i = 0; i < 3; i++) await bench.click('Strike');
  assert.match(await bench.alert(), /does not answer/);
  await bench.click('Try again');
  assert.equal(await bench.page.locator(':focus').innerText(), 'Try again');
  await end();
  await bench.press('Enter');
  assert.match(await bench.card('Target').getByRole('status').innerText(), /^Step 1: /);
  assert.equal(await bench.page.locator(':focus').innerText(), 'Strike');
  assert.equal(await bench.page.getByRole('alert').count(), 0);
});

scene('odds that failed are not shown as figures', {}, async (bench) => {
  await bench.open('strike');
  await bench.page.route(/odds$/, (route) => (route.request().postDataJSON().attacker.melee === 20 ? route.abort('connectionaborted') : route.continue()));
  await bench.enter('Melee skill', '20');
  assert.doesNotMatch(await bench.card('Next blow').innerText(), /%/);
  await bench.page.unroute(/odds$/);
  await bench.click('Try again');
  assert.equal(await bench.fact('Next blow', 'Lands'), '81%');

  await bench.outage();
  await bench.enter('Melee skill', '30');
  assert.deepEqual(await bench.stale(), ['Target', 'Next blow', 'History', 'Trace']);
  await bench.requireAccessible();
});

scene('an ending is not shown beside events that it did not come from', {}, async (bench) => {
  await bench.open('encounter');
  const end = await bench.outage();
  await bench.enter('Time of event 2, spare', '4.5');
  assert.equal(await bench.ending(), 'Ending: not known');
  assert.deepEqual(await bench.stale(), ['What the player sees', 'Timeline', 'Statuses']);
  await end();
  await bench.click('Try again');
  assert.match(await bench.ending(), /^No ending: expired/);
  assert.deepEqual(await bench.stale(), []);
});

scene('an answer that is slow in coming marks the old one too', {}, async (bench) => {
  await bench.open('encounter');
  await bench.page.route(/advance$/, () => {});
  await bench.button('Remove event 2, spare').click();
  await bench.page.getByText('Ending: not known').waitFor();
});

/** Holds back the calls that match, until the function that it gives is called. */
async function delay(bench, pattern) {
  let release;
  const held = new Promise((resolve) => { release = resolve; });
  await bench.page.route(pattern, (route) => held.then(() => route.continue()));
  return release;
}

scene('another boss\'s ending is not shown during a search, which a change starts again', {}, async (bench) => {
  await bench.open('encounter');
  const release = await delay(bench, /check$/);
  await bench.field('Rule set').selectOption('baby-plum');
  await bench.button('Searching…').waitFor();
  assert.equal(await bench.ending(), 'Ending: not known');
  await bench.type('Duration scale', '3');
  await bench.page.keyboard.press('Tab');
  release();
  await bench.settled();
  assert.match(await bench.ending(), /^Ending: spared at 90\./); // three times 30 s
});

scene('a strike on its way does not land on another body', {}, async (bench) => {
  await bench.open('strike');
  const release = await delay(bench, /strike$/);
  await bench.button('Strike').click();
  await bench.field('Target body').selectOption('wolf');
  release();
  await bench.settled();
  assert.equal(await bench.card('Target').getByRole('status').innerText(), 'The target is unhurt.');
});

scene('a document that was typed in an outage is not called valid, and can be published after it', {}, async (bench) => {
  await bench.open('rules');
  const end = await bench.outage();
  await bench.enter('Rule document', 'name: later\nextends: kern\n');
  assert.match(await bench.card('Document').getByRole('status').innerText(), /not checked/);
  await end();
  await bench.button('Publish').click();
  await bench.confirm('Publish');
  await bench.page.getByText('Published later@1.').waitFor();
  assert.deepEqual(await bench.stale(), []);
});

scene('every view that opens in an outage recovers from it', {}, async (bench) => {
  for (const view of ['strike', 'encounter', 'rules', 'records', 'api']) {
    const end = await bench.outage(/\/v1\/|openapi/);
    await bench.open(view);
    assert.match(await bench.alert(), /does not answer/, view);
    await end();
    await bench.click('Try again');
    assert.equal(await bench.page.getByRole('alert').count(), 0, view);
  }
});

// After a failed call, the page says nothing that is not so.

import assert from 'node:assert/strict';

import { ailingScene, api, scene } from './bench.js';
import { readDocument, writeDocument } from './document.js';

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

scene('another boss\'s ending is not shown during a search, which a change starts again', {}, async (bench) => {
  await bench.open('encounter');
  const release = await bench.serverIs('hung', /check$/);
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
  const release = await bench.serverIs('hung', /strike$/);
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
  for (const view of ['strike', 'encounter', 'difficulty', 'campaign', 'rules', 'records', 'api']) {
    const end = await bench.outage(/\/v1\/|openapi/);
    await bench.open(view);
    assert.match(await bench.alert(), /does not answer/, view);
    await end();
    await bench.click('Try again');
    assert.equal(await bench.page.getByRole('alert').count(), 0, view);
  }
});

ailingScene('what was just typed outlasts a reload', {}, async (bench, ailment) => {
  await bench.open('rules', { text: 'name: older\nextends: kern\n' });
  await bench.serverIs(ailment);
  await writeDocument(bench.page, 'name: newer\nextends: kern\n');
  assert.equal(new URL(bench.page.url()).hash, '#rules', 'the address holds no older text, which a slow reload could bring back');
  await bench.page.reload();
  assert.match(await readDocument(bench.page), /newer/);
});

scene('the user can stop waiting for a hung server', {}, async (bench) => {
  await bench.open('encounter');
  const recover = await bench.serverIs('hung');
  await bench.button('Remove event 2, spare').click();
  await bench.click('Stop waiting');
  assert.match(await bench.alert(), /does not answer/);
  await recover();
  await bench.click('Try again');
  assert.match(await bench.ending(), /^No ending: expired/);
});

ailingScene('Records\' counts keep up with its list, or are marked', {}, async (bench, ailment) => {
  const strike = (id) => api('v1/mercy/strike', { id, playthrough: ailment, attacker: { melee: 0 }, target: { body: 'human' } });
  await Promise.all(Array.from({ length: 26 }, (_, i) => strike(`blow-${i}`)));
  await bench.open('records', { playthrough: ailment });
  await strike('more');
  await bench.click('Next page');
  assert.match(await bench.card('Outcomes by version').innerText(), /27 strikes/);

  await strike('most');
  const recover = await bench.serverIs(ailment);
  await bench.page.evaluate(() => window.dispatchEvent(new Event('focus')));
  if (ailment !== 'slow') {
    await bench.card('Outcomes by version').getByText('Out of date').waitFor();
    await recover();
    await bench.comeBack();
  }
  await bench.card('Outcomes by version').getByText('28 strikes').waitFor();
});

ailingScene('Play does not carry the user off later', {}, async (bench, ailment) => {
  await bench.open('rules', { text: 'name: mine\nextends: kern\n' });
  const recover = await bench.serverIs(ailment, /dry_run/);
  await bench.button('Play').evaluate((play) => {
    play.click();
    location.hash = 'api';
  });
  await bench.page.locator('nav [aria-current=page]', { hasText: 'API' }).waitFor();
  if (ailment !== 'slow') await recover();
  await bench.settled();
  assert.equal(new URL(bench.page.url()).hash, '#api');
});

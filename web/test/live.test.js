import assert from 'node:assert/strict';

import { requireEmptyLedger, scene } from './bench.js';

const status = (bench, name) => bench.page.getByRole('status', { name }).innerText();
const marker = (bench) => bench.page.getByText('Eligible:');
const playhead = (bench) => bench.field('Playhead').inputValue();

scene('two players spare Kern live, by keyboard and with assists', {}, async (bench) => {
  await bench.openFrozen('encounter', { coop: 'true', agreement: 'unanimous', duration: '0.5', choice: '3' });
  await bench.button('Play live').press('Enter');
  await bench.wait(500);
  await bench.press('1');
  await bench.wait(1500); // the offer opens at 0.5 + 0.13 + 1.025 + 0.22, and lasts 3.18
  assert.match(await marker(bench).innerText(), /^Eligible: player, partner/);
  await bench.press('s');
  await bench.wait(2000);
  assert.match(await marker(bench).innerText(), /^Eligible: partner/);
  await bench.press('k');
  await bench.wait(1000);
  assert.match(await status(bench, 'Caption'), /Kern is spared/);

  assert.ok(await bench.button('Play live').isVisible(), 'the ending ends the run');
  assert.match(await bench.ending(), /^Ending: spared at 4\.00/);
  assert.equal((await bench.curl()).state.claimant, 'partner');
  await requireEmptyLedger();

  await bench.page.clock.resume();
  await bench.click('Play live');
  await bench.requireAccessible();
  await bench.press('Escape');
  await bench.bringBack();
  assert.match(await bench.ending(), /^Ending: spared at 4\.00/);
});

/** Kern's offer then opens at 2.901, and lasts 1.06 s. */
async function sheatheAndWait(bench) {
  await bench.openFrozen('encounter');
  await bench.click('Play live');
  await bench.wait(500);
  await bench.press('1');
  for (const step of [100, 2200]) await bench.wait(step);
}

for (const ailment of ['hung', 'slow']) {
  scene(`an offer does not pass unseen, with the server ${ailment}`, {}, async (bench) => {
    await sheatheAndWait(bench);
    const recover = await bench.serverIs(ailment);
    await bench.page.clock.fastForward(200);
    await bench.page.getByText('The offer is open').waitFor();
    await bench.page.clock.fastForward(300);
    await bench.page.getByText('Behind: the fight waits').waitFor();
    await bench.requireSame(playhead, () => bench.page.clock.fastForward(5000));

    if (ailment === 'slow') await bench.page.getByText('Eligible:').waitFor();
    await recover();
    await bench.settled();
    assert.equal(await status(bench, 'Lag'), '');
    await bench.press('s');
    for (const step of [10, 1000]) await bench.wait(step);
    assert.equal(await bench.ending(), 'Ending: spared at 3.301 s');
  });
}

scene('a stopped server ends the run, and says so', {}, async (bench) => {
  await sheatheAndWait(bench);
  const recover = await bench.serverIs('stopped');
  await bench.wait(200);
  assert.match(await bench.alert(), /does not answer/);
  assert.match(await bench.page.locator('#toast').innerText(), /The run has ended/);
  assert.equal(await bench.ending(), 'Ending: not known');
  await recover();
  await bench.click('Try again');
  assert.equal(await bench.page.getByRole('alert').count(), 0);
  assert.deepEqual((await bench.rows('Script')).map(([, name]) => name), ['sheathe']);
});

scene('a run ends when other work takes its place', {}, async (bench) => {
  const newStory = async () => {
    await bench.button('From a playthrough').click();
    await bench.field('Playthrough').fill('slot');
    await bench.page.route(/story$/, (route) => route.fulfill({ json: { story: [{ flag: 'met', count: 1 }] } }));
    await bench.confirm('Use its story');
  };
  for (const change of [() => bench.click('Start afresh'), newStory]) {
    await bench.open('encounter');
    await bench.click('Play live');
    await change();
    assert.ok(await bench.button('Play live').isVisible());
  }
});

scene('on a phone, Spare stays where it is as the offer opens', { viewport: { width: 360, height: 740 } }, async (bench) => {
  await sheatheAndWait(bench);
  await bench.requireSame(() => bench.page.getByRole('group', { name: 'Live controls' }).getByRole('button', { name: 'spare' }).boundingBox(), async () => {
    await bench.wait(200);
    await marker(bench).waitFor();
  });
});

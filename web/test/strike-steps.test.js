// A click in Strike takes effect whole, or says that it failed and never lands later.

import assert from 'node:assert/strict';

import { ailingScene, scene } from './bench.js';

const buttons = ['Undo', 'Start over', 'Strike', 'Let hours pass', 'Fight it out'];

/** How many steps the history shows, and how many the link has. */
async function stepCounts(bench) {
  const link = new URLSearchParams((await bench.copied('Copy link')).split('?')[1]);
  return [await bench.card('History').getByRole('button').count(), link.get('steps')?.split('-').length ?? 0];
}

async function fail(bench, name, ailment) {
  await bench.button(name).click();
  if (ailment === 'hung') await bench.button('Stop waiting').click();
  await bench.settled();
  assert.match(await bench.alert(), /does not answer/, name);
}

// At melee 60 nearly every blow lands, and two do not down a thrumbo.
const fight = { body: 'thrumbo', melee: '60', steps: 's-s' };

for (const ailment of ['stopped', 'hung']) {
  scene(`a click that failed lands only by Try again, with the server ${ailment}`, {}, async (bench) => {
    for (const [name, steps] of [['Undo', 1], ['Start over', 0], ['Strike', 3], ['Let hours pass', 3]]) {
      await bench.open('strike', fight);
      // The odds are asked for last, so this fails a click that is half done.
      const recover = await bench.serverIs(ailment, /odds$/);
      await fail(bench, name, ailment);
      await recover();
      await bench.comeBack();
      assert.deepEqual(await stepCounts(bench), [2, 2], name);
      assert.deepEqual(await bench.stale(), []);
      await bench.click('Try again');
      assert.deepEqual(await stepCounts(bench), [steps, steps], name);
    }
  });

  scene(`Fight it out leaves no half of a fight, with the server ${ailment}`, {}, async (bench) => {
    await bench.open('strike', fight);
    const recover = await bench.serverIs(ailment, /odds$/);
    await fail(bench, 'Fight it out', ailment);
    await recover();
    await bench.comeBack();
    assert.deepEqual(await stepCounts(bench), [2, 2]);
    await bench.click('Try again');
    assert.match(await bench.card('Target').getByRole('status').innerText(), /The target is downed/);
  });
}

ailingScene('steps that have been seen are undone and taken again at once', {}, async (bench, ailment) => {
  await bench.open('strike', { ...fight, steps: '' });
  for (let i = 0; i < 2; i++) await bench.click('Strike');
  const seen = await bench.page.locator('main').innerText();
  await bench.serverIs(ailment);
  for (const [name, steps] of [['Undo', 1], ['Start over', 0], ['Strike', 1], ['Strike', 2]]) {
    await bench.click(name);
    assert.deepEqual(await stepCounts(bench), [steps, steps], name);
    assert.equal(await bench.page.getByRole('alert').count(), 0, name);
  }
  assert.equal(await bench.page.locator('main').innerText(), seen);
});

scene('clicks do not pile up behind a hung server', {}, async (bench) => {
  await bench.open('strike', fight);
  const recover = await bench.serverIs('hung');
  await bench.button('Strike').click();
  await bench.noticed();
  for (const name of buttons) {
    assert.equal(await bench.button(name).getAttribute('aria-disabled'), 'true', name);
    await bench.button(name).click({ force: true });
  }
  recover();
  await bench.settled();
  assert.deepEqual(await stepCounts(bench), [3, 3]);
});

scene('each click lands once on a slow server', {}, async (bench) => {
  await bench.open('strike', fight);
  await bench.serverIs('slow');
  for (const [name, steps] of [['Undo', 1], ['Let hours pass', 2], ['Strike', 3], ['Start over', 0]]) {
    await bench.button(name).click();
    await bench.settled();
    assert.deepEqual(await stepCounts(bench), [steps, steps], name);
  }
});

scene('clicks that a change of setup overtakes are dropped, and say so', {}, async (bench) => {
  await bench.open('strike', fight);
  const recover = await bench.serverIs('hung', /strike$/);
  await bench.button('Strike').dblclick();
  await bench.field('Target body').selectOption('wolf');
  recover();
  await bench.page.getByText('you moved on').waitFor();
  await bench.settled();
  assert.deepEqual(await stepCounts(bench), [0, 0]);
});

scene('Undo leads out of a fight that cannot be played', {}, async (bench) => {
  await bench.open('strike', { steps: 's-x-y' });
  for (let i = 0; i < 2; i++) await bench.click('Undo');
  assert.deepEqual(await stepCounts(bench), [1, 1]);
  assert.equal(await bench.page.getByRole('alert').count(), 0);
});

scene('clicks that are queued or have failed do not land on other work', {}, async (bench) => {
  await bench.open('strike', { steps: 's-s-s' });
  const recover = await bench.serverIs('hung', /odds$/);
  await bench.button('Strike').dblclick();
  await bench.button('Start afresh').click();
  await recover();
  await bench.settled();
  assert.deepEqual(await stepCounts(bench), [0, 0]);

  await bench.serverIs('stopped', /strike$/);
  await fail(bench, 'Fight it out', 'stopped');
  await bench.click('Start afresh');
  assert.equal(await bench.button('Try again').count(), 0);
});

scene('Try again lands a click, though coming back to the window failed meanwhile', {}, async (bench) => {
  await bench.open('strike', fight);
  const recover = await bench.serverIs('stopped');
  await fail(bench, 'Strike', 'stopped');
  await bench.comeBack();
  await recover();
  await bench.click('Try again');
  assert.deepEqual(await stepCounts(bench), [3, 3]);
});

scene('a click that lands clears an older failure', {}, async (bench) => {
  await bench.open('strike', fight);
  const recover = await bench.serverIs('stopped');
  await bench.comeBack();
  await recover();
  await bench.click('Strike');
  assert.deepEqual([await bench.stale(), await bench.page.getByRole('alert').count()], [[], 0]);
});

scene('clicks that are dropped behind a late one are told of', {}, async (bench) => {
  await bench.open('strike', fight);
  await bench.serverIs('slow');
  await bench.button('Strike').evaluate((strike) => [1, 2, 3].forEach(() => strike.click()));
  await bench.page.getByText('2 later clicks did nothing').waitFor();
  assert.deepEqual(await stepCounts(bench), [3, 3]);
});

// A redraw never replaces the control that is in use.

import assert from 'node:assert/strict';

import { scene } from './bench.js';

const events = JSON.stringify([{ at: 1, type: 'damage', amount: 10 }, { at: 2, type: 'heal', amount: 1 }, { at: 3, type: 'interrupt' }]);

scene('what is typed after Tab replaces the next value, even if the event has changed places', {}, async (bench) => {
  for (const [time, place] of [['1.5', 1], ['2.5', 2]]) {
    await bench.open('encounter', { events });
    await bench.enter('Time of event 1, attack damage', time);
    assert.equal(await bench.focused(), `Amount of event ${place}, attack damage`);
    await bench.page.keyboard.type('5');
    await bench.press('Tab');
    assert.equal(await bench.field(`Amount of event ${place}, attack damage`).inputValue(), '5');
    await bench.click('3.00');
    assert.equal(await bench.fact('What the player sees', 'Boss health'), place === 1 ? '96 / 100' : '95 / 100');
    assert.equal((await bench.rows('Script'))[place - 1][1], 'attack damage');
  }
});

scene('an event that goes up the list keeps the focus too', {}, async (bench) => {
  await bench.open('encounter', { events });
  await bench.enter('Time of event 3, interrupt', '0.5');
  assert.equal(await bench.focused(), 'Remove event 1, interrupt');
  assert.equal((await bench.rows('Script'))[2][1], 'interrupt', 'its row waits until the focus has left');
  await bench.enter('Time of event 1, interrupt', '-1');
  assert.equal(await bench.field('Time of event 1, interrupt').inputValue(), '0.5');
});

scene('a slow click lands, though what was typed before it moves the page', { refusals: [422] }, async (bench) => {
  await bench.open('encounter');
  await bench.type('Time of event 1, sheathe', '5.5');
  await bench.button('Remove event 2, spare').click({ delay: 400 });
  assert.deepEqual((await bench.rows('Script')).map(([, name]) => name.split('Rejected')[0]).sort(), ['retry', 'sheathe']);

  await bench.open('records', { kind: 'strike' });
  await bench.type('Playthrough', 'slot');
  await bench.button('Clear filters').click({ delay: 100 });
  assert.deepEqual([await bench.field('Kind').inputValue(), await bench.field('Playthrough').inputValue()], ['', '']);
});

scene('the click or the value that follows a seed is not lost', {}, async (bench) => {
  await bench.open('strike');
  await bench.type('Seed', 'one');
  await bench.field('Mercy').click({ delay: 100 });
  await bench.settled();
  assert.equal(await bench.fact('Next blow', 'Lands'), '80%');

  await bench.type('Seed', 'two');
  await bench.field('Dodge chance').click({ delay: 100 });
  await bench.settled();
  await bench.page.keyboard.type('0.5');
  await bench.press('Tab');
  assert.equal(await bench.fact('Next blow', 'Lands'), '40%');
});

scene('the focus stays near an event that is moved or removed', {}, async (bench) => {
  await bench.open('encounter', { events });
  await bench.button('heal at 2.00 s').focus();
  for (let i = 0; i < 11; i++) await bench.page.keyboard.press('Shift+ArrowRight');
  assert.equal(await bench.focused(), 'heal at 3.10 s');

  await bench.button('Remove event 3, heal').focus();
  for (const heir of ['Remove event 2, interrupt', 'Remove event 1, attack damage', 'Script']) {
    await bench.press('Enter');
    assert.equal(await bench.focused(), heir);
  }
});

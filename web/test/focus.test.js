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

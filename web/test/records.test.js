import assert from 'node:assert/strict';

import { api, scene } from './bench.js';

scene('records are paged, filtered and read', { refusals: [404] }, async (bench) => {
  await bench.open('records');
  assert.match(await bench.card('Records').innerText(), /No record matches/);

  await Promise.all(Array.from({ length: 26 }, (_, i) => api('v1/mercy/strike', { id: `blow-${i}`, attacker: { melee: 0 }, target: { body: 'human' } })));
  const { state } = await api('v1/pacifist/advance', { rules: 'baby-plum', start: { playthrough: 'save-1', players: ['tavi'] }, now: 30 });
  await bench.click('Refresh');
  assert.equal((await bench.rows('Ledger')).length, 25);
  assert.match(await bench.card('Outcomes by version').innerText(), /mineuchi@1\.1\.0 26 strikes\s+standing\s+26 \(100%\)/);
  await bench.click('Next page');
  assert.equal((await bench.rows('Ledger')).length, 2);
  await bench.requireLinkRestores();
  await bench.click('Previous page');
  assert.equal((await bench.rows('Ledger')).length, 25);

  await bench.choose('Result', 'spared');
  assert.doesNotMatch(await bench.card('Outcomes by version').innerText(), /mineuchi/);
  assert.deepEqual((await bench.rows('Ledger')).map((cells) => cells.slice(1)), [['encounter', 'baby-plum@1', 'spared', state.resolution_id]]);
  assert.equal((await bench.curl()).resolutions.length, 1);
  await bench.click(state.resolution_id);
  assert.equal(await bench.fact('Record', 'Claimant'), 'tavi');
  assert.equal((await bench.curl()).playthrough, 'save-1');
  await bench.requireLinkRestores();
  await bench.requireAccessibleEverywhere();

  await bench.enter('Resolution id', 'no/such');
  assert.match(await bench.alert(), /no\/such/);
});

scene('a player is found, read and erased', { viewport: { width: 360, height: 740 } }, async (bench) => {
  const blow = { attacker: { melee: 0 }, target: { body: 'human' }, owner: 'ada' };
  const { resolution_id: first } = await api('v1/mercy/strike', { ...blow, id: 'jab', playthrough: 'slot/1' });
  await api('v1/mercy/strike', { ...blow, id: 'jab', playthrough: 'slot/2' });
  await api('v1/pacifist/advance', { rules: 'kern', start: { playthrough: 'slot/1', owner: 'ada' }, events: [{ type: 'finish' }] });
  const recordsOf = async (filter) => (await api(`v1/resolutions?${new URLSearchParams(filter)}`)).resolutions.length;

  await bench.open('records');
  await bench.enter('Strike\'s id', 'jab');
  assert.match(await bench.card('Records').innerText(), /within its playthrough/);
  await bench.enter('Playthrough', 'slot/1');
  assert.deepEqual((await bench.rows('Ledger')).map((cells) => cells[4]), [first]);
  const result = await bench.card('Records').locator('tbody').getByText('standing').boundingBox();
  assert.ok(result.x + result.width <= 360, 'the result is on a phone\'s screen');
  assert.deepEqual(await bench.page.getByRole('group', { name: 'Story flags' }).locator('span').allInnerTexts(), ['kern_defeated × 1', 'result:defeated × 1']);
  await bench.requireAccessible();

  await bench.button('Erase playthrough').click();
  await bench.confirm('Cancel');
  assert.equal(await recordsOf({ playthrough: 'slot/1' }), 2);
  await bench.button('Erase playthrough').click();
  await bench.confirm('Erase 2 records'); // the filter shows one
  assert.deepEqual([await recordsOf({ playthrough: 'slot/1' }), await recordsOf({ owner: 'ada' })], [0, 1]);
  assert.match(await bench.card('Story').innerText(), /No encounter/);

  await bench.click('Clear filters');
  await bench.enter('Owner', 'ada');
  await bench.button('Erase owner').click();
  await bench.confirm('Erase 1 record');
  assert.equal(await recordsOf({ owner: 'ada' }), 0);
});

scene('a playthrough of dots is listed, and never taken for another route', {}, async (bench) => {
  await api('v1/pacifist/advance', { rules: 'kern', start: { playthrough: '.' }, events: [{ type: 'finish' }] });
  await bench.open('records', { playthrough: '.' });
  assert.equal((await bench.rows('Ledger')).length, 1);
  assert.match(await bench.alert(), /cannot put the name "\." in an address/);

  await bench.open('encounter');
  await bench.button('From a playthrough').click();
  await bench.field('Playthrough').fill('..');
  await bench.confirm('Use its story');
  assert.match(await bench.alert(), /cannot put the name "\.\." in an address/);
});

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

  await bench.choose('Result', 'spared');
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

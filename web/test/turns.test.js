import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { api, scene } from './bench.js';

for (const recipe of ['ratings', 'acts-and-spells', 'fleeing-a-group', 'false-offer']) await api('v1/rules', readFileSync(`../examples/recipes/${recipe}.yaml`, 'utf8'));

const shape = (bench) => bench.page.getByRole('progressbar').locator('path').getAttribute('d');
const caption = (bench) => bench.page.getByRole('status', { name: 'Caption' }).innerText();
const listed = async (bench, name) => (await bench.card('Foes').getByRole('list', { name }).getByRole('listitem').allTextContents()).map((text) => text.trim());

async function add(bench, label) {
  await bench.choose('Event to add', { label });
  await bench.click('Add at playhead');
}

scene('turns pass only by End turn, and a quiet crowd loses the show', {}, async (bench) => {
  await bench.open('encounter', { rules: 'ratings', events: '[]' });
  assert.deepEqual(await listed(bench, 'Variables'), ['30 applause', '0 flourishes']);
  const before = await shape(bench);
  await bench.click('End turn');
  await add(bench, 'attack damage');
  assert.deepEqual(await listed(bench, 'Variables'), ['5 applause', '0 flourishes']);
  assert.equal(await caption(bench), 'The crowd boos.');
  await bench.click('End turn');
  assert.equal(await bench.ending(), 'Ending: lost (booed off) at turn 2');
  assert.notEqual(await shape(bench), before);
  assert.equal(await shape(bench), 'M-17-12h34L0 18z');
  assert.doesNotMatch(await bench.page.locator('main').innerText(), /\d s\b|\(s\)/);
  await bench.requireAccessibleEverywhere();

  // An event that is added to a turn comes before its end, so this flourish's 30 save the show.
  await bench.click('1');
  await add(bench, 'flourish');
  assert.equal(await bench.ending(), 'No ending: tracking');
  assert.deepEqual((await bench.curl()).state.variables[0], { name: 'applause', value: 35 });
  await bench.click('2');
  assert.deepEqual(await listed(bench, 'Variables'), ['25 applause', '1 flourishes']);
  await bench.choose('Event to add', { label: 'end turn' }); // which a link does not keep
  await bench.requireLinkRestores();
});

scene('a party plays live, turn by turn', {}, async (bench) => {
  await bench.open('encounter', { rules: 'acts-and-spells', events: '[]', party: 'ren, bram, isa', variables: 'fatigue=2' });
  await bench.click('Play live');
  await bench.press('1');
  await bench.card('Foes').getByText('asleep, by lullaby').locator('..').getByText('open').waitFor();
  const isa = bench.page.getByRole('group', { name: 'isa', exact: true });
  await isa.getByText('More moves').click();
  await isa.getByRole('button', { name: 'lullaby' }).click();
  await bench.button('Play live').waitFor();
  await bench.settled();
  assert.equal(await bench.ending(), 'Ending: spared (asleep) at turn 1');
});

scene('a group has its own ending, and a hidden one is shown to the designer', {}, async (bench) => {
  await bench.open('encounter', { rules: 'fleeing-a-group', events: '[]', seed: 'moss' });
  await add(bench, 'run away');
  assert.equal(await bench.ending(), 'Ending: escaped (outran) at turn 0');
  await bench.card('Foes').getByRole('group', { name: 'The group' }).waitFor();

  await bench.open('encounter', { rules: 'false-offer', events: '[]' });
  assert.deepEqual(await listed(bench, 'Endings'), ['open stabbed, by spare: lost (hidden)']);
});

const lane = (bench, name) => bench.page.getByRole('group', { name: `Lane of ${name}`, exact: true });
const titles = (bench, name) => lane(bench, name).locator('[title]').evaluateAll((spans) => spans.map(({ title }) => title));

scene('the timeline shows turns, and what triggers picked and said', {}, async (bench) => {
  const text = readFileSync('../examples/recipes/negotiation.yaml', 'utf8');
  // By the recipe's own test, this seed picks gruff.
  await bench.open('encounter', { rules: '@link', document: text, seed: 'toll', events: '[{"at":0,"type":"action","name":"end_turn"}]' });
  assert.deepEqual(await titles(bench, 'triggers'), ['picks flag gruff, say scowls: turn 0 (by start, entry 2 of 2)', 'says scowls: turn 0 (It spits soot at your boots.)']);
  assert.deepEqual(await titles(bench, 'Turn'), ['0: turn 0 to turn 1', '1: turn 1 to turn 2 (not ended)']);
  await bench.requireAccessibleEverywhere();
});

scene('a variable is a line that drifts, jumps, pauses and stops at its bound', {}, async (bench) => {
  const pacifist = { boss: { name: 'Bull', health: 9 }, variables: { rage: { start: 20, min: 0, drift: -5 } }, triggers: [{ by: 'wave', add: { rage: 10 } }], condition: { count: { action: 'wave', times: 9 } }, outcomes: { spared: {}, defeated: {} } };
  const events = [{ at: 2, type: 'action', name: 'wave' }, { at: 3, type: 'interrupt' }, { at: 4, type: 'resume' }];
  await bench.open('encounter', { rules: '@link', document: JSON.stringify({ name: 'bull', pacifist }), length: '10', events: JSON.stringify(events) });
  const corners = await lane(bench, 'rage').locator('polyline').evaluate(({ points }) => [...points].map(({ x, y }) => `${Math.round(x * 10)}:${Math.round((1 - y) * 20)}`));
  assert.deepEqual([...new Set(corners)], ['0:20', '2:10', '2:20', '3:15', '4:15', '7:0', '10:0']);

  await bench.click('4.00');
  await bench.field('Playhead').press('ArrowRight');
  assert.deepEqual(await listed(bench, 'Variables'), ['14.95 rage']);
  assert.equal((await bench.curl()).state.variables[0].value, 14.95);
});

// Whatever a modder or a player writes stays text: in the page, in its links and in a shell.

import assert from 'node:assert/strict';

import { api, scene } from './bench.js';

const markup = '<img src=x onerror=alert(1)></title><marquee>';
const shell = 'it\'s "$HOME" `id` $(id) \\ ! & % # 峰';
const hostile = `${markup} ${shell}`;

async function requireText(bench, ...cards) {
  for (const card of cards) assert.ok((await bench.card(card).textContent()).includes(hostile), `${card} shows the text as written`);
  assert.equal(await bench.page.locator('main img, marquee').count(), 0);
}

scene('a body, its parts and its weapons', {}, async (bench) => {
  const parts = [{ id: 'constructor', max_hp: 40 }, { id: hostile, parent: 'constructor', max_hp: 30, mobility: 'limb' }];
  const text = JSON.stringify({
    name: 'odd-body', description: hostile, extends: 'mineuchi@1.1.0',
    mercy: { bodies: { [hostile]: { kind: 'animal', parts } }, weapons: { [hostile]: { tools: [{ id: hostile, type: 'blunt', power: 4 }] } } },
    tests: [{ name: hostile, request: { attacker: { melee: 0 }, target: { body: hostile } }, expect: { hit_chance: 0.3 } }],
  });
  await bench.open('rules', { text });
  await requireText(bench, 'Changes', 'Tests', 'Lab');
  assert.equal((await bench.curl()).document.description, hostile);
  await bench.requireLinkRestores();

  await api('v1/rules', text);
  await bench.open('strike', { rules: 'odd-body', body: hostile, weapon: hostile, melee: '60', seed: shell, steps: 's' });
  await requireText(bench, 'Setup', 'Target', 'Next blow', 'History', 'Trace');
  const { seed, part } = await bench.curl();
  assert.deepEqual([seed, part], [`${shell}/1`, hostile]);
  await bench.requireLinkRestores();
});

scene('a boss, its captions and its record', {}, async (bench) => {
  const outcome = { rewards: [hostile], story_flags: [hostile], consequence: hostile };
  await api('v1/rules', {
    name: 'odd-boss',
    pacifist: {
      boss: { name: hostile, health: 1 }, condition: { count: { action: hostile, times: 1 } }, captions: { tracking: hostile },
      pattern: { attacks: [{ name: hostile, at: 0.1, until: 3 }] }, outcomes: { spared: outcome, defeated: outcome },
    },
  });
  await bench.open('encounter', { rules: 'odd-boss' });
  assert.equal(await bench.page.getByRole('status', { name: 'Caption' }).textContent(), hostile);
  await requireText(bench, 'What the player sees', 'Timeline', 'Events');
  await bench.field('Playhead').press('End');
  assert.deepEqual((await bench.curl()).state.rewards, [hostile]);
  await bench.requireLinkRestores();

  const { state } = await api('v1/pacifist/advance', { rules: 'odd-boss', start: { playthrough: hostile, players: [hostile] }, events: [{ type: 'finish' }] });
  await bench.open('records', { id: state.resolution_id });
  await requireText(bench, 'Record');
});

scene('a tab in a document reaches the server, and not the terminal', {}, async (bench) => {
  await bench.open('rules', { text: 'name: tabbed\nextends: kern@1\n#\ta comment\npacifist: {restart_after:\t2}\n' });
  assert.doesNotMatch(await bench.copied('Copy as curl'), /\t/);
  assert.equal((await bench.curl()).document.pacifist.restart_after, 2);
});

scene('a link and a command carry the draft that is played', {}, async (bench) => {
  await bench.open('rules', { text: JSON.stringify({ name: 'odd-draft', description: hostile, extends: 'kern@1', pacifist: { boss: { health: 7 } } }) });
  await bench.turnTo('Encounter');
  await bench.choose('Rule set', { label: 'The editor\'s draft' });
  await requireText(bench, 'Setup');
  assert.equal((await bench.curl()).state.boss_health, 7);
  const link = await bench.copied('Copy link');
  await bench.open('rules');
  await bench.visit(link);
  assert.equal(await bench.fact('What the player sees', 'Boss health'), '7 / 7');
});

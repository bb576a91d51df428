import assert from 'node:assert/strict';

import { api, scene } from './bench.js';

const shape = (bench) => bench.page.getByRole('progressbar').locator('path').getAttribute('d');

/** It has no condition: the only ways out are to flee, once it is asleep, or to kill it. */
await api('v1/rules', {
  name: 'bear',
  pacifist: {
    boss: { name: 'The bear', health: 50 },
    requires: { flags: ['asleep'] },
    pattern: { attacks: [{ name: 'maul', at: 1, until: 4 }] },
    endings: [{ name: 'crept_away', by: 'creep', when: { flag: 'asleep' }, result: 'escaped' }],
    outcomes: { defeated: {} },
  },
});
await api('v1/rules', { name: 'bears', pacifist: { foes: [{ name: 'left', rules: 'bear' }, { name: 'right', rules: 'bear' }] } });

async function add(bench, label) {
  await bench.choose('Event to add', { label });
  await bench.click('Add at playhead');
}

scene('a set with no condition ends in an escape, unless its flag is cleared', {}, async (bench) => {
  await bench.open('encounter', { rules: 'bear', flags: 'asleep', events: '[{"at":2,"type":"action","name":"creep"}]' });
  assert.equal(await bench.ending(), 'Ending: escaped (crept away) at 2.00 s');
  const before = await shape(bench);
  await bench.click('2.00');
  assert.equal((await bench.rows('Transitions')).at(-1)[1], 'escaped');
  assert.notEqual(await shape(bench), before);

  await bench.click('1.00');
  await add(bench, 'unflag asleep');
  assert.equal(await bench.ending(), 'No ending: unavailable');
});

scene('a group is shown foe by foe, and ends mixed', {}, async (bench) => {
  await bench.open('encounter', { rules: 'bears', flags: 'asleep', events: '[{"at":2,"type":"finish","target":"left"}]' });
  assert.equal(await bench.ending(), 'No ending: tracking');
  // One foe's end stops only its own attack, and is not the group's status.
  for (const [lane, title] of [['left', 'maul: 1.00 s to 2.00 s'], ['left', 'defeated: 2.00 s'], ['right', 'maul: 1.00 s to 4.00 s'], ['Status', 'tracking: 0.00 s']]) {
    assert.equal(await bench.page.getByRole('group', { name: `Lane of ${lane}` }).getByTitle(title, { exact: true }).count(), 1, title);
  }
  assert.deepEqual((await bench.rows('Transitions')).at(-1), ['2.00', 'left: defeated', 'killed']);

  await bench.click('2.00');
  await add(bench, 'right: creep');
  assert.equal(await bench.ending(), 'Ending: mixed at 2.00 s');
  assert.doesNotMatch(await bench.page.locator('main').innerText(), /failed/);
  assert.equal(await bench.card('What the player sees').getByText('mixed', { exact: true }).count(), 1);
  const mixed = await shape(bench);
  await bench.requireAccessibleEverywhere();
  await bench.open('encounter', { rules: 'bear', events: '[]' });
  assert.notEqual(mixed, await shape(bench), 'an unknown shape is drawn as the dot of unavailable');
});

scene('what foes say alike is said once', {}, async (bench) => {
  await bench.open('encounter', { rules: 'bears', flags: 'asleep', events: '[{"at":2,"type":"finish","target":"all"}]' });
  for (const stop of ['1.00', '2.00']) {
    await bench.click(stop);
    const sentences = (await bench.page.getByRole('status', { name: 'Caption' }).innerText()).replace(/(left|right|, )+: /g, '').split(/(?<=\.) /);
    assert.deepEqual(sentences, [...new Set(sentences)]);
  }
});

scene('a group is played live by keys', {}, async (bench) => {
  await bench.open('encounter', { rules: 'bears', flags: 'asleep', events: '[]' });
  await bench.click('Play live');
  await bench.page.getByRole('button', { name: 'left: creep' }).waitFor();
  await bench.page.keyboard.press('1');
  await bench.page.keyboard.press('x');
  await bench.page.getByText('Ending: mixed').waitFor();
});

scene('both can be chosen from the list', {}, async (bench) => {
  await bench.open('encounter');
  for (const name of ['bear', 'bears']) {
    await bench.choose('Rule set', name);
    assert.equal((await bench.curl()).state.rules, `${name}@1`);
    assert.equal(await bench.page.getByRole('alert').count(), 0);
  }
});

scene('records are filtered by the results of groups and escapes', {}, async (bench) => {
  const start = { playthrough: 'den', flags: ['asleep'] };
  await api('v1/pacifist/advance', { rules: 'bears', start, events: [{ type: 'finish', target: 'left' }, { type: 'action', name: 'creep' }] });
  const { state } = await api('v1/pacifist/advance', { rules: 'bear', start, events: [{ type: 'action', name: 'creep' }] });
  await bench.open('records');
  for (const [result, rules] of [['mixed', 'bears@1'], ['escaped', 'bear@1']]) {
    await bench.choose('Result', result);
    assert.deepEqual((await bench.rows('Ledger')).map((cells) => cells.slice(2, 4)), [[rules, result]]);
  }
  await bench.click(state.resolution_id);
  assert.equal(await bench.fact('Record', 'Ending'), 'crept_away');
});

scene('a route that needs a story is found with it', {}, async (bench) => {
  await api('v1/rules', {
    name: 'hermit',
    pacifist: {
      boss: { name: 'The hermit', health: 10 },
      condition: { holds: { story: { flag: 'result:spared', at_least: 2 } } },
      outcomes: { spared: {}, defeated: {} },
    },
  });
  await bench.open('encounter', { rules: 'hermit' });
  await bench.click('Find a route');
  assert.equal(await bench.field('Story').inputValue(), 'result:spared=2');
  assert.match(await bench.ending(), /^Ending: spared/);
  await bench.enter('Story', 'result:spared=5, met_kern');
  await bench.click('Find a route');
  assert.equal(await bench.field('Story').inputValue(), 'result:spared=5, met_kern', 'a story that works is kept');
  assert.match(await bench.ending(), /^Ending: spared/);
  await bench.enter('Story', 'result:spared');
  assert.equal(await bench.ending(), 'No ending: tracking');

  await api('v1/rules', { name: 'moth', extends: 'baby-plum@1', pacifist: { outcomes: { spared: { story_flags: ['a, "b"=2'] } } } });
  for (const encounter of ['one', 'two']) await api('v1/pacifist/advance', { rules: 'moth', start: { playthrough: 'kind/slot', encounter }, now: 60 });
  await bench.button('From a playthrough').click();
  await bench.field('Playthrough').fill('kind/slot');
  await bench.confirm('Use its story');
  assert.match(await bench.ending(), /^Ending: spared/);
  assert.match(await bench.copied('Copy as curl'), /"story":\[{"flag":"a, \\"b\\"=2","count":2},{"flag":"result:spared","count":2}]/);
});

scene('each foe shows its health, its checks and its open endings at the playhead', {}, async (bench) => {
  const eel = {
    boss: { name: 'Eel', health: 40 },
    lock_when: { flag: 'angry' },
    endings: [
      { name: 'netted', by: 'cast', when: { health: { at_most: 0.5 } }, result: 'spared', chance: { full_health: 0.1, no_health: 0.9 } },
      { name: 'stunned', by: 'kill', when: { alone: true }, result: 'spared' },
    ],
    damage: { attack: 'neutral' },
    outcomes: { defeated: {} },
  };
  await api('v1/rules', { name: 'eels', pacifist: { foes: [{ name: 'big', pacifist: eel }, { name: 'small', pacifist: eel }] } });
  await bench.open('encounter', { rules: 'eels', events: '[{"at":1,"type":"damage","target":"big","amount":30},{"at":2,"type":"finish","target":"small"}]' });
  const foe = async (name) => (await bench.card('Foes').getByRole('group', { name }).innerText()).replace(/\s+/g, ' ');
  assert.match(await foe('big'), /40 \/ 40 health.* false netted needs: health at most 50% .* shut netted, by cast: spared shut stunned/);
  await bench.click('1.00');
  // 0.1 + 0.8 × 0.75
  assert.match(await foe('big'), /10 \/ 40 health.* false Locks when: flag angry true netted needs.* open, 70% netted, by cast: spared shut stunned/);
  assert.match(await foe('small'), /40 \/ 40 health.* shut netted/);
  await bench.click('2.00');
  assert.match(await foe('big'), /true stunned needs: alone .* open stunned/);
  await bench.requireAccessibleEverywhere();

  await bench.choose('Event to add', { label: 'big: flag angry' });
  await bench.click('Add at playhead');
  assert.match(await foe('big'), /true Locks when: flag angry/);
});

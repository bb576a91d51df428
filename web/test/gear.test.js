// Strike's material, quality, apparel and bionics.

import assert from 'node:assert/strict';

import { api, scene } from './bench.js';

const controls = ['Material', 'Quality', 'Attacker bionic 1', 'Apparel 1', 'Target bionic 1'];
const geared = {
  rules: 'rimworld@2', material: 'uranium', quality: 'good', attacker_bionics: 'left_arm=bionic_arm', apparel: 'flak_vest,flak_pants', bionics: 'left_leg=peg_leg',
};

/** Of those that are there. */
async function valuesOf(bench, names = controls) {
  return (await Promise.all(names.map((name) => bench.field(name).evaluateAll((found) => found.map(({ value }) => value))))).flat();
}

const optionsOf = (bench, name) => bench.field(name).locator('option').evaluateAll((options) => options.map(({ value }) => value));

scene('gear is chosen, and reaches the odds, the trace, the command and the link', {}, async (bench) => {
  await bench.open('strike', { melee: '60', weapon: 'club', mercy: 'false', aim: 'torso' });
  assert.deepEqual(await valuesOf(bench), [], 'mineuchi has no gear');
  await bench.choose('Rule set', 'rimworld');
  for (const [name, option] of [
    ['Material', 'uranium'], ['Quality', 'masterwork'], ['Attacker bionic 1', 'bionic_arm'],
    ['Apparel 1', 'marine_armor'], ['Apparel 2', 'flak_vest'], ['Target bionic 1', 'peg_leg'], ['Target bionic 1 replaces', 'right_leg'],
  ]) await bench.choose(name, option);
  assert.equal(await bench.fact('Target', 'Moving'), '80%'); // (1 + 0.6) / 2

  const request = {
    rules: 'rimworld@2', aim: { part: 'torso' },
    attacker: { melee: 60, weapon: 'club', mercy: false, material: 'uranium', quality: 'masterwork', added_parts: [{ part: 'left_arm', type: 'bionic_arm' }] },
    target: { body: 'human', apparel: ['marine_armor', 'flak_vest'], added_parts: [{ part: 'right_leg', type: 'peg_leg' }] },
  };
  const odds = await api('v1/mercy/odds', request);
  assert.deepEqual(await bench.curl({}, 'Copy odds call'), odds);
  assert.equal(await bench.fact('Next blow', 'Destroys a part'), `${Number((odds.destroy_chance * 100).toFixed(1))}%`);

  await bench.click('Strike');
  assert.deepEqual(await bench.curl(), await api('v1/mercy/strike', { ...request, seed: 'demo/1', explain: true }));
  assert.match(await bench.card('Trace').innerText(), /× 1\.5 for uranium.*× 1\.45 for masterwork/s);
  await bench.requireLinkRestores();
  await bench.requireAccessibleEverywhere();
});

scene('a garment\'s die is named in the trace', {}, async (bench) => {
  await bench.open('strike', { rules: 'rimworld@2', melee: '60', weapon: '', mercy: 'false', aim: 'torso', apparel: 'flak_vest', steps: 's' });
  assert.match(await bench.card('Trace').locator('.rolls').allInnerTexts().then(String), /flak vest 0\.\d+/);
});

scene('a bionic is shown on its part and on all below it', {}, async (bench) => {
  await bench.open('strike', geared);
  const replaced = ['left leg', 'left foot', ...[1, 2, 3, 4, 5].map((toe) => `left toe ${toe}`)];
  assert.deepEqual((await bench.rows('Parts')).map(([part]) => part).filter((part) => part.endsWith('peg leg')).sort(), replaced.map((part) => `${part} peg leg`).sort());
  assert.equal(await bench.page.getByRole('img', { name: 'Hit points' }).locator('.artificial').count(), replaced.length);
  await bench.click('Show as a tree');
  assert.equal(await bench.page.getByRole('figure', { name: 'Tree of parts' }).getByText('(peg leg)').count(), replaced.length);
});

scene('the menus offer nothing that the server would refuse, and a row can be removed', {}, async (bench) => {
  await bench.open('strike', geared);
  assert.deepEqual(await optionsOf(bench, 'Apparel 3'), ['', 'marine_armor']);
  await bench.choose('Target bionic 2', 'bionic_leg');
  assert.deepEqual(await valuesOf(bench, ['Target bionic 2 replaces']), ['right_leg']);
  assert.deepEqual((await optionsOf(bench, 'Target bionic 2 replaces')).filter((part) => /^(torso|left_(leg|foot|toe))/.test(part)), []);

  await bench.choose('Apparel 1', '');
  await bench.choose('Target bionic 1', '');
  await bench.click('Strike');
  const { target } = await bench.curl();
  assert.deepEqual([target.apparel, target.added_parts], [['flak_pants'], [{ part: 'right_leg', type: 'bionic_leg' }]]);
});

scene('another rule set or body sheds just the gear that it cannot take', {}, async (bench) => {
  await api('v1/rules', { name: 'no-vests', extends: 'rimworld@2', mercy: { apparel: { flak_vest: null }, materials: { uranium: null } } });
  await bench.open('strike', geared);
  const all = ['uranium', 'good', 'bionic_arm', 'flak_vest', 'peg_leg'];
  for (const [control, choice, left] of [
    ['Target body', 'wolf', all.with(4, '')], ['Attacker body', 'wolf', all.with(2, '')], ['Target body', 'scyther', all],
    ['Rule set', 'no-vests', all.with(0, '').with(3, 'flak_pants')], ['Version', '1', []], ['Rule set', 'mineuchi', []],
  ]) {
    await bench.choose(control, choice);
    assert.deepEqual(await valuesOf(bench), left, choice);
    assert.equal(await bench.page.getByRole('alert').count(), 0, choice);
    await (left === all ? bench.choose(control, 'human') : bench.bringBack());
    assert.deepEqual(await valuesOf(bench), all);
  }
});

scene('a called shot at a part that another rule set lacks is dropped', {}, async (bench) => {
  await api('v1/rules', { name: 'blobs', extends: 'mineuchi@1.1.0', mercy: { bodies: { wolf: { parts: [{ id: 'blob', max_hp: 9 }] } } } });
  await bench.open('strike', { body: 'wolf', aim: 'tail' });
  await bench.choose('Rule set', 'blobs');
  assert.deepEqual(await valuesOf(bench, ['Called shot']), ['']);
});

scene('wrong gear in a link is named by its control, and can be mended there', { refusals: [422] }, async (bench) => {
  for (const [settings, control, complaint] of [
    [{ material: 'jade', rules: 'mineuchi' }, 'Material', /^Material: .*have none/], [{ quality: 'god' }, 'Quality', /^Quality: .*"good"/],
    [{ apparel: 'flak_vest,flak_vest' }, 'Apparel 2', /^Apparel: .*twice/], [{ apparel: '100%' }, 'Apparel 1', /^Apparel: .*"100%"/],
    [{ bionics: 'left_leg=peg_leg,left_foot=peg_leg' }, 'Target bionic 2', /^Target bionics: .*already replaced/],
    [{ bionics: 'peg_leg' }, 'Target bionic 1', /^Target bionics: /], [{ bionics: '=peg_leg' }, 'Target bionic 1', /^Target bionics: /],
    [{ attacker_bionics: 'wing=bionic_arm' }, 'Attacker bionic 1', /^Attacker bionics: .*"wing"/],
  ]) {
    await bench.open('strike', { rules: 'rimworld@2', ...settings });
    assert.match(await bench.alert(), complaint);
    await bench.field(control).selectOption({ label: 'none' });
    await bench.settled();
    assert.equal(await bench.page.getByRole('alert').count(), 0, control);
  }
});

scene('a name of gear may hold the signs that part a list', {}, async (bench) => {
  const name = '<b>50%2C, =</b>';
  const mercy = {
    apparel: { [name]: { armor: { blunt: 1, sharp: 1 }, groups: ['all'] } }, added_parts: { [name]: {} },
    bodies: { odd: { kind: 'animal', parts: [{ id: 'core', max_hp: 40, groups: ['all'] }, { id: name, parent: 'core', max_hp: 30 }] } },
  };
  await api('v1/rules', { name: 'odd-gear', extends: 'mineuchi@1.1.0', mercy });
  await bench.open('strike', { rules: 'odd-gear', body: 'odd', steps: 's' });
  for (const control of ['Apparel 1', 'Target bionic 1']) await bench.choose(control, name);
  await bench.requireLinkRestores();
  const { target } = await bench.curl();
  assert.deepEqual([target.apparel, target.added_parts], [[name], [{ part: name, type: name }]]);
});

scene('gear that is spelt as the game spells it is not left off', {}, async (bench) => {
  const gear = { material: 'Uranium', quality: 'Good', apparel: 'FlakVest', bionics: 'LeftLeg=PegLeg', aim: 'Torso' };
  await bench.open('strike', { rules: 'rimworld', ...gear });
  await bench.choose('Attacker body', 'wolf');
  const link = new URLSearchParams((await bench.copied('Copy link')).split('?')[1]);
  assert.deepEqual(Object.keys(gear).map((name) => link.get(name)), Object.values(gear));
});

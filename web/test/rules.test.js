import assert from 'node:assert/strict';

import { api, requireEmptyLedger, scene } from './bench.js';
import { readDocument } from './document.js';

const verdict = (bench) => bench.card('Document').getByRole('status').innerText();

async function rewrite(bench, old, next) {
  const text = await readDocument(bench.page);
  assert.ok(text.includes(old), `the document has no ${old}`);
  await bench.enter('Rule document', text.replace(old, next));
}

async function confirm(bench, opener, action, outcome) {
  await bench.button(opener).click();
  await bench.confirm(action);
  await bench.page.getByText(outcome).waitFor();
}

scene('a document is mended, tested, published and promoted', { refusals: [422] }, async (bench) => {
  await bench.open('rules');
  assert.deepEqual(await bench.rows('Changed parameters'), [['kinds.human.damage_cap', '5', '3']]);
  assert.match(await bench.card('Tests').innerText(), /passed\s+the cap is three/);
  assert.equal((await bench.curl()).tests_passed, 1);
  assert.ok(!(await api('v1/rules')).rules.some(({ name }) => name === 'gentle'), 'the copied command is a dry run');
  await confirm(bench, 'Publish', 'Publish', 'Published gentle@1.');

  await rewrite(bench, 'damage_cap: 3', 'damage_cop: 2');
  assert.match(await bench.page.locator('.mistake').textContent(), /damage_cop/);
  assert.match(await bench.page.locator('.mistake-message').textContent(), /did you mean "damage_cap"/);
  assert.ok(await bench.button('Publish').isDisabled());
  await bench.click('Line 8');
  assert.match(await bench.page.evaluate(() => String(getSelection())), /damage_cop/);
  await bench.requireAccessible();

  await rewrite(bench, 'damage_cop', 'damage_cap');
  assert.match(await bench.card('Tests').innerText(), /failed[^]*expected 3, got 2/);
  assert.deepEqual(await bench.rows('Changed parameters'), [['kinds.human.damage_cap', '3', '2']]);
  assert.ok(await bench.button('Publish').isDisabled());

  await rewrite(bench, 'damage: 3', 'damage: 2');
  await confirm(bench, 'Publish', 'Publish', 'Published gentle@2.');
  assert.equal((await api('v1/rules/gentle')).current, '1');
  await confirm(bench, 'Promote gentle@2', 'Promote', 'gentle@2 is now current.');
  assert.equal((await api('v1/rules/gentle')).current, '2');
});

scene('a draft is plotted against another version, with intervals', {}, async (bench) => {
  await bench.open('rules', { fights: '50' });
  await bench.click('Compare with mineuchi@1.0.2');
  await bench.click('Plot by melee skill');
  assert.equal(await bench.page.getByRole('img', { name: 'Strikes taken by melee skill' }).locator('polygon').count(), 2);
  await bench.requireLinkRestores();

  await bench.page.getByText('Figures', { exact: true }).click();
  const { against, sweep: { points } } = await bench.curl();
  assert.equal(against, 'mineuchi@1.0.2');
  const spell = ({ strikes }) => [strikes.mean, strikes.low, strikes.high].map((figure) => Number(figure.toFixed(2)));
  const shown = (await bench.rows('Strikes taken')).map((cells) => cells.join(' ').match(/-?[\d.]+/g).map(Number));
  assert.deepEqual(shown, points.map((point) => [point.value, ...spell(point.against_result), ...spell(point.result), ...spell(point.difference)]));
  assert.deepEqual([shown[0][0], shown.at(-1)[0]], [0, 20]);
  await bench.requireAccessibleEverywhere();

  await rewrite(bench, 'gentle', 'gentler');
  assert.equal(await bench.page.getByRole('img', { name: 'by melee skill' }).count(), 0, 'a plot of older text is taken away');
  await requireEmptyLedger();
});

scene('check passes a copy of Kern, and fails a route that cannot be finished', {}, async (bench) => {
  await bench.open('rules', { set: 'kern' });
  await bench.button('Edit kern@1').click();
  await bench.page.getByText('It would be my-kern@1.').waitFor();
  await bench.click('Run check');
  assert.deepEqual((await bench.rows('Scenarios')).map(([, result]) => result), Array(10).fill('ok'));

  await bench.enter('Rule document', 'name: stuck\nextends: kern@1\npacifist:\n  condition: {count: {action: swing, times: 2}}\n');
  assert.match(await bench.card('Tests').innerText(), /no tests/);
  await bench.click('Run check');
  assert.match(await bench.card('Lab').innerText(), /not sound/);

  const twoWays = '[{name: fled, by: run, result: escaped}, {name: bolted, by: run, result: escaped}]';
  await bench.enter('Rule document', `name: shadowed\nextends: kern@1\npacifist:\n  endings: ${twoWays}\n`);
  await bench.click('Run check');
  assert.deepEqual((await bench.rows('Endings')).map(([name, said]) => [name, said.startsWith('ok')]), [['fled', true], ['bolted', false]]);

  await bench.click('Extend kern@1');
  await bench.bringBack();
  assert.match(await verdict(bench), /valid It would be shadowed@1/);
  await requireEmptyLedger();
});

scene('a campaign is tested, published and compared, and is never offered as a boss', { refusals: [404, 422] }, async (bench) => {
  const text = 'name: road\ncampaign: {fights: [{name: kren}], endings: [{name: home}]}\ntests: [{name: it starts, expect: {over: false}}]\n';
  await bench.open('rules', { text, lab: 'true' });
  assert.match(await verdict(bench), /did you mean "kern"/);
  await rewrite(bench, 'kren', 'kern');
  assert.match(await bench.card('Tests').innerText(), /passed\s+it starts/);
  assert.equal(await bench.button('Run check').count(), 0);
  await confirm(bench, 'Publish', 'Publish', 'Published road@1.');

  await bench.button('Edit road@1').click();
  await bench.page.getByText('Opened road@1.').waitFor();
  assert.match(await bench.page.getByRole('link', { name: 'road@1' }).getAttribute('href'), /^#campaign\?/);
  await rewrite(bench, 'repeat: never', 'repeat: until_resolved');
  assert.deepEqual((await bench.rows('Changed parameters')).map(([parameter]) => parameter), ['fights.kern.repeat']);
  await bench.requireAccessible();

  for (const view of ['strike', 'encounter']) {
    await bench.open(view);
    assert.ok(!(await bench.field('Rule set').innerText()).includes('road'));
    await bench.open(view, { rules: 'road' });
    assert.match(await bench.alert(), /road is not a (mercy|pacifist) set/);
  }
});

scene('a mistake in Against is no mistake of the document', { refusals: [404] }, async (bench) => {
  await bench.open('rules', { text: 'name: plain\nextends: mineuchi\n' });
  await bench.enter('Against', 'mineuchy');
  assert.match(await bench.card('Changes').getByRole('alert').innerText(), /^Against: .*"mineuchy"/);
  assert.match(await verdict(bench), /valid/);
  await confirm(bench, 'Publish', 'Publish', 'Published plain@1.');
});

scene('Publish stores the version that was confirmed, or none', { refusals: [409] }, async (bench) => {
  await bench.open('rules', { text: 'name: raced\nextends: kern@1\n' });
  await bench.button('Publish').click();
  await bench.page.getByRole('dialog', { name: 'Publish raced@1?' }).waitFor();
  await api('v1/rules', { name: 'raced', extends: 'fajar@1' });
  await bench.confirm('Publish');
  assert.match(await bench.alert(), /Nothing was published.*raced@2/);
  assert.equal((await api('v1/rules/raced')).versions.length, 1);
  assert.match(await verdict(bench), /It would be raced@2/);

  await bench.enter('Rule document', 'name: heir\nextends: raced\n');
  await bench.button('Publish').click();
  await bench.page.getByRole('dialog').waitFor();
  await api('v1/rules?current=true', { name: 'raced', extends: 'kern@1' });
  await bench.confirm('Publish');
  assert.match(await bench.alert(), /Nothing was published.*other parameters/);
});

scene('a brawl is plotted, alone where the baseline lacks the race', {}, async (bench) => {
  const text = 'name: moths\nextends: rimworld\nmercy: {bodies: {moth: {kind: animal, natural_tools: [{id: wing, type: blunt, power: 30}], parts: [{id: body, max_hp: 60}]}}}\n';
  await bench.open('rules', { text, fights: '40' });
  await bench.check('Target hits back');
  await bench.click('Plot by melee skill');
  const plot = bench.page.getByRole('img', { name: 'Fights lost by melee skill' });
  assert.equal(await plot.locator('polygon').count(), 2);
  assert.equal(await plot.getByText('Fights lost', { exact: true }).count(), 1, 'the y axis has a title');

  await bench.choose('Target body', 'moth');
  assert.equal(await plot.locator('polygon').count(), 1);
  const { sweep: { points } } = await bench.curl();
  assert.deepEqual((await bench.page.locator('.lab tbody td:nth-child(2)').allTextContents()).map(parseFloat), points.map(({ lost }) => Number((lost.mean * 100).toFixed(1))));
});

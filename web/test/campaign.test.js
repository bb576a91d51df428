import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { ailingScene, api, requireEmptyLedger, scene } from './bench.js';

const fight = (bench, name) => bench.card('Map').getByRole('group', { name, exact: true });
const steps = (bench, card = 'Ending') => bench.card(card).getByRole('list', { name: 'Steps' }).getByRole('button');

async function openStep(bench, step) {
  await step.click();
  await bench.card('Timeline').waitFor();
  await bench.settled();
}

scene('with no campaign, the example is mapped, and follows the editor', {}, async (bench) => {
  await bench.open('campaign');
  await bench.click('Start from an example');
  assert.match(await bench.card('Map').innerText(), /Endings found: 3 of 3/);
  assert.match(await fight(bench, 'kern').innerText(), /defeated forfeits blessed/);

  const fights = '[{name: kern}, {name: left, rules: fajar, after: [kern]}, {name: right, rules: toriel, after: [kern]}, {name: last, rules: kern, after: [left, right]}]';
  await bench.turnTo('Rules');
  await bench.enter('Rule document', `name: fork\ncampaign: {fights: ${fights}, endings: [{name: "<b>lost</b>", when: {story: {flag: kern_spaerd}}}, {name: kind, when: {not: {story: {flag: kern_defeated}}}}]}\n`);
  await bench.button('Play').click();
  await fight(bench, 'last').waitFor();
  await bench.settled();
  const [first, left, right, last] = await Promise.all(['kern', 'left', 'right', 'last'].map(async (name) => (await fight(bench, name).boundingBox()).y));
  assert.ok(first < left && left === right && right < last, 'each fight is below those that it waits for');
  assert.match(await bench.card('Ending').innerText(), /never[^]*<b>lost<\/b>[^]*kern_spaerd/);
  assert.match(await bench.card('Problems').innerText(), /nearest that is given is "kern_spared"/);
  await bench.requireAccessibleEverywhere();
  await openStep(bench, steps(bench, 'Problems').first());
  assert.match(await bench.ending(), /^Ending: /);
});

async function publishGame() {
  for (const name of ['ram', 'thief', 'keeper', 'road']) await api('v1/rules', `${readFileSync(`../examples/web-game/rules/${name}.yaml`, 'utf8')}version: "1"\n`);
}

scene('each ending shows what forfeits it, and its last step opens that fight with its story', {}, async (bench) => {
  await publishGame();
  await bench.open('campaign');
  const { endings, forfeits } = await bench.curl();
  await bench.click('a steady flame');
  await bench.requireLinkRestores();
  for (const { name, path } of endings) {
    await bench.click(name.replaceAll('_', ' '));
    const costly = forfeits.filter(({ loses }) => loses.includes(name));
    assert.deepEqual([await bench.card('Map').locator('mark').count(), await steps(bench).count()], [costly.length, path.length]);
    await openStep(bench, steps(bench).last());
    assert.ok((await bench.ending()).startsWith(`Ending: ${path[2].result}`), name);
    assert.equal(await bench.field('Rule set').inputValue(), 'keeper');
    assert.equal((await bench.field('Story').inputValue()).includes('thief_spared=1'), path[1].result === 'spared');
    await bench.turnTo('Campaign', { back: true });
  }
  await requireEmptyLedger();
});

ailingScene('a step that was not answered does not open later, under another ending', {}, async (bench, ailment) => {
  await publishGame();
  await bench.open('campaign');
  const recover = await bench.serverIs(ailment);
  await steps(bench).first().evaluate((step) => [step, document.querySelector('.endings button:nth-of-type(2)')].forEach((each) => each.click()));
  if (ailment !== 'slow') await recover();
  await bench.settled();
  assert.equal(await bench.button('the dark pass').getAttribute('aria-pressed'), 'true');
});

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { ailingScene, api, requireEmptyLedger, scene } from './bench.js';

const fight = (bench, name) => bench.card('Map').getByRole('group', { name, exact: true });
const steps = (bench, card = 'Ending') => bench.card(card).getByRole('list', { name: 'Steps' }).getByRole('button');

/** Which fights the lines join, by the boxes beside their ends. No line may pass through another fight's dot. */
function links(bench) {
  return bench.page.locator('.game').evaluate((game) => {
    const [lines, dots] = [...game.querySelectorAll('path')].map((path) => path.getAttribute('d').split('M').slice(1).map((part) => part.match(/[\d.]+/g).map(Number)));
    const beside = (y) => [...game.querySelectorAll('.fight')].find((box) => box.offsetTop <= y && y <= box.offsetTop + box.offsetHeight).ariaLabel;
    const isClear = ([x, from, ...rest]) => !dots.some(([dotX, dotY]) => dotX === x && from < dotY && dotY < rest.at(-1));
    return lines.filter(isClear).map((line) => `${beside(line[1])} ${beside(line.at(-1))}`);
  });
}

async function openStep(bench, step) {
  await step.click();
  await bench.card('Timeline').waitFor();
  await bench.settled();
}

scene('with no campaign, the example is mapped, and follows the editor', {}, async (bench) => {
  await bench.open('campaign');
  await bench.click('Start from an example');
  assert.match(await bench.card('Map').innerText(), /Endings found: 3 of 3/);
  assert.match(await fight(bench, 'kern').innerText(), /defeated can forfeit blessed/);

  const fights = '[{name: kern}, {name: left, rules: fajar, after: [kern]}, {name: right, rules: toriel, after: [kern]}, {name: last, rules: kern, after: [left, right]}]';
  await bench.turnTo('Rules');
  await bench.enter('Rule document', `name: fork\ncampaign: {fights: ${fights}, endings: [{name: "<b>lost</b>", when: {story: {flag: kern_spaerd}}}, {name: kind, when: {not: {story: {flag: kern_defeated}}}}]}\n`);
  await bench.button('Play').click();
  await fight(bench, 'last').waitFor();
  await bench.settled();
  assert.deepEqual(await links(bench), ['kern left', 'kern right', 'left last', 'right last']);
  assert.match(await bench.card('Ending').innerText(), /never[^]*<b>lost<\/b>[^]*kern_spaerd/);
  assert.match(await bench.card('Problems').innerText(), /nearest that is given is "kern_spared"/);
  await bench.requireAccessibleEverywhere();
  await openStep(bench, steps(bench, 'Problems').first());
  assert.match(await bench.ending(), /^Ending: /);
});

scene('a campaign with no endings has a map', {}, async (bench) => {
  await bench.open('campaign', { rules: '@link', document: 'name: short\ncampaign: {fights: [{name: kern}]}\n' });
  await fight(bench, 'kern').waitFor();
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

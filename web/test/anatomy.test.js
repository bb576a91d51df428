// The figures of a body can be read.

import assert from 'node:assert/strict';

import { api, scene } from './bench.js';

/** Names each pair of labels whose boxes overlap, each that is on a small organ or feature, and each that its figure cuts off. */
function clashes(bench) {
  return bench.page.locator('.figures svg').evaluateAll((figures) => figures.flatMap((figure) => {
    const frame = figure.getBoundingClientRect();
    const labels = [...figure.querySelectorAll('text')].map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }));
    const discs = [...figure.querySelectorAll('rect')].filter(({ width, height }) => width.baseVal.value === height.baseVal.value && width.baseVal.value < 20)
      .map((disc) => ({ text: disc.previousSibling.textContent, box: disc.getBoundingClientRect() }));
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return labels.flatMap(({ text, box }, i) => [
      ...[...labels.slice(0, i), ...discs].filter((other) => meet(box, other.box)).map((other) => `${text} is on ${other.text}`),
      ...(box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom ? [`${text} is cut off`] : []),
    ]);
  }));
}

const labelsOf = (bench, figure) => bench.page.getByRole('img', { name: figure }).locator('text').allTextContents();

/** Gives the clashes of the body that is shown, with mercy on and off, on a desk and on a phone. */
async function clashesEverywhere(bench, name) {
  const found = [];
  for (const mercy of ['on', 'off']) {
    if (mercy === 'off') await bench.check('Mercy');
    for (const width of [360, 1280]) {
      await bench.page.setViewportSize({ width, height: 900 });
      found.push(...(await clashes(bench)).map((clash) => `${name}, mercy ${mercy}, ${width} px: ${clash}`));
    }
    assert.notDeepEqual(await labelsOf(bench, 'Where the next blow lands'), [], name);
  }
  return found;
}

scene('no labels overlap on any built-in body', {}, async (bench) => {
  const found = [];
  for (const { name } of (await api('v1/rules')).rules.filter(({ system, builtin }) => builtin && system === 'mercy')) {
    for (const body of Object.keys((await api(`v1/rules/${name}/current`)).mercy.bodies)) {
      await bench.open('strike', { rules: name, body, figure: 'figure', weapon: '', steps: 's' });
      found.push(...await clashesEverywhere(bench, `${body} of ${name}`));
    }
  }
  assert.deepEqual(found, []);
});

scene('a body of many legs is a figure, with a label on each leg', {}, async (bench) => {
  const head = [
    { id: 'head', parent: 'shell', max_hp: 30, vital: true }, { id: 'brain', parent: 'head', max_hp: 10, vital: true, inside: true },
    { id: 'left_eye', parent: 'head', max_hp: 10 }, { id: 'right_eye', parent: 'head', max_hp: 10 },
  ];
  const leg = (_, i) => [{ id: `leg_${i}`, parent: 'shell', max_hp: 30, mobility: 'limb', weight: 3 }, { id: `foot_${i}`, parent: `leg_${i}`, max_hp: 20, mobility: 'segment' }];
  const bugOf = (length) => ({ kind: 'animal', parts: [{ id: 'shell', max_hp: 60 }, ...head, { id: 'tail', parent: 'shell', max_hp: 20 }, ...Array.from({ length }, leg).flat()] });
  const counts = [6, 8, 12];
  await api('v1/rules', { name: 'bugs', extends: 'rimworld@2', mercy: { bodies: Object.fromEntries(counts.map((legs) => [`bug_${legs}`, bugOf(legs)])) } });
  for (const legs of counts) {
    await bench.open('strike', { rules: 'bugs', body: `bug_${legs}`, melee: '20', weapon: '', steps: 's-s-s-s-s-s' });
    assert.notDeepEqual(await labelsOf(bench, 'Hit points'), []);
    assert.deepEqual(await clashesEverywhere(bench, `${legs} legs`), []);

    await bench.open('strike', { rules: 'bugs', body: `bug_${legs}`, weapon: 'club', mercy: 'false' });
    // A club reaches the shell, the head, two eyes and the tail, of weight 1 each, and a weight of 3 + 1 for each leg.
    const share = 3 / (5 + 4 * legs);
    const labels = await labelsOf(bench, 'Where the next blow lands');
    assert.equal(labels.filter((label) => Math.abs(parseFloat(label) / 100 - share) < 0.005).length, legs);
  }
});

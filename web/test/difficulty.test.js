import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';

import { percent } from '../assets/format.js';
import { ailingScene, api, requireEmptyLedger, scene } from './bench.js';

const recipes = new URL('../../examples/recipes/', import.meta.url);
const recipe = (name) => readFileSync(new URL(name, recipes), 'utf8');
const players = ['quick', 'typical', 'slow', 'clumsy'];

const plotOf = (bench, name = 'Share who succeed') => bench.page.getByRole('img', { name });
const simulate = (body) => api('v1/pacifist/simulate', { rules: 'kern', seed: 'demo', fights: 400, ...body });
const numbersIn = (text) => text.match(/-?[\d.]+/g).map(Number);
const inPercent = ({ mean, low, high }) => [mean, low, high].map((share) => numbersIn(percent(share))[0]);

async function figures(bench) {
  await bench.page.locator('details', { hasText: 'Figures' }).evaluate((details) => { details.open = true; });
  return bench.rows('Share who succeed');
}

/** Gives the list that the bodies of the lab's calls are added to. */
function runsOf(bench) {
  const runs = [];
  bench.page.on('request', (request) => request.url().endsWith('/simulate') && runs.push(request.postDataJSON()));
  return runs;
}

scene('Kern opens on his window, with the figures that the API gives each player', {}, async (bench) => {
  const runs = runsOf(bench);
  await bench.open('difficulty');
  const { window } = (await api('v1/rules/kern/current')).pacifist.choice;
  const plot = plotOf(bench, 'Share who succeed by choice.window');
  assert.equal(await plot.locator('.present text').textContent(), `Now ${window}`);
  assert.equal(await plot.locator('polygon').count(), players.length);
  const dashes = await plot.locator('polyline').evaluateAll((lines) => lines.map((line) => getComputedStyle(line).strokeDasharray));
  assert.equal(new Set(dashes).size, players.length);

  const rows = await figures(bench);
  const values = rows.slice(1).map(([value]) => Number(value));
  assert.ok(values[0] < window / 2 && values.at(-1) >= window * 2 && values.includes(window), String(values));
  for (const [i, like] of players.entries()) {
    const reply = await simulate({ player: { like }, sweep: { parameter: 'choice.window', values } });
    assert.deepEqual(rows.map((cells) => numbersIn(cells[i + 1])), [reply, ...reply.sweep.points].map(({ reached }) => inPercent(reached)), like);
    if (like === 'slow') assert.deepEqual(await bench.curl(), reply);
  }

  await bench.check('quick');
  await bench.check('your own');
  assert.deepEqual(runs.map(({ player }) => player.like), [...players, undefined], 'no run is made twice');
  await bench.enter('Reaction (s)', '1');
  const own = await simulate({ player: { reaction: { median: 1 }, slips_per_minute: 2, hit_chance: 0.1 } });
  assert.deepEqual(numbersIn((await figures(bench))[0].at(-1)), inPercent(own.reached));
  await requireEmptyLedger();
});

scene('a solution is marked on the plot and kept in a link, or else the server says why there is none', { refusals: [422] }, async (bench) => {
  await bench.open('difficulty');
  await bench.click('Solve');
  const { solved } = await bench.curl({}, 'Copy solve call');
  const { reached } = await simulate({ player: { like: 'slow' }, overrides: { choice: { window: solved.value } } });
  assert.ok(Math.abs(reached.mean - 0.9) < 0.01, `it gives ${reached.mean}`);
  assert.ok((await bench.card('Solve').getByRole('status').innerText()).includes(`90% of slow players, set choice.window to ${solved.value} (${solved.low} to ${solved.high})`));
  const [now, mark] = await plotOf(bench).locator('.mark line').evaluateAll((lines) => lines.map((line) => line.x1.baseVal.value));
  assert.ok(mark > now);
  await bench.requireLinkRestores();
  await figures(bench);
  await bench.requireAccessibleEverywhere();

  await bench.page.setViewportSize({ width: 360, height: 740 });
  await bench.page.waitForFunction(() => {
    const box = document.querySelector('.plot > svg').getBoundingClientRect();
    return [...document.querySelectorAll('.plot text')].map((text) => text.getBoundingClientRect())
      .every(({ left, right, height }) => left >= box.left - 1 && right <= box.right + 1 && height >= 12);
  });

  await bench.choose('Player', 'clumsy');
  await bench.enter('Target (%)', '99');
  assert.match(await bench.card('Solve').getByRole('status').innerText(), /^Fewer than 99% of clumsy players/);
  await bench.enter('Target (%)', '100');
  assert.match(await bench.card('Solve').getByRole('alert').innerText(), /^No answer: reached does not cross 1 /);
  assert.equal(await plotOf(bench).locator('.solved').count(), 0);
});

scene('traits, names and limits can be swept, and a refusal names its control', { refusals: [422] }, async (bench) => {
  await bench.open('difficulty', { fights: '50', quick: 'false', typical: 'false' });
  await bench.choose('Parameter', 'player.reaction.median');
  assert.equal(await plotOf(bench).locator('circle').count(), 2);

  await bench.choose('Parameter', 'pattern.attacks.lane_1.at');
  const { until } = (await api('v1/rules/kern/current')).pacifist.pattern.attacks[0];
  const last = Number((await figures(bench)).at(-1)[0]);
  assert.ok(last <= until && last > until - 0.2, `an attack cannot start at ${last}`);
  await bench.enter('To', '5');
  assert.match(await bench.alert(), /^From and To: cannot set/);
  await bench.enter('From', '6');
  assert.match(await bench.alert(), /^To: /);

  await bench.enter('Another parameter', 'choice.windw');
  assert.match(await bench.alert(), /^Parameter: .*did you mean "window"/);
  assert.deepEqual(await bench.stale(), ['Who succeeds', 'Steps']);
  assert.equal(await plotOf(bench, 'succeed by pattern.attacks.lane_1.at').count(), 1, 'the old plot keeps its own label');

  await bench.enter('Another parameter', 'choice.mode');
  await bench.enter('Or these values', 'prompt, automatic');
  assert.deepEqual((await figures(bench)).map(([value]) => value), ['Now', 'prompt', 'automatic']);
  await bench.enter('Attempts', '101');
  assert.match(await bench.alert(), /^Attempts: /);
});

scene('real players\' steps stand beside the simulated ones, for that version alone', {}, async (bench) => {
  await api('v1/rules', 'name: watched\nextends: kern\n');
  await bench.open('difficulty', { rules: 'watched', quick: 'false', typical: 'false', clumsy: 'false' });
  assert.match(await bench.card('Steps').innerText(), /Nobody has played watched@1/);

  const sheathe = { at: 0, type: 'action', name: 'sheathe' };
  for (const [playthrough, events] of Object.entries({ calm: [sheathe], rash: [sheathe, { at: 1, type: 'action', name: 'swing' }] })) {
    await api('v1/pacifist/advance', { rules: 'watched', start: { playthrough }, events, now: 1.1 });
  }
  await bench.click('Count again');
  const rows = await bench.rows('Counts of steps');
  const column = (i) => Object.fromEntries(rows.map((cells) => [cells[0], parseInt(cells[i], 10)]).filter(([, times]) => times > 0));
  const counts = ({ steps }) => Object.fromEntries(steps.map(({ status, cause, count }) => [`${status} ${cause.replaceAll('_', ' ')}`, count]));
  assert.deepEqual(column(1), counts(await api('v1/stats/steps?rules=watched@1')));
  assert.deepEqual(column(2), counts(await simulate({ rules: 'watched', player: { like: 'slow' } })));
  assert.equal(rows.find(([step]) => step === 'reset swing')[1], '1 (50%)');

  await api('v1/pacifist/advance', { rules: 'watched', start: { playthrough: 'grim' }, events: [{ type: 'finish' }] });
  await bench.comeBack();
  assert.equal((await bench.rows('Counts of steps')).find(([step]) => step === 'defeated killed')[1], '1 (33.3%)');

  await api('v1/rules', 'name: watched\nversion: "2"\nextends: kern\npacifist: {choice: {window: 2}}\n');
  await bench.open('difficulty', { rules: 'watched@2', fights: '20' });
  assert.match(await bench.card('Steps').innerText(), /Nobody has played watched@2/);
});

scene('the editor\'s draft is plotted, and has no real players', {}, async (bench) => {
  await bench.open('rules', { text: 'name: kern\nversion: next\nextends: kern@1\npacifist: {choice: {window: 0.7}}\n' });
  await bench.turnTo('Difficulty');
  await bench.click('Solve');
  await bench.choose('Rule set', '@editor');
  assert.equal(await plotOf(bench).locator('.mark text').textContent(), 'Now 0.7');
  assert.match(await bench.card('Steps').innerText(), /A draft has no real players/);
  await bench.visit(await bench.copied('Copy link'));
  assert.equal(await plotOf(bench).locator('.mark text').textContent(), 'Now 0.7');
});

scene('every recipe opens on a plot', {}, async (bench) => {
  await bench.open('difficulty', { fights: '1' });
  for (const name of readdirSync(recipes).filter((file) => file.endsWith('.yaml'))) {
    const settings = new URLSearchParams({ rules: '@link', document: recipe(name), fights: '10', quick: 'false', typical: 'false', slow: 'false' });
    await bench.page.evaluate((hash) => { location.hash = hash; }, `difficulty?${settings}`);
    await bench.card('Who succeeds').getByText(`${name.replace('.yaml', '')}@`).or(bench.page.getByRole('alert')).waitFor();
    assert.ok(await plotOf(bench).locator('path').count() > 1, name);
  }
});

scene('under turns there are no reactions, and a share that never moves comes with the time taken', {}, async (bench) => {
  await bench.open('difficulty', { rules: '@link', document: recipe('acts-and-spells.yaml'), fights: '20', parameter: 'player.slip_chance', to: '0.5' });
  assert.deepEqual(await bench.page.locator('figcaption').first().locator('span').allTextContents(), ['typical', 'clumsy']);
  assert.equal(await plotOf(bench, 'Turns taken by player.slip_chance').count(), 1);
  await figures(bench);
  const { sweep: { points } } = await bench.curl();
  assert.deepEqual((await bench.rows('Turns taken')).slice(1).map((cells) => parseFloat(cells[2])), points.map(({ seconds }) => Number(seconds.mean.toFixed(2))));
});

ailingScene('an old plot keeps its labels and loses its solution', {}, async (bench, ailment) => {
  await bench.open('difficulty', { fights: '50', quick: 'false', typical: 'false', clumsy: 'false', solve: 'true' });
  const recover = await bench.serverIs(ailment);
  await bench.field('Parameter').selectOption('assists.choice_scale');
  if (ailment !== 'slow') {
    await bench.noticed();
    await bench.card('Who succeeds').getByText('Out of date').waitFor();
    assert.deepEqual(await bench.stale(), ['Who succeeds', 'Steps']);
    assert.equal(await plotOf(bench, 'by choice.window').locator('.mark').count(), 1);
    assert.equal(await bench.card('Solve').getByRole('status').innerText(), '');
    await recover();
  }
  if (ailment === 'stopped') await bench.click('Try again');
  await plotOf(bench, 'by assists.choice_scale').waitFor();
  await bench.settled();
  assert.deepEqual(await bench.stale(), []);
});

scene('a plot that is no longer wanted is not finished', {}, async (bench) => {
  await bench.open('difficulty', { fights: '20' });
  const runs = runsOf(bench);
  const recover = await bench.serverIs('hung');
  for (const parameter of ['choice.delay', 'start.delay', 'assists.choice_scale']) await bench.field('Parameter').selectOption(parameter);
  recover();
  await bench.settled();
  assert.deepEqual(runs.map(({ sweep }) => sweep.parameter), ['choice.delay', ...players.map(() => 'assists.choice_scale')]);
});

scene('a draft is plotted again when the set that it extends moves on', {}, async (bench) => {
  await api('v1/rules', 'name: base\nextends: kern\n');
  await bench.open('difficulty', { rules: '@link', document: 'name: heir\nextends: base\n', parameter: 'attempts', fights: '50', quick: 'false', typical: 'false', clumsy: 'false' });
  const spared = async () => (await bench.rows('Counts of steps')).some(([step]) => step.startsWith('spared'));
  assert.ok(await spared());
  await api('v1/rules?current=true', 'name: base\nextends: kern\npacifist: {choice: {window: 0.01}}\n');
  await bench.comeBack();
  assert.ok(!await spared(), 'no slow player reacts in 0.01 s');
});

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';

import { api, requireEmptyLedger, scene } from './bench.js';

const status = (bench, name) => bench.page.getByRole('status', { name }).innerText();
const marker = (bench) => bench.page.getByText('Eligible:');
const meter = (bench) => bench.page.getByRole('progressbar');

scene('Kern is scrubbed from the sheathing to the reset', {}, async (bench) => {
  await bench.open('encounter');
  assert.deepEqual(await bench.page.getByRole('group', { name: 'Stops' }).getByRole('button').allInnerTexts(),
    ['0.42', '0.55', '0.96', '1.22', '1.72', '1.98', '2.25', '2.60', '2.82', '3.46', '3.88', '5.20']);
  assert.equal(await bench.page.getByTitle('offer window: 2.82 s to 3.88 s').count(), 1);
  assert.equal(await bench.page.getByTitle('lane 2: 1.72 s to 1.98 s').count(), 1);

  const shapes = new Set();
  for (const [stop, caption, progress, eligible] of [
    ['0.42', /stands guard/, '0', false], ['0.96', /Hold back/, '20', false], ['2.60', /arms sink/, '100', false],
    ['2.82', /Spare it now/, '100', true], ['3.46', /will live/, '100', false], ['3.88', /is spared/, '100', false], ['5.20', /resets/, '100', false],
  ]) {
    await bench.click(stop);
    assert.match(await status(bench, 'Caption'), caption);
    assert.equal(await meter(bench).getAttribute('aria-valuenow'), progress);
    assert.equal(await marker(bench).isVisible(), eligible);
    shapes.add(await meter(bench).locator('path').evaluate((path) => path.outerHTML));
  }
  assert.equal(shapes.size, 7, 'each status has a shape of its own');

  await bench.click('2.82');
  await bench.field('Playhead').press('ArrowRight');
  assert.equal(await marker(bench).innerText(), 'Eligible: player, 1.05 s left');
  const { state, record } = await bench.curl();
  assert.deepEqual([state.now, state.status, record], [2.83, 'choice-offered', 'none']);
  await bench.requireAccessibleEverywhere();
});

scene('adding, moving and removing events changes the ending', {}, async (bench) => {
  await bench.open('encounter');
  assert.equal(await bench.ending(), 'Ending: spared at 3.46 s');
  await bench.check('Second player');
  assert.equal(await bench.ending(), 'Ending: spared at 3.46 s');
  await bench.click('Remove event 3, retry');

  await bench.enter('Time of event 2, spare', '3.88');
  assert.equal(await bench.ending(), 'Ending: spared at 3.88 s');
  await bench.button('spare at 3.88 s').focus();
  await bench.press('ArrowRight');
  assert.equal(await bench.ending(), 'No ending: expired at 3.88 s');
  assert.match((await bench.rows('Script'))[1][1], /Rejected/);
  await bench.press('Shift+ArrowLeft');
  assert.equal(await bench.ending(), 'Ending: spared at 3.79 s');

  const spare = bench.button('spare at 3.79 s');
  const [from, to] = [await spare.boundingBox(), await bench.page.getByTitle('offer window').boundingBox()];
  await bench.page.mouse.move(from.x + 5, from.y + 5);
  await bench.page.mouse.down();
  await bench.page.mouse.move(to.x + to.width / 2 + 5, from.y + 5, { steps: 3 });
  await bench.page.mouse.up();
  await bench.settled();
  assert.equal(await bench.ending(), 'Ending: spared at 3.35 s'); // the middle of the window

  await bench.click('1.72');
  await bench.choose('Event to add', { label: 'finish' });
  await bench.click('Add at playhead');
  assert.equal(await bench.ending(), 'Ending: defeated at 1.72 s');
  await bench.choose('Event to add', { index: 0 });
  await bench.requireLinkRestores();

  await bench.button('finish at 1.72 s').focus();
  await bench.press('Delete');
  assert.equal(await bench.ending(), 'Ending: spared at 3.35 s');
  await requireEmptyLedger();
});

scene('every built-in and example opens on a route that ends in a spare', {}, async (bench) => {
  const examples = '../examples/rules/pacifist/';
  for (const file of readdirSync(examples)) await api('v1/rules', readFileSync(examples + file, 'utf8'));
  await bench.open('encounter');
  for (const { name, current } of (await api('v1/rules')).rules.filter(({ system }) => system === 'pacifist')) {
    await bench.choose('Rule set', name);
    assert.match(await bench.ending(), /^Ending: spared/, name);
    assert.equal((await bench.curl()).state.rules, `${name}@${current}`);
  }
});

scene('a reset has a caption and a sound of its own, which can be muted', {}, async (bench) => {
  await bench.page.addInitScript(() => {
    window.notes = [];
    OscillatorNode.prototype.start = function start() { window.notes.push(this.frequency.value); };
    OscillatorNode.prototype.stop = () => {};
  });
  const heard = async (...stops) => {
    for (const stop of stops) await bench.click(stop);
    return bench.page.evaluate(() => window.notes.splice(0));
  };
  const events = [{ at: 0.42, type: 'action', name: 'sheathe' }, { at: 1, type: 'action', name: 'swing' }];
  await bench.open('encounter', { events: JSON.stringify(events) });
  assert.deepEqual(await heard('0.96'), []);
  const reset = await heard('1.00');
  assert.equal(await status(bench, 'Caption'), 'Your blow breaks the calm.');
  const offer = await heard('3.77');
  assert.ok(reset.length > 0 && offer.length > 0);
  assert.notDeepEqual(reset, offer);

  await bench.check('Mute');
  assert.deepEqual(await heard('0.96', '1.00'), []);
});

scene('under reduced motion nothing plays unasked, and playing goes in steps', { reducedMotion: 'reduce' }, async (bench) => {
  await bench.openFrozen('encounter');
  await bench.wait(2000);
  assert.equal(await bench.field('Playhead').inputValue(), '0');
  await bench.click('Play');
  await bench.wait(800);
  assert.equal(await bench.field('Playhead').inputValue(), '0.55');
});

scene('a broken script is reported', { refusals: [422] }, async (bench) => {
  await bench.open('encounter', { events: '[{"at":1,"ty' });
  assert.match(await bench.alert(), /cut short/);
  await bench.open('encounter', { events: '[{"at":1e999,"type":"spare"}]' });
  assert.match(await bench.alert(), /cannot be read/);
  await bench.open('encounter', { events: '[{"at":1,"type":"spar"}]' });
  assert.match(await bench.alert(), /^Event 1: .*spare/);
  await bench.click('Remove event 1, spar');
  assert.equal(await bench.ending(), 'No ending: unavailable');
});

scene('the badge says why the route was lost, though a retry has cleared it', {}, async (bench) => {
  await bench.open('encounter');
  await bench.enter('Time of event 2, spare', '4.5');
  assert.equal(await bench.ending(), 'No ending: expired at 3.88 s, then retried');
  await bench.click('2.82');
  await bench.choose('Event to add', { label: 'fight' });
  await bench.click('Add at playhead');
  assert.equal(await bench.ending(), 'No ending: refused at 2.82 s, then retried');
});

scene('a route is found under the assists, and with the second player\'s vote', {}, async (bench) => {
  for (const settings of [{ duration: '3', choice: '0.1' }, { duration: '0.2', coop: 'true', agreement: 'unanimous' }, { rules: 'co-op-vote', coop: 'true' }]) {
    await bench.open('encounter', { ...settings, events: '[]' });
    await bench.click('Find a route');
    assert.match(await bench.ending(), /^Ending: spared/, JSON.stringify(settings));
  }
});

scene('other players are given only the votes that are needed', {}, async (bench) => {
  for (const [settings, votes] of [[{ coop: 'true' }, 0], [{ coop: 'true', agreement: 'unanimous' }, 1], [{ party: 'ann, bo, cy, di', agreement: 'majority' }, 2]]) {
    await bench.open('encounter', { rules: 'toriel', ...settings });
    assert.match(await bench.ending(), /^Ending: spared/);
    assert.doesNotMatch(await bench.card('Events').innerText(), /Rejected/);
    const actors = await bench.page.getByLabel(/^Actor of/).evaluateAll((boxes) => boxes.map(({ selectedIndex }) => selectedIndex));
    assert.equal(actors.filter((seat) => seat > 0).length, votes);
  }
});

scene('a route is sought in the designer\'s own story', {}, async (bench) => {
  const story = 'result:defeated=2, result:spared=2'; // which by the recipe's own test costs three coins
  await bench.open('encounter', { rules: '@link', document: readFileSync('../examples/recipes/a-world-that-darkens.yaml', 'utf8'), story });
  assert.match(await bench.ending(), /^Ending: spared/);
  assert.equal(await bench.field('Story').inputValue(), story);
  assert.deepEqual((await bench.rows('Script')).map(([, name]) => name), ['pay coin', 'pay coin', 'pay coin', 'spare']);
});

scene('a story that shuts the route gives way to it, and can be brought back', {}, async (bench) => {
  const endings = [{ name: 'slain', by: 'stab', result: 'defeated' }]; // which is a way through, but no route
  await api('v1/rules', { name: 'grudge', extends: 'kern@1', pacifist: { lock_when: { story: { flag: 'burnt' } }, endings } });
  await bench.open('encounter', { rules: 'grudge', story: 'burnt', seed: 'mine', events: '[]' });
  await bench.click('Find a route');
  assert.match(await bench.ending(), /^Ending: spared/);
  assert.equal(await bench.field('Seed').inputValue(), 'mine');
  assert.match(await bench.page.locator('#toast').innerText(), /had to change the story\./);
  await bench.bringBack();
  assert.equal(await bench.field('Story').inputValue(), 'burnt');
});

scene('with no route, the events stay and the reason shows', {}, async (bench) => {
  await api('v1/rules', { name: 'stuck', extends: 'kern@1', pacifist: { condition: { count: { action: 'swing', times: 2 } } } });
  await bench.open('encounter', { rules: 'stuck', events: '[{"at":1,"type":"finish"}]' });
  await bench.click('Find a route');
  assert.match(await bench.card('Timeline').innerText(), /No route was found.*swing/);
  assert.equal(await bench.ending(), 'Ending: defeated at 1.00 s');
});

scene('no label of the timeline is cut off or covered', { viewport: { width: 1280, height: 800 } }, async (bench) => {
  await bench.open('encounter');
  const faults = await bench.page.locator('.lanes').evaluate((lanes) => {
    const labels = [...lanes.querySelectorAll('.span > span, .event > span')].map((label) => ({ label, box: label.getBoundingClientRect() }));
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return [labels.length, ...labels.filter(({ label, box }) => label.scrollWidth > box.width + 1 || box.right > lanes.getBoundingClientRect().right + 1
      || labels.some((other) => other.label !== label && meet(box, other.box))).map(({ label }) => label.textContent)];
  });
  assert.deepEqual(faults, [3 + 3 + 1 + 8]); // the attacks, the events, the offer and the statuses
});

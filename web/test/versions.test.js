// What the Rules view says of a draft's place among published versions, and of its route.

import assert from 'node:assert/strict';

import { api, scene } from './bench.js';

const verdict = (bench) => bench.card('Document').getByRole('status').innerText();
const current = async (bench) => (await bench.rows('Versions')).map(([name]) => name).filter((name) => name.endsWith('current'));
const boss = (name, seconds) => `name: ${name}\npacifist: {boss: {name: Ox, health: 9}, condition: {restraint: {seconds: ${seconds}}}, choice: {window: 1}, outcomes: {spared: {}, defeated: {}}}\n`;

scene('the badge follows a promotion that was made elsewhere', {}, async (bench) => {
  await api('v1/rules', boss('moved', 1));
  await bench.open('rules', { set: 'moved' });
  await api('v1/rules?current=true', boss('moved', 2));
  await bench.comeBack();
  assert.deepEqual(await current(bench), ['moved@2 current']);

  await bench.open('encounter', { rules: 'moved' });
  await api('v1/rules?current=true', boss('moved', 3));
  await bench.comeBack();
  assert.equal(await bench.field('Version').locator(':checked').innerText(), '3 (current)');
  assert.match(await bench.ending(), /^Ending: spared at 3\./);
});

scene('publishing that only promotes says so', {}, async (bench) => {
  for (const seconds of [1, 2]) await api('v1/rules', boss('risen', seconds));
  await bench.open('rules', { text: `${boss('risen', 2)}version: "2"\n` });
  await bench.button('Publish').click();
  await bench.field('Make it the current version').check();
  await bench.confirm('Publish');
  await bench.page.getByText('risen@2 was already published. It is now current.').waitFor();
  await bench.settled();
  assert.deepEqual(await current(bench), ['risen@2 current']);
});

scene('a document that cannot be published is not called valid', {}, async (bench) => {
  await api('v1/rules', boss('taken', 1));
  for (const [text, reason] of [[boss('kern', 1), /built in/], [`${boss('taken', 2)}version: "1"\n`, /never changes/], ['name: taken\nextends: mineuchi\n', /holds pacifist rules/]]) {
    await bench.open('rules', { text });
    assert.match(await verdict(bench), /^cannot be published/);
    assert.match(await verdict(bench), reason);
    assert.deepEqual([await bench.button('Publish').isDisabled(), await bench.button('Play').isDisabled()], [true, false]);
  }
});

scene('after an edit, Play finds a new route, and keeps events that were placed by hand', {}, async (bench) => {
  const play = async (seconds) => {
    await bench.enter('Rule document', boss('ox', seconds));
    await bench.button('Play').click();
    await bench.card('Timeline').waitFor();
    await bench.settled();
  };
  await bench.open('rules');
  await play(2);
  await bench.turnTo('Rules');
  await play(20);
  assert.match(await bench.ending(), /^Ending: spared at 20\./);
  assert.doesNotMatch(await bench.card('Timeline').innerText(), /have changed/);

  await bench.enter('Time of event 1, spare', '20.75');
  await bench.turnTo('Rules');
  await play(5);
  assert.equal(await bench.field('Time of event 1, spare').inputValue(), '20.75');
  assert.match(await bench.card('Timeline').innerText(), /The rules have changed since these events were placed/);
});

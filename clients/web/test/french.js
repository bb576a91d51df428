// Plays the translated recipe in French, as the manual shows.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Client, Encounter, newId } from "rulesd-client";

/* global po, texts, translate, hintOf */
const poText = readFileSync("fr.po", "utf8"); // eslint-disable-line no-unused-vars
// example: docs/hints.md#translating-a-game

test("the translation has just the template's texts, with their placeholders", () => {
  const wanted = Object.keys(po.parse(readFileSync("game.pot")).translations[""]).sort();
  assert.deepEqual(Object.keys(texts).sort(), wanted, "fr.po is out of date; its first lines say what to run");
  const placeholders = (text) => text.match(/\{\d\}/g)?.sort();
  for (const english of wanted) {
    const { msgstr, comments } = texts[english];
    assert.ok(msgstr[0] && !comments?.flag?.includes("fuzzy"), `fr.po does not translate "${english}"`);
    assert.deepEqual(placeholders(msgstr[0]), placeholders(english), english);
  }
});

test("the boar is spared in French", async () => {
  const client = new Client(process.env.SUITE_URL, { timeoutSeconds: 300 });
  const fight = new Encounter(client, { rules: "trap-and-darts", start: { playthrough: newId() } });
  assert.equal(hintOf(fight.cue), "");
  for (const { events, caption, hint, consequence } of JSON.parse(readFileSync("french.json", "utf8"))) {
    for (const event of events) fight.send(event);
    fight.tick(10);
    await fight.flush();
    const { cue } = fight;
    assert.deepEqual([translate(cue.caption), hintOf(cue), translate(cue.stakes.spared.consequence)], [caption, hint, consequence]);
  }
});

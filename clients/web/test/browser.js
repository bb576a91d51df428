import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { testEach } from "./run.js";

const { SUITE_CHROMIUM, SUITE_SITE } = process.env;
const browser = await chromium.launch({ executablePath: SUITE_CHROMIUM, timeout: 0 });
after(() => browser.close());

async function newPage() {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  return page;
}

const suite = await newPage();
await suite.goto(`${SUITE_SITE}/test/page.html`);
testEach(await suite.evaluate(async () => (await import("./scenarios.js")).runs), (...both) =>
  suite.evaluate(async (both) => (await import("./scenarios.js")).play(...both), both),
);

test("the guide's page spares Kern", async () => {
  const page = await newPage();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  // The page's time passes only between calls, so a slow machine cannot miss the offer.
  await page.addInitScript(() => {
    const send = fetch;
    window.replied = Promise.resolve();
    window.fetch = (...call) => {
      const response = send(...call);
      window.replied = response.then((reply) => reply.clone().text());
      return response;
    };
  });
  await page.goto(SUITE_SITE);
  const runUntil = async (text) => {
    for (let step = 0; step < 200 && !(await page.innerText("body")).includes(text); step++) {
      await page.clock.runFor(100);
      await page.evaluate(() => window.replied);
    }
    assert.ok((await page.innerText("body")).includes(text), `the page never said "${text}"`);
  };

  await runUntil("Kern stands guard");
  await page.keyboard.press("s");
  await runUntil("Spare it now");
  await page.keyboard.press("e");
  await runUntil("open_rune");
});

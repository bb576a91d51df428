// Plays the guide's first page, and each change that the guide makes to it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const { SUITE_CHROMIUM, SUITE_SERVER, SUITE_SITE } = process.env;
const browser = await chromium.launch({ executablePath: SUITE_CHROMIUM, timeout: 0 });
after(() => browser.close());

/** Spares the boss of one of the guide's pages, and says whether the page called the guide's server. */
async function spareOnGuidePage(file, reward) {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.route(({ hostname }) => hostname !== "127.0.0.1", (route) => route.abort());
  let hasCalledServer = false;
  page.on("request", (request) => (hasCalledServer ||= request.url().startsWith(`${SUITE_SERVER}/`)));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  // The page's time passes only after it has started and between calls, so a slow machine cannot miss the offer.
  await page.addInitScript(() => {
    const [send, nextFrame] = [fetch, requestAnimationFrame];
    window.fetch = (...call) => {
      const response = send(...call);
      window.replied = response.then((reply) => reply.clone().text());
      return response;
    };
    window.started = new Promise((resolve, reject) => {
      addEventListener("error", ({ error }) => reject(error ?? new Error("a script did not load")), { capture: true });
      window.requestAnimationFrame = (frame) => {
        resolve();
        return nextFrame(frame);
      };
    });
  });
  await page.goto(`${SUITE_SITE}/${file}`);
  await page.evaluate(() => window.started);
  const runUntil = async (text) => {
    for (let step = 0; step < 200 && !(await page.innerText("body")).includes(text); step++) {
      await page.clock.runFor(100);
      await page.evaluate(() => window.replied.then(() => {}));
    }
    assert.ok((await page.innerText("body")).includes(text), `the page never said "${text}"`);
  };

  await runUntil("stands guard");
  await page.keyboard.press("s");
  await runUntil("Spare it now");
  await page.keyboard.press("e");
  await runUntil(reward);
  await page.close();
  return hasCalledServer;
}

test("the guide's page spares Kern with no server", async () => assert.equal(await spareOnGuidePage("index.html", "open_rune"), false));
test("the guide's page plays the guide's own rules", async () => assert.equal(await spareOnGuidePage("warden.html", "gate_key"), false));
test("the guide's page spares Kern through a server", async () => assert.equal(await spareOnGuidePage("server.html", "open_rune"), true));
test("the guide's page spares Kern through the page script", async () => assert.equal(await spareOnGuidePage("script.html", "open_rune"), false));

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { testEach } from "./run.js";

const { SUITE_CHROMIUM, SUITE_GAME, SUITE_GUIDE_SERVER, SUITE_SITE } = process.env;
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

/** Spares the boss of one of the guide's pages, and says whether the page called the guide's server. */
async function spareOnGuidePage(file, reward) {
  const page = await newPage();
  let hasCalledServer = false;
  page.on("request", (request) => (hasCalledServer ||= request.url().startsWith(`${SUITE_GUIDE_SERVER}/`)));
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
      addEventListener("error", ({ error }) => reject(error));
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

test("a bundle in IIFE form asks for the option wasm, and works with it", async () => {
  const stdin = { contents: 'import { openLocal } from "rulesd-client/local"; window.openLocal = openLocal;', resolveDir: SUITE_GAME };
  const { outputFiles } = await build({ stdin, bundle: true, format: "iife", write: false });
  await suite.addScriptTag({ content: outputFiles[0].text });
  const openWith = (options) =>
    suite.evaluate(async (options) => (await (await window.openLocal(options)).advance({ rules: "kern" })).state.rules, options);
  await assert.rejects(openWith({}), /no import\.meta\.url.*IIFE.*the option wasm/);
  assert.equal(await openWith({ wasm: "/node_modules/rulesd-client/dist/rulesd.wasm" }), "kern@1");
});

const skip = parseInt(browser.version()) < 142 && "this Chromium has no Local Network Access";
test("a call that Local Network Access blocks names both causes, and works once it is allowed", { skip }, async (t) => {
  // The flag has Chromium take the site's loopback port for a public host.
  const args = [`--ip-address-space-overrides=${new URL(SUITE_SITE).host}=public`];
  const hosted = await chromium.launch({ executablePath: SUITE_CHROMIUM, timeout: 0, args });
  t.after(() => hosted.close());
  async function callWith(permissions) {
    const page = await hosted.newPage({ permissions });
    await page.goto(`${SUITE_SITE}/test/page.html`, { timeout: 0 });
    return page.evaluate(async (server) => {
      const { Client } = await import("rulesd-client");
      const reply = new Client(server, { attempts: 1, timeoutSeconds: 120 }).advance({ rules: "kern" });
      return reply.then(({ state }) => state.rules, ({ code, message }) => `${code}: ${message}`);
    }, SUITE_GUIDE_SERVER);
  }
  assert.match(await callWith([]), /^unreachable: .*--allow-origin.*Local Network Access/);
  assert.equal(await callWith(["local-network-access"]), "kern@1");
});

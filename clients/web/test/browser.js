import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { testEach } from "./run.js";

const { SUITE_CHROMIUM, SUITE_GAME, SUITE_SERVER, SUITE_SITE } = process.env;
const browser = await chromium.launch({ executablePath: SUITE_CHROMIUM, timeout: 0 });
after(() => browser.close());

const suite = await browser.newPage();
suite.setDefaultTimeout(0);
await suite.goto(`${SUITE_SITE}/test/page.html`);
testEach(await suite.evaluate(async () => (await import("./scenarios.js")).runs), (...both) =>
  suite.evaluate(async (both) => (await import("./scenarios.js")).play(...both), both),
);

test("a bundle in IIFE form asks for the option wasm, and works with it", async () => {
  const stdin = { contents: 'import { openLocal } from "rulesd-client/local"; window.openLocal = openLocal;', resolveDir: SUITE_GAME };
  const { outputFiles } = await build({ stdin, bundle: true, format: "iife", write: false });
  await suite.addScriptTag({ content: outputFiles[0].text });
  const openWith = (options) =>
    suite.evaluate(async (options) => (await (await window.openLocal(options)).advance({ rules: "kern" })).state.rules, options);
  await assert.rejects(openWith({}), /no import\.meta\.url.*IIFE.*the option wasm/);
  assert.equal(await openWith({ wasm: "/node_modules/rulesd-client/dist/rulesd.wasm" }), "kern@1");
});

test("a download that breaks off may pass, and a file that is not the module will not", async (t) => {
  const module = readFileSync(`${SUITE_GAME}/node_modules/rulesd-client/dist/rulesd.wasm`);
  const host = createServer(({ url }, response) => {
    response.writeHead(200, { "Content-Type": "application/wasm", "Access-Control-Allow-Origin": "*" });
    if (url === "/cut") response.write(module.subarray(0, module.length / 2), () => response.destroy());
    else response.end("not a module");
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  t.after(() => host.close().closeAllConnections());
  const codeOf = (name) =>
    suite.evaluate(async (wasm) => (await import("rulesd-client/local")).openLocal({ wasm }).catch(({ code }) => code), `http://127.0.0.1:${host.address().port}/${name}`);
  assert.deepEqual([await codeOf("cut"), await codeOf("other")], ["unreachable", "cannot_send"]);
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
    }, SUITE_SERVER);
  }
  assert.match(await callWith([]), /^unreachable: .*--allow-origin.*Local Network Access/);
  assert.equal(await callWith(["local-network-access"]), "kern@1");
});

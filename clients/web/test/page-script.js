// Tests rulesd-page.js in a browser. This file is the static host too, so that it can lose and delay the module.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";

const { SUITE_BROWSER: executablePath, SUITE_DIST } = process.env;
const isFirefox = executablePath.includes("firefox");
const browser = await (isFirefox ? firefox.launch({ executablePath, channel: "moz-firefox", timeout: 0 }) : chromium.launch({ executablePath, timeout: 0 }));
after(() => browser.close());

const HERE = "https://rulesd.invalid";
const WARDEN = "name: warden\nextends: kern\npacifist: {boss: {name: Wärter 🗝, health: 7}, outcomes: {spared: {rewards: [clé]}}}\n";
const SPARING = { now: 4, events: [{ at: 0.42, type: "action", name: "sheathe" }, { at: 3.46, type: "spare" }] };
const KILLING = { events: [{ type: "finish" }] };
const [script, module] = ["rulesd-page.js", "rulesd.wasm"].map((name) => readFileSync(`${SUITE_DIST}/${name}`));

// It stands below the script as the network. It notes each call, and lets none leave the page's own site.
const NETWORK = `<script>
  "use strict";
  window.passedOn = [];
  window.fetch = ((real) => function (...call) {
    const result = String(call[0]).startsWith(location.origin) ? real(...call) : Promise.resolve("the network's");
    passedOn.push({ self: this, call, result });
    return result;
  })(fetch);
</script>`;
const SCRIPT = '<script src="lib/rulesd-page.js?v=2"></script>';

/** Serves a game below the root, with the script in a folder of its own. A file is its content, or a function that gives it. */
async function host(t, changes) {
  const files = {
    "index.html": `<!doctype html>${NETWORK}${SCRIPT}`,
    "engines.js": readFileSync(new URL("engines.js", import.meta.url)),
    "lib/rulesd-page.js": script,
    "lib/rulesd.wasm": module,
    ...changes,
  };
  const server = createServer(async ({ url }, response) => {
    const [, name, extension] = /^\/html\/42\/([^?]*\.(\w+))/.exec(url) ?? [];
    const content = typeof files[name] === "function" ? await files[name]() : files[name];
    const type = { html: "text/html", js: "text/javascript" }[extension] ?? "application/octet-stream";
    response.writeHead(content ? 200 : 404, { "Content-Type": type }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/html/42/index.html`;
}

async function visit(t, changes) {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(await host(t, changes), { timeout: 0 });
  return page;
}

const callerIn = (page, engine) => (...call) =>
  page.evaluate(async ([engine, call]) => (await import(new URL("engines.js", location)))[engine](...call), [engine, call]);
const advance = (call, url, rules, moves) => call("POST", `${url}/v1/pacifist/advance`, { rules, start: { playthrough: "slot 1" }, ...moves });
let lastName = 0;
async function open(call, ...rules) {
  const url = `${HERE}/referees/${++lastName}`;
  await call("POST", url, { rules });
  return url;
}
const downloadsIn = (page) => page.evaluate(() => window.passedOn.map(({ call }) => new URL(call[0]).pathname));

for (const engine of ["godot", "unity"]) {
  test(`${engine} spares Kern, and a boss of its own`, async (t) => {
    const page = await visit(t);
    const call = callerIn(page, engine);
    assert.deepEqual(await page.evaluate(() => window.rulesdPage), { url: HERE });
    // The first calls race to start the referee, and must still share its ledger.
    const race = await Promise.all([advance(call, HERE, "kern", SPARING), advance(call, HERE, "kern", SPARING)]);
    assert.deepEqual(race.map(({ json }) => json.state.rewards), [["open_rune"], ["open_rune"]]);
    assert.equal(race.filter(({ json }) => json.record === "written").length, 1);
    assert.equal((await advance(call, HERE, "kern", KILLING)).json.state.result, "spared");

    const url = await open(call, `\ufeff${WARDEN.replaceAll("\n", "\r\n")}`);
    const { status, headers, json } = await advance(call, url, "warden", SPARING);
    assert.deepEqual([status, headers["content-type"], json.state.rewards], [200, "application/json", ["clé"]]);
    assert.equal((await advance(call, url, "kern", KILLING)).json.state.result, "defeated");
    assert.equal((await call("GET", `${url}/v1/playthroughs/slot%201`)).json.resolutions.length, 2);
    assert.equal((await call("GET", `${url}/v1/playthroughs/slot%201?cursor=none`)).status, 422);
    assert.equal((await advance(call, HERE, "warden", SPARING)).json.code, "unknown_rules");

    assert.equal((await call("DELETE", url)).status, 200);
    const closed = await advance(call, url, "kern", SPARING);
    assert.deepEqual([closed.status, closed.headers["content-type"]], [404, "application/problem+json"]);
    assert.ok(closed.json.detail.startsWith(`no referee is open at ${url};`));
    assert.deepEqual(await downloadsIn(page), ["/html/42/lib/rulesd.wasm"]);
  });
}

test("a mistake in the rules or the call is named", async (t) => {
  const call = callerIn(await visit(t), "godot");
  const { status, json } = await call("POST", `${HERE}/referees/mine`, { rules: [WARDEN, WARDEN.replace("warden", "jailer").replace("7", "-7")] });
  assert.deepEqual([status, json.code, json.errors[0].pointer], [422, "invalid_rules", "/rules/1/pacifist/boss/health"]);
  assert.match(json.detail, /^rules\[1\], line 3: /);
  for (const [body, code, pointer] of [
    [WARDEN, "unreadable"],
    ["null", "invalid_request", "/rules"],
    [{ rules: WARDEN }, "invalid_request", "/rules"],
    [{ rules: [WARDEN, { name: "rat" }] }, "invalid_request", "/rules/1"],
    [{ rules: [], rule: [WARDEN] }, "invalid_request", "/rule"],
  ]) {
    const { json } = await call("POST", `${HERE}/referees/mine`, body);
    assert.deepEqual([json.code, json.errors[0]?.pointer], [code, pointer]);
  }
  for (const route of [["PUT", `${HERE}/v1/mercy/strike`, {}], ["DELETE", `${HERE}/`], ["GET", `${HERE}/referees`]]) {
    assert.equal((await call(...route)).json.code, "unknown_route");
  }
});

test("every other call is passed on as it came", async (t) => {
  const changed = await (await visit(t)).evaluate(() => {
    const [init, self] = [{ method: "POST", body: "x" }, {}];
    const calls = [
      [], [undefined], ["game.pck"], ["/v1/rules", init], ["http://["], ["?https://rulesd.invalid/"], ["rulesd.invalid/v1/rules"],
      ["https://rulesd.invalid.test/v1/rules"], ["https://rulesd.invalid@other.test/"], [new URL("https://other.test/"), init, "more"],
      [new Request("https://other.test/", init)],
    ];
    const isUntouched = (call) => {
      const result = fetch.apply(self, call);
      const seen = window.passedOn.at(-1);
      const hasSameArguments = seen.call.length === call.length && call.every((value, i) => value === seen.call[i] && !value?.bodyUsed);
      return seen.result === result && seen.self === self && hasSameArguments;
    };
    return calls.filter((call) => !isUntouched(call)).map(String);
  });
  assert.deepEqual(changed, []);
});

test("the reserved address stays in the page, however it is given", async (t) => {
  const page = await visit(t);
  const names = await page.evaluate(() => {
    const { Request: FramesRequest } = document.body.appendChild(document.createElement("iframe")).contentWindow;
    const url = "https://rulesd.invalid/v1/rules/kern/current";
    const spellings = ["http://rulesd.invalid", "https://RULESD.invalid.:8080", "//rulesd.invalid"].map((origin) => `${origin}/v1/rules/kern/current`);
    return Promise.all([...spellings, new URL(url), new Request(url), new FramesRequest(url)].map(async (given) => (await (await fetch(given)).json()).name));
  });
  assert.deepEqual(names, Array(6).fill("kern"));
  assert.equal((await downloadsIn(page)).length, 1);
});

test("it works in another site's frame, and a second copy changes nothing", async (t) => {
  const game = await host(t, { "index.html": `<!doctype html>${NETWORK}${SCRIPT}${SCRIPT}` });
  const page = await visit(t, { "index.html": `<!doctype html><iframe sandbox="allow-scripts allow-same-origin" src="${game}"></iframe>` });
  const frame = page.frames()[1];
  assert.equal((await advance(callerIn(frame, "unity"), HERE, "kern", SPARING)).json.state.result, "spared");
  assert.equal((await downloadsIn(frame)).length, 1);
});

test("inline, it finds the module beside the page", async (t) => {
  const page = await visit(t, { "index.html": `<!doctype html>${NETWORK}<script>${script}</script>`, "rulesd.wasm": module, "lib/rulesd.wasm": null });
  assert.equal((await advance(callerIn(page, "godot"), HERE, "kern", SPARING)).json.state.result, "spared");
});

test("a module that is missing is named, and is tried again", async (t) => {
  let uploaded = null;
  const call = callerIn(await visit(t, { "lib/rulesd.wasm": () => uploaded }), "godot");
  for (const { status, json } of [await advance(call, HERE, "kern", SPARING), await call("POST", `${HERE}/referees/mine`, { rules: [] })]) {
    assert.deepEqual([status, json.code], [503, "unreachable"]);
    assert.match(json.detail, /\/html\/42\/lib\/rulesd\.wasm .*404.*put rulesd\.wasm beside rulesd-page\.js/);
  }
  uploaded = module;
  assert.equal((await advance(call, HERE, "kern", SPARING)).json.state.result, "spared");
});

test("a module that cannot run is named, with a code that stops a client's retries", async (t) => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'unsafe-inline'">`;
  for (const changes of [{ "lib/rulesd.wasm": "<!doctype html>A host's page for any path" }, { "index.html": `<!doctype html>${policy}${NETWORK}${SCRIPT}` }]) {
    const { json } = await advance(callerIn(await visit(t, changes), "unity"), HERE, "kern", SPARING);
    assert.equal(json.code, "cannot_send");
    assert.match(json.detail, /lib\/rulesd\.wasm .*wasm-unsafe-eval/);
  }
});

test("an aborted call ends at once, and a referee can be closed while it opens", async (t) => {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  const page = await visit(t, { "lib/rulesd.wasm": () => arrival });
  const failures = await page.evaluate(async (here) => {
    const [{ unity }, timeout] = [await import(new URL("engines.js", location)), new AbortController()];
    const open = () => unity("POST", `${here}/referees/early`, { rules: [] }, timeout).catch(({ name }) => name);
    const waiting = open();
    timeout.abort();
    return [await waiting, await open()];
  }, HERE);
  assert.deepEqual(failures, ["AbortError", "AbortError"]);
  const call = callerIn(page, "unity");
  await call("DELETE", `${HERE}/referees/early`);
  arrive(module);
  const url = await open(call);
  for (const each of [`${HERE}/referees/early`, url]) assert.equal((await call("GET", `${each}/v1/rules`)).status, each === url ? 200 : 404);
});

test("closing a referee frees its memory", { skip: isFirefox && "the driver cannot have Firefox collect garbage" }, async (t) => {
  const page = await visit(t);
  await page.evaluate(() => {
    const { instantiate } = WebAssembly;
    window.memories = [];
    WebAssembly.instantiate = async (...given) => {
      const instance = await instantiate(...given);
      window.memories.push(new WeakRef(instance.exports.memory));
      return instance;
    };
  });
  const call = callerIn(page, "godot");
  const [closed] = [await open(call, WARDEN), await open(call, WARDEN), await open(call, "a mistake")];
  await advance(call, closed, "warden", SPARING);
  await call("DELETE", closed);
  await page.requestGC();
  assert.deepEqual(await page.evaluate(() => window.memories.map((memory) => memory.deref() !== undefined)), [false, true, false]);
});

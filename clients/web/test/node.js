import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { openLocal } from "rulesd-client/local";
import { playSaveLines } from "./save-lines.js";
import { server, testEach } from "./run.js";
import { play, runs, withNoServer } from "./scenarios.js";

const seeds = Number(process.env.SUITE_SEEDS || 45);

testEach(runs, play);

test("the module may be named by a path, or by a file's URL as text", async () => {
  const url = import.meta.resolve("rulesd-client/rulesd.wasm");
  // The fragment makes it another place than the default, which is loaded already.
  for (const wasm of [`${url}#again`, fileURLToPath(url)]) assert.equal((await (await openLocal({ wasm })).advance({ rules: "kern" })).state.rules, "kern@1");
});

test("a file that is not the module is not called unreachable", () =>
  assert.rejects(openLocal({ wasm: import.meta.url }), { code: "cannot_send", message: /node\.js/ }));

test("within one line of saves, each reward is paid exactly once", async (t) => {
  const tally = {};
  for (let seed = 1; seed <= seeds; seed++) {
    await playSaveLines(seed % 4 ? server : await withNoServer(server), seed, tally).catch((cause) => {
      throw new Error(`seed ${seed} failed`, { cause });
    });
  }
  t.diagnostic(JSON.stringify(tally));
  for (const what of ["grants", "saves in handlers", "loads in handlers", "crashes", "dropped replies", "adoptions"]) {
    assert.ok(tally[what] >= seeds / 3, `too few ${what}`);
  }
});

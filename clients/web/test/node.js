import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { openLocal } from "rulesd-client/local";
import { testEach } from "./run.js";
import { play, runs } from "./scenarios.js";

testEach(runs, play);

test("the module may be named by a path, or by a file's URL as text", async () => {
  const url = import.meta.resolve("rulesd-client/rulesd.wasm");
  // The fragment makes it another place than the default, which is loaded already.
  for (const wasm of [`${url}#again`, fileURLToPath(url)]) assert.equal((await (await openLocal({ wasm })).advance({ rules: "kern" })).state.rules, "kern@1");
});

test("a file that is not the module is not called unreachable", () =>
  assert.rejects(openLocal({ wasm: import.meta.url }), { code: "cannot_send", message: /node\.js/ }));

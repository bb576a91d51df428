// Hands the scenarios to Node's test runner, to be played here or in a page.
import { test } from "node:test";

const { env } = process;

export const server = {
  relay: env.SUITE_RELAY, second: env.SUITE_SECOND, patched: env.SUITE_PATCHED, key: env.SUITE_KEY, oldSave: env.SUITE_OLD_SAVE,
  rules: JSON.parse(env.SUITE_RULES), patchedRules: JSON.parse(env.SUITE_PATCHED_RULES),
};

export function testEach(runs, play) {
  for (const run of runs) {
    test(run.isLocal ? `with no server, ${run.name}` : run.name, async (t) => {
      if (!(await play(run, server))) t.skip("it is about a network's faults");
    });
  }
}

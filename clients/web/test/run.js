// Hands the scenarios to Node's test runner, to be played here or in a page.
import { test } from "node:test";

const { env } = process;

export const server = {
  relay: env.SUITE_RELAY,
  key: env.SUITE_KEY,
  token: env.SUITE_TOKEN,
  expiredToken: env.SUITE_EXPIRED_TOKEN,
  rules: JSON.parse(env.SUITE_RULES),
};

export function testEach(runs, play) {
  for (const run of runs) {
    test(run.isLocal ? `with no server, ${run.name}` : run.name, async (t) => {
      if (!(await play(run, server))) t.skip("it is about a network's faults");
    });
  }
}

// Times work through the web client with no server, as speed_timers_test.go asks. Its arguments are rule files.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { openLocal } from "rulesd-client/local";

const client = await openLocal({ rules: process.argv.slice(2).map((path) => readFileSync(path, "utf8")) });
const calls = {
  "/v1/mercy/strike": (request) => client.strike(request, { record: false }),
  "/v1/mercy/round": (request) => client.round(request, { record: false }),
  "/v1/mercy/odds": (request) => client.odds(request),
  "/v1/pacifist/advance": (request) => client.advance(request),
  "/v1/campaign/progress": (request) => client.progress(request),
  "/v1/rules": (_, text) => openLocal({ rules: [text] }),
};

for await (const line of createInterface(process.stdin)) {
  const [, route, times, path] = line.match(/^(\S+) (\d+) (.*)/);
  const text = readFileSync(path, "utf8");
  const request = JSON.parse(text);
  const began = process.hrtime.bigint();
  for (let i = 0; i < times; i++) await calls[route](request, text);
  console.log(String(process.hrtime.bigint() - began));
}

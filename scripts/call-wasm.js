// For same-bytes: reads a route and a body from each line, and prints the WebAssembly referee's replies as it wrote them.
import { readFileSync } from "node:fs";
import { startReferee } from "../clients/web/src/internal/referee.js";

const module = await WebAssembly.compile(readFileSync(new URL("../clients/web/dist/rulesd.wasm", import.meta.url)));
const { call } = await startReferee(module, []);
for (const [, route, body] of readFileSync(0, "utf8").matchAll(/^(\S+) (.*)$/gm)) process.stdout.write(call(`/v1/${route}`, body).text);

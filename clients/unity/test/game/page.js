// A stand-in for the browser around a WebGL build. It runs the scripts of index.html, then runs the game that its arguments name,
// and gives each of that game's requests to the page's fetch. The only site that can be reached is the build's own folder.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { runInThisContext } from "node:vm";

const SITE = "https://game.invalid/";

globalThis.fetch = async (address) => {
  if (!String(address).startsWith(SITE)) throw new TypeError("Failed to fetch");
  try {
    return new Response(readFileSync(String(address).slice(SITE.length)));
  } catch {
    return new Response("<h1>Not found</h1>", { status: 404 });
  }
};
// The page's own complaints are not the game's.
console.error = () => {};

for (const [, name] of readFileSync("index.html", "utf8").matchAll(/<script src="(.*?)">/g)) {
  Object.assign(globalThis, { document: { baseURI: SITE, currentScript: { src: SITE + name } } });
  const script = await fetch(SITE + name);
  if (script.ok) runInThisContext(await script.text());
}

const server = createServer(async (request, response) => {
  try {
    const body = await buffer(request);
    const reply = await fetch(decodeURIComponent(String(request.url).slice(1)), { method: request.method, body: body.length > 0 ? body : null });
    response.writeHead(reply.status).end(await reply.text());
  } catch {
    response.destroy();
  }
});
server.listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const env = { ...process.env, SUITE_PAGE: `http://127.0.0.1:${port}` };
  spawn(process.argv[2], process.argv.slice(3), { env, stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1));
});

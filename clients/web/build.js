// Builds the referee and the page script into dist/. `npm pack` runs it, and it needs only Go and Node.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { snapshot } from "./build/snapshot.js";

const PROJECT = "github.com/rulesd/rulesd";
const LINKED = "dist/linked.wasm";

/**
 * @param {string[]} args
 * @param {Record<string, string>} [target]
 */
function go(args, target) {
  const env = { ...process.env, GOOS: "", GOARCH: "", ...target };
  return execFileSync("go", args, { env, stdio: ["ignore", "pipe", "inherit"] });
}

// These mostly read rule documents or word errors, and without inlining they take about 80 kB less to download.
const SELDOM_RUN = ["go/...", "go.yaml.in/...", "regexp/...", "net/...", "fmt", "time", `${PROJECT}/rules`, `${PROJECT}/internal/registry`];
const flags = ["-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", ...SELDOM_RUN.map((packages) => `-gcflags=${packages}=-l`)];
go(["build", ...flags, "-o", LINKED, `${PROJECT}/cmd/rulesd-wasm`], { GOOS: "wasip1", GOARCH: "wasm" });
writeFileSync("dist/rulesd.wasm", snapshot(readFileSync(LINKED)));
rmSync(LINKED);
writeFileSync("dist/THIRD_PARTY_NOTICES", go(["run", `${PROJECT}/test/notices`, "wasip1/wasm", `${PROJECT}/cmd/rulesd-wasm`]));

// An engine's page needs one classic script. These modules, each after those that it imports, share no name, so they can be joined.
const PAGE_MODULES = ["error", "internal/wasi", "internal/referee", "internal/module", "internal/page/referees", "internal/page/fetch"];
const joined = PAGE_MODULES.map((name) => readFileSync(`src/${name}.js`, "utf8").replace(/^import .*;\r?\n|^export /gm, "")).join("\n");
writeFileSync("dist/rulesd-page.js", `/*!\n${readFileSync("LICENSE", "utf8")}*/\n(() => {\n"use strict";\n${joined}})();\n`);

// Builds the referee into dist/. `npm pack` runs it, and it needs Go.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

const PROJECT = "github.com/rulesd/rulesd";

/**
 * @param {string[]} args
 * @param {Record<string, string>} [target]
 */
function go(args, target) {
  const env = { ...process.env, GOOS: "", GOARCH: "", ...target };
  return execFileSync("go", args, { env, stdio: ["ignore", "pipe", "inherit"] });
}

// These mostly read rule documents or word errors, and without inlining they take about 80 kB less to download.
const SELDOM_RUN = ["go/...", "go.yaml.in/...", "regexp/...", "math/big", "net/...", "fmt", "time", `${PROJECT}/rules`, `${PROJECT}/internal/registry`];
const flags = ["-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", ...SELDOM_RUN.map((packages) => `-gcflags=${packages}=-l`)];
go(["build", ...flags, "-o", "dist/rulesd.wasm", `${PROJECT}/cmd/rulesd-wasm`], { GOOS: "wasip1", GOARCH: "wasm" });
writeFileSync("dist/THIRD_PARTY_NOTICES", go(["run", `${PROJECT}/test/notices`, "wasip1/wasm", `${PROJECT}/cmd/rulesd-wasm`]));

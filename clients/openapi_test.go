package clients_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/api"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestGeneratedClientSparesKernLateInAGame(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	node, root, game := testkit.Tool(t, "node"), testkit.Root(t), t.TempDir()
	modules := filepath.Join(root, "node_modules")
	generator := filepath.Join(root, "clients/openapi/node_modules/openapi-typescript/bin/cli.js")
	if _, err := os.Stat(generator); err != nil {
		testkit.Missing(t, "openapi-typescript is not installed; run npm ci in the repository's root")
	}
	for _, module := range []string{"openapi-fetch", "openapi-typescript-helpers"} {
		copyFolder(t, filepath.Join(game, "node_modules", module), filepath.Join(modules, module))
	}
	script, err := os.ReadFile("openapi/test/kern.js")
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, game, "kern.js", strings.Replace(string(script), guideURL, testkit.Serve(t).URL, 1))
	writeFile(t, game, "package.json", `{"type": "module"}`)
	writeFile(t, game, "openapi.yaml", api.OpenAPI())

	run(t, game, nil, node, generator, "openapi.yaml", "--output", "contract.d.ts")
	run(t, game, nil, node, filepath.Join(modules, "typescript/bin/tsc"), "--noEmit", "--strict", "--checkJs", "--module", "nodenext", "kern.js")

	// The sheathe at 0.42 starts tracking at 0.55. Kern needs 2.05 s of restraint, and offers 0.22 s later, for 1.06 s.
	const want = "offered from 20002.82 to 20003.88\nspared for open_rune\n"
	if got := run(t, game, nil, node, "kern.js"); !strings.Contains(got, want) {
		t.Errorf("the game printed\n%swant\n%s", got, want)
	}
}

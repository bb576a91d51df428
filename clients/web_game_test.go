package clients_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

const webGame = "../examples/web-game"

func TestWebGameRulesPassTheirTests(t *testing.T) {
	t.Parallel()
	rules := t.TempDir()
	copyFolder(t, rules, webGame+"/rules")
	if output := run(t, rules, nil, testkit.Binary(t), "test", "."); strings.Contains(output, "no tests") {
		t.Error("a document has no tests")
	}
}

func TestWebGamePlaysThrough(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	node, site := testkit.Tool(t, "node"), t.TempDir()
	// Static hosts often put a game below the root, where an absolute path would break it.
	game := filepath.Join(site, "game")
	copyFolder(t, game, webGame)
	// Whoever has played it here has left an older client behind.
	if err := os.RemoveAll(filepath.Join(game, "node_modules")); err != nil {
		t.Fatal(err)
	}
	installWebClient(t, game)
	_, env := servePages(t, site)
	run(t, ".", env, node, "web/test/game.js")
}

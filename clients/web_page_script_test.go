package clients_test

import (
	"path/filepath"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestPageScriptAnswersEngines(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	node, game := testkit.Tool(t, "node"), t.TempDir()
	needPlaywright(t)
	installWebClient(t, game)
	dist := filepath.Join(game, "node_modules", "rulesd-client", "dist")
	for _, browser := range [][]string{chromiumNames, {"firefox-esr", "firefox"}} {
		t.Run(browser[0], func(t *testing.T) {
			run(t, ".", []string{"SUITE_DIST=" + dist, "SUITE_BROWSER=" + testkit.Tool(t, browser...)}, node, "web/test/page-script.js")
		})
	}
}

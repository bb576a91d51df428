package clients_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/rulesd/rulesd/internal/dev/testkit"
)

// installWebClient makes a game's folder with the packed client installed, and the suite in test/.
func installWebClient(t *testing.T) string {
	t.Helper()
	npm := testkit.Tool(t, "npm")
	source, game := t.TempDir(), t.TempDir()
	copyFolder(t, source, "web")
	copyFolder(t, filepath.Join(game, "test"), "web/test")
	writeFile(t, game, "package.json", `{"type": "module"}`)
	offline := []string{"npm_config_offline=true", "npm_config_audit=false", "npm_config_update_notifier=false", "npm_config_cache=" + t.TempDir()}
	run(t, game, offline, npm, "pack", "--silent", source)
	packed, _ := filepath.Glob(filepath.Join(game, "*.tgz"))
	run(t, game, offline, npm, append([]string{"install", "--silent"}, packed...)...)
	return game
}

func TestWebClientInNode(t *testing.T) {
	t.Parallel()
	node := testkit.Tool(t, "node")
	run(t, installWebClient(t), serve(t), node, "test/node.js")
}

func TestWebClientInACrossOriginPage(t *testing.T) {
	t.Parallel()
	node, chromium := testkit.Tool(t, "node"), testkit.Tool(t, "chromium", "chromium-browser", "google-chrome")
	if _, err := os.Stat("../node_modules/playwright-core"); err != nil {
		testkit.Missing(t, "playwright-core is not installed; run npm ci in the repository's root")
	}
	game := installWebClient(t)
	site := httptest.NewServer(http.FileServer(http.Dir(game)))
	t.Cleanup(site.Close)
	writeFile(t, game, "index.html", guideExample(t, "web.md", "html", "--allow-origin", site.URL))

	env := append(serve(t, "--allow-origin", site.URL), "SUITE_SITE="+site.URL, "SUITE_CHROMIUM="+chromium)
	run(t, ".", env, node, "web/test/browser.js")
}

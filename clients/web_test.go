package clients_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

// webSuite makes a game's folder with the client installed, and the suite in test/.
func webSuite(t testing.TB) string {
	t.Helper()
	game := t.TempDir()
	copyFolder(t, filepath.Join(game, "test"), "web/test")
	writeFile(t, game, "package.json", `{"type": "module"}`)
	installWebClient(t, game)
	return game
}

// rulesForWebSuite gives the variable with the documents that serve's server has, for the local referee.
func rulesForWebSuite(t *testing.T) string {
	t.Helper()
	files, _ := filepath.Glob("testdata/rules/*")
	var documents []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, string(text))
	}
	list, _ := json.Marshal(documents)
	return "SUITE_RULES=" + string(list)
}

var chromiumNames = []string{"chromium", "chromium-browser", "google-chrome"}

func needPlaywright(t testing.TB) {
	t.Helper()
	if _, err := os.Stat("../node_modules/playwright-core"); err != nil {
		testkit.Missing(t, "playwright-core is not installed; run npm ci in the repository's root")
	}
}

// servePages serves a folder as a static host does, and gives the variables that lead a browser's suite to it.
func servePages(t testing.TB, folder string) (site string, env []string) {
	t.Helper()
	chromium := testkit.Tool(t, chromiumNames...)
	needPlaywright(t)
	host := httptest.NewServer(http.FileServer(http.Dir(folder)))
	t.Cleanup(host.Close)
	return host.URL, []string{"SUITE_SITE=" + host.URL, "SUITE_CHROMIUM=" + chromium}
}

func TestWebClientInNode(t *testing.T) {
	t.Parallel()
	node, game := testkit.Tool(t, "node"), webSuite(t)
	env := append(serve(t), rulesForWebSuite(t))
	t.Run("suite", func(t *testing.T) { run(t, game, env, node, "test/node.js") })

	t.Run("guide", func(t *testing.T) {
		testkit.Long(t)
		writeFile(t, game, "test/guide.js", pointAt(t, testkit.Serve(t).URL, manual.Fill(t, "clients/web/test/guide.js")))
		run(t, game, append(env, shownNames(t, "docs/web.md")), node, "test/guide.js")

		writeFile(t, game, "strikes.mjs", manual.Example(t, "js", "docs/web.md#strikes"))
		if output := run(t, game, nil, node, "strikes.mjs"); output != "downed spared\ndowned\n" {
			t.Errorf("the guide's strikes printed %q", output)
		}

		writeFile(t, game, "troll.yaml", manual.Example(t, "yaml", "clients/README.md#turns"))
		writeFile(t, game, "turns.mjs", manual.Example(t, "js", "docs/web.md#a-fight-in-turns"))
		// Each joke adds 3, and each turn takes 1 away. The blow starts it over.
		want := "The troll chuckles.\nTurn 1: cheer 2\nThe troll growls.\nTurn 2: cheer 0\n" +
			"The troll chuckles.\nTurn 3: cheer 2\nThe troll chuckles.\nTurn 4: cheer 4\nThe troll chuckles.\nTurn 5: cheer 6\nYou receive: bridge_pass\n"
		if output := run(t, game, nil, node, "turns.mjs"); output != want {
			t.Errorf("the guide's fight in turns printed\n%swant\n%s", output, want)
		}
	})

	module, err := os.ReadFile(filepath.Join(game, "node_modules/rulesd-client/dist/rulesd.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write(module) // a buffer takes every write
	_ = zipper.Close()
	t.Logf("the module is %d bytes, and %d gzipped", len(module), zipped.Len())
	if zipped.Len() > 2_800_000 {
		t.Errorf("the module is %d bytes gzipped, which is over 2.8 MB", zipped.Len())
	}
}

func TestWebClientInACrossOriginPage(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	node, game := testkit.Tool(t, "node"), webSuite(t)
	site, env := servePages(t, game)
	env = append(env, "SUITE_SERVER="+testkit.Serve(t, "--allow-origin", site).URL, "SUITE_GAME="+game)
	env = append(append(env, serve(t, "--allow-origin", site)...), rulesForWebSuite(t))
	run(t, ".", env, node, "web/test/browser.js")
}

// BenchmarkLocalClient logs its own figures. Run it with -v -benchtime 1x.
func BenchmarkLocalClient(b *testing.B) {
	node, game := testkit.Tool(b, "node"), webSuite(b)
	site, env := servePages(b, game)
	env = append(env, "SUITE_SERVER="+testkit.Serve(b, "--allow-origin", site).URL)
	b.Run("Node", func(b *testing.B) {
		run(b, game, env, node, "--input-type=module", "-e", `console.log(await (await import("./test/speed.js")).measure(process.env.SUITE_SERVER))`)
	})
	b.Run("Chromium", func(b *testing.B) { run(b, ".", env, node, "web/test/speed-in-browser.js") })
}

package clients_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

func offlineNpm(t testing.TB) []string {
	return []string{"npm_config_offline=true", "npm_config_audit=false", "npm_config_update_notifier=false", "npm_config_cache=" + t.TempDir()}
}

// copyWebClient copies the client's source, and gives the variable that lets the copy find the Go module.
func copyWebClient(t testing.TB, to string) string {
	t.Helper()
	copyFolder(t, to, "web")
	workspace := t.TempDir()
	run(t, workspace, nil, "go", "work", "init", testkit.Root(t))
	return "GOWORK=" + filepath.Join(workspace, "go.work")
}

// packWebClient gives the path of the client's package: a release's, if RULESD_TEST_WEB_PACKAGE names one, or else a new one.
func packWebClient(t testing.TB) string {
	t.Helper()
	if released := os.Getenv("RULESD_TEST_WEB_PACKAGE"); released != "" {
		return released
	}
	source := t.TempDir()
	name := run(t, source, append(offlineNpm(t), copyWebClient(t, source)), testkit.Tool(t, "npm"), "pack", "--silent")
	return filepath.Join(source, strings.TrimSpace(name))
}

// installWebClient installs the client's package in a game's folder.
// The short form goes without npm, and builds the client where npm would put it.
func installWebClient(t testing.TB, game string) {
	t.Helper()
	if isShort := testkit.Size(true, false); isShort {
		installed := filepath.Join(game, "node_modules", "rulesd-client")
		run(t, installed, []string{copyWebClient(t, installed)}, testkit.Tool(t, "node"), "build.js")
		return
	}
	run(t, game, offlineNpm(t), testkit.Tool(t, "npm"), "install", "--silent", "--no-save", "--prefix", game, packWebClient(t))
}

// installAsShown puts the package in a game's folder, and runs a page's commands there.
func installAsShown(t *testing.T, game, pack, commands string) {
	t.Helper()
	copyFile(t, filepath.Join(game, "rulesd-client-VERSION.tgz"), pack)
	run(t, game, offlineNpm(t), testkit.Tool(t, "sh"), "-ec", commands)
}

// upload copies a game to a site, less what GitHub Pages or Cloudflare Pages would drop.
func upload(t *testing.T, site, game string) {
	t.Helper()
	copyFolder(t, site, game)
	err := filepath.WalkDir(site, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if name := entry.Name(); name != "node_modules" && name != "vendor" && !strings.ContainsAny(name[:1], "._#~") {
			return nil
		}
		if err := os.RemoveAll(path); err != nil || !entry.IsDir() {
			return err
		}
		return fs.SkipDir
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestWebFirstFight(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	node, pack, game, hosted := testkit.Tool(t, "node"), packWebClient(t), t.TempDir(), t.TempDir()
	installAsShown(t, game, pack, manual.Example(t, "sh", "docs/web.md#install")+manual.Example(t, "sh", "docs/web.md#install-2"))

	writeFile(t, game, "readme.mjs", manual.Example(t, "js", "clients/web/README.md#rulesd-client"))
	if output := run(t, game, nil, node, "readme.mjs"); output != "You receive: open_rune\n" {
		t.Errorf("the package's example printed %q", output)
	}

	site, env := servePages(t, hosted)
	server := testkit.Serve(t, "--allow-origin", site).URL
	writeGuidePages(t, game, server)
	upload(t, hosted, game)
	run(t, ".", append(env, "SUITE_SERVER="+server), node, "web/test/first-fight.js")
}

// writeGuidePages follows the guide: its first page, then that page with the reader's rules, with a server, and with the page script.
func writeGuidePages(t *testing.T, game, server string) {
	t.Helper()
	page := manual.Example(t, "html", "docs/web.md#a-first-fight")
	withClient := func(line string) string { return strings.Replace(page, "const client = await openLocal();", line, 1) }
	writeFile(t, game, "index.html", page)
	writeFile(t, game, "warden.yaml", manual.Example(t, "yaml", "docs/web.md#your-own-rules"))
	writeFile(t, game, "warden.html", strings.ReplaceAll(withClient(manual.Example(t, "js", "docs/web.md#your-own-rules")), `"kern"`, `"warden"`))
	writeFile(t, game, "server.html", withClient(pointAt(t, server, manual.Example(t, "js", "docs/web.md#with-a-server"))))
	for _, name := range []string{"rulesd-page.js", "rulesd.wasm"} {
		copyFile(t, filepath.Join(game, name), filepath.Join(game, "rulesd-client", "dist", name))
	}
	writeFile(t, game, "script.html", withClient("const client = new Client(rulesdPage.url);")+manual.Example(t, "html", "docs/reference.md#in-an-engines-web-export"))
}

func TestNpmInstallOfTheRepositorySaysWhatToInstall(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	npm, git, clone, game := testkit.Tool(t, "npm"), testkit.Tool(t, "git"), t.TempDir(), t.TempDir()
	copyFolder(t, filepath.Join(clone, "scripts"), "../scripts")
	copyFile(t, filepath.Join(clone, ".npmrc"), "../.npmrc")
	// npm would first download the tools, so this copy has none.
	var manifest map[string]any
	if err := json.Unmarshal([]byte(readText(t, "../package.json")), &manifest); err != nil {
		t.Fatal(err)
	}
	delete(manifest, "devDependencies")
	text, _ := json.Marshal(manifest)
	writeFile(t, clone, "package.json", string(text))

	env := offlineNpm(t)
	run(t, clone, env, npm, "install")
	run(t, clone, env, npm, "ci")
	run(t, clone, nil, git, "init", "--quiet")
	run(t, clone, nil, git, "add", ".")
	run(t, clone, nil, git, "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "--quiet", "-m", "Start")

	wantRefusal := func(program string, args ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Env = game, append(os.Environ(), env...)
		if output, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(output), "npm install ./rulesd-client-VERSION.tgz") {
			t.Errorf("%s gave %v, and did not say what to install:\n%s", cmd, err, output)
		}
	}
	url := "rulesd-client@git+file://" + filepath.ToSlash(clone)
	writeFile(t, game, "package.json", "{}")
	wantRefusal(npm, "install", url)
	// Nothing can stop an install that runs no scripts, so the import does.
	run(t, game, env, npm, "install", "--ignore-scripts", url)
	wantRefusal(testkit.Tool(t, "node"), "--input-type=module", "-e", `await import("rulesd-client")`)
}

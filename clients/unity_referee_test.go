package clients_test

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

const (
	unityRules = "Assets/RulesdRules"
	unityPack  = "StreamingAssets/rulesd-rules.json"
	// A template's page, with a byte that is not UTF-8 and a script that is commented out.
	unityPageHead, unityPageBody = "<!DOCTYPE html><title>Zo\xeb</title>\r\n<!-- <script></script> -->\r\n<body>", "<SCRIPT>start()</SCRIPT>"
)

// A unityProject has the guide's first fight, compiled for the editor, a desktop and WebGL.
type unityProject struct {
	dir, pkg            string
	editor, player, web string
}

// unityPackage copies the unpacked release that RULESD_TEST_UNITY_PACKAGE names, or adds to the checkout's package what a release would.
func unityPackage(t *testing.T) string {
	t.Helper()
	pkg := filepath.Join(t.TempDir(), "Zoë's packages")
	sidecar := filepath.Join(pkg, "Sidecar~", "linux-"+runtime.GOARCH, "rulesd")
	if released := os.Getenv("RULESD_TEST_UNITY_PACKAGE"); released != "" {
		copyFolder(t, pkg, released)
	} else {
		copyFolder(t, pkg, unitySource)
		copyFile(t, sidecar, testkit.Binary(t))
		copyFile(t, filepath.Join(pkg, "Plugins/linux-amd64/librulesd.so"), testkit.Library(t))
		web := t.TempDir()
		installWebClient(t, web)
		copyFolder(t, filepath.Join(pkg, "Web~"), filepath.Join(web, "node_modules/rulesd-client/dist"))
	}
	// Unpacking may drop the execute permission.
	if err := os.Chmod(sidecar, 0o644); err != nil {
		t.Fatal(err)
	}
	return pkg
}

func newUnityProject(t *testing.T) *unityProject {
	t.Helper()
	pkg := unityPackage(t)
	compile := func(symbols ...string) string {
		dir, options := compileUnity(t, pkg, symbols...)
		writeFile(t, dir, "test/game/WardenFight.cs", manual.Example(t, "csharp", "docs/unity.md#a-first-fight"))
		run(t, dir, nil, testkit.Tool(t, "mcs"), append(options, "-out:game.exe", "test/game/*.cs")...)
		return dir
	}
	return &unityProject{pkg: pkg, editor: compile("UNITY_EDITOR", "UNITY_STANDALONE"), player: compile("UNITY_STANDALONE"), web: compile("UNITY_WEBGL")}
}

// with gives the project a new folder, with these rule files.
func (p unityProject) with(t *testing.T, rules map[string]string) *unityProject {
	t.Helper()
	p.dir = t.TempDir()
	putFile(t, filepath.Join(p.dir, "Library/.keep"), "")
	for name, text := range rules {
		putFile(t, filepath.Join(p.dir, unityRules, name), text)
	}
	return &p
}

// inEditor also sets a variable that is meant for the developer's own server.
func (p *unityProject) inEditor(t *testing.T, args ...string) string {
	t.Helper()
	env := []string{"SUITE_PACKAGE=" + p.pkg, "RULESD_PLAY_KEY=" + playKey}
	return run(t, p.dir, env, testkit.Tool(t, "mono"), append([]string{filepath.Join(p.editor, "game.exe")}, args...)...)
}

// build gives a desktop build and a WebGL one. It does Unity's own part, and the package does the rest.
func (p *unityProject) build(t *testing.T) (desktop, site string) {
	t.Helper()
	desktop, site = t.TempDir(), t.TempDir()
	copyFolder(t, desktop, p.player)
	copyFile(t, filepath.Join(desktop, "librulesd.so"), filepath.Join(p.pkg, "Plugins/linux-amd64/librulesd.so"))
	copyFolder(t, site, p.web)
	writeFile(t, site, "package.json", `{"type": "module"}`)
	writeFile(t, site, "index.html", unityPageHead+unityPageBody)
	wantLog(t, p.inEditor(t, "build", "StandaloneLinux64", desktop)+p.inEditor(t, "build", "WebGL", site), "")
	return desktop, site
}

func playUnityBuild(t *testing.T, build, scene string) string {
	t.Helper()
	words := []string{testkit.Tool(t, "mono"), "game.exe", scene}
	if _, err := os.Stat(filepath.Join(build, "index.html")); err == nil {
		words = append([]string{testkit.Tool(t, "node"), "test/game/page.js"}, words...)
	}
	return run(t, build, nil, words[0], words[1:]...)
}

func wantLog(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile("^" + pattern + "$").MatchString(strings.TrimSuffix(got, "\n")) {
		t.Errorf("the game logged:\n%s\nwant:\n%s", got, pattern)
	}
}

// toldOnce is what the first fight logs if it has no referee: an error, and the failure of its one call.
func toldOnce(reason string) string { return "error: " + reason + "\n" + reason + "\ncannot_send" }

func TestUnityFirstFight(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the game is built for Linux")
	}
	t.Parallel()
	warden := manual.Example(t, "yaml", "docs/unity.md#a-first-fight")
	rules := map[string]string{
		"Zoë's bosses/warden.YML": "\ufeff" + strings.ReplaceAll(warden, "\n", "\r\n"),
		"heir.json":               `{"name": "heir", "extends": "warden", "pacifist": {"boss": {"health": 7}}}`,
		"heir.json.meta":          "[", ".#heir.yaml": "[", ".git/config.yaml": "[",
	}
	project := newUnityProject(t).with(t, rules)
	desktop, site := project.build(t)

	t.Run("the game plays alike in the editor, on a desktop and in WebGL", func(t *testing.T) {
		for scene, want := range map[string]string{
			// The warden asks once three seconds have followed the bow.
			"first-fight":  `At 3: .+\nYou receive: gate_key`,
			"two-referees": "written\nfound\nwritten\ncannot_send\ndefeated\nunknown_rules",
		} {
			inEditor := project.inEditor(t, scene)
			wantLog(t, inEditor, want)
			wantLog(t, playUnityBuild(t, desktop, scene), regexp.QuoteMeta(strings.TrimSpace(inEditor)))
			wantLog(t, playUnityBuild(t, site, scene), regexp.QuoteMeta(strings.TrimSpace(inEditor)))
		}
		if got := importOf(t, project.editor) + importOf(t, project.web); got != "" {
			t.Errorf("the editor or WebGL imports %s", got)
		}
	})

	t.Run("a mistake is told alike on each, and stops a build", func(t *testing.T) {
		spoil := strings.NewReplacer("health: 100", "hëalth: 100").Replace
		broken := project.with(t, map[string]string{"heir.json": rules["heir.json"], "Zoë's bosses/warden.YML": spoil(rules["Zoë's bosses/warden.YML"])})
		inEditor := broken.inEditor(t, "first-fight")
		reason := `Assets/RulesdRules/Zoë's bosses/warden.YML, line 3: pacifist.boss.hëalth: unknown field.*\n(.*\n)*` +
			`Assets/RulesdRules/heir.json, line 1: extends: Assets/RulesdRules/Zoë's bosses/warden.YML has a mistake.*`
		wantLog(t, inEditor, toldOnce(reason))
		wantLog(t, broken.inEditor(t, "build", "WebGL", t.TempDir()), "error: "+reason)
		for _, build := range []string{desktop, site} {
			spoilt := t.TempDir()
			copyFolder(t, spoilt, build)
			writeFile(t, spoilt, unityPack, spoil(readText(t, filepath.Join(build, unityPack))))
			wantLog(t, playUnityBuild(t, spoilt, "first-fight"), regexp.QuoteMeta(strings.TrimSpace(inEditor)))
		}
	})

	t.Run("a build that lacks a file names it", func(t *testing.T) {
		testkit.Long(t)
		for _, lack := range []struct{ build, file string }{
			{desktop, "librulesd.so"}, {desktop, unityPack}, {site, unityPack}, {site, "rulesd-page.js"}, {site, "rulesd.wasm"},
		} {
			partial := t.TempDir()
			copyFolder(t, partial, lack.build)
			if err := os.Remove(filepath.Join(partial, lack.file)); err != nil {
				t.Fatal(err)
			}
			wantLog(t, playUnityBuild(t, partial, "first-fight"), toldOnce(".*"+lack.file+".*"))
		}
	})

	t.Run("the editor says what the project or the package lacks", func(t *testing.T) {
		wantLog(t, project.with(t, nil).inEditor(t, "first-fight"), toldOnce("there is no folder "+unityRules+";.*"))
		bare := *project
		bare.pkg = filepath.Join(testkit.Root(t), "clients", unitySource)
		wantLog(t, bare.inEditor(t, "first-fight"), toldOnce(".* has no Sidecar~/linux-.*tgz.*"))
		for target, want := range map[string]string{
			"iOS ARM64": "ios-arm64/librulesd.a", "Android X86_64": "android-amd64/librulesd.so", "Android ARMv7,ARM64": "untick ARMv7",
			"WebGL ARM64": "rulesd-page.js", "StandaloneWindows ARM64": "no library for StandaloneWindows",
		} {
			platform, processors, _ := strings.Cut(target, " ")
			wantLog(t, bare.inEditor(t, "build", platform, t.TempDir(), processors), "error: .*"+want+".*")
		}
	})

	t.Run("a project that calls a server is built as before", func(t *testing.T) {
		build := t.TempDir()
		wantLog(t, project.with(t, nil).inEditor(t, "build", "WebGL", build), "")
		if files, _ := os.ReadDir(build); len(files) > 0 {
			t.Errorf("its build has %v", files)
		}
	})

	t.Run("a folder with no rule file gives the built-in rules", func(t *testing.T) {
		wantLog(t, project.with(t, map[string]string{"README.md": ""}).inEditor(t, "first-fight"), ".*kern.*\nunknown_rules")
	})

	t.Run("a page gets its script once, before any other", func(t *testing.T) {
		wantLog(t, project.inEditor(t, "build", "WebGL", site), "")
		want := unityPageHead + `<script src="rulesd-page.js"></script>` + unityPageBody
		if got := readText(t, filepath.Join(site, "index.html")); got != want {
			t.Errorf("got the page %q, want %q", got, want)
		}
		wantLog(t, project.inEditor(t, "build", "WebGL", t.TempDir()), "error: .*index.html is missing.*")
	})

	t.Run("the editor stops a forgotten sidecar after play, and before a reload", func(t *testing.T) {
		wantLog(t, project.inEditor(t, "forget"), "warden@1\ncannot_send\nwarden@1\ncannot_send")
	})

	t.Run("a player's collector rests while Go runs", func(t *testing.T) {
		wantLog(t, playUnityBuild(t, desktop, "collector"), "Disabled\nManual\ncall\nDisabled\nManual\nclose\nDisabled\nManual")
	})
}

func copyFile(t *testing.T, to, from string) {
	t.Helper()
	putFile(t, to, readText(t, from))
}

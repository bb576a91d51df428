package clients_test

import (
	"archive/zip"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

// newGodotGame makes a project whose main scene plays the guide's first fight. In its addon, warnings are errors.
func newGodotGame(t *testing.T, addon string) *godotProject {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("these exports are for Linux")
	}
	game := &godotProject{godot: testkit.Godot(t), dir: t.TempDir(), env: testkit.GodotHome(t)}
	copyFolder(t, filepath.Join(game.dir, "addons/rulesd"), cmp.Or(addon, "godot/4/addons/rulesd"))
	addGuideFights(t, game.dir)
	writeFiles(t, game.dir, map[string]string{
		"project.godot": readText(t, "godot/4/test/project.godot") + enabledPlugin + "[application]\nrun/main_scene=\"res://main.tscn\"\n",
		"main.gd":       readText(t, "godot/4/test/exported_game.gd"),
		"main.tscn": "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://main.gd\" id=\"1\"]\n" +
			"[node name=\"Main\" type=\"Node\"]\nscript = ExtResource(\"1\")\n",
	})
	return game
}

// export runs the editor on a new folder, and gives that and what the editor printed.
func (p *godotProject) export(t *testing.T, how, platform, file string, options ...string) (folder, output string) {
	t.Helper()
	const preset = "[preset.0]\nname=\"it\"\nplatform=%q\nrunnable=true\n%s\ninclude_filter=\"\"\nexclude_filter=\"\"\n[preset.0.options]\ncustom_template/debug=\"\"\n%s\n"
	architecture := fmt.Sprintf("binary_format/architecture=%q", strings.Replace(runtime.GOARCH, "amd64", "x86_64", 1))
	if platform == "Linux" {
		options = append(options, architecture)
	}
	writeFile(t, p.dir, "export_presets.cfg", fmt.Sprintf(preset, platform, cmp.Or(p.exportFilter, `export_filter="all_resources"`), strings.Join(options, "\n")))
	folder = t.TempDir()
	// The loader then names each library that it starts.
	log := filepath.Join(t.TempDir(), "loaded")
	editor := godotProject{godot: p.godot, dir: p.dir, env: append(slices.Clone(p.env), "LD_DEBUG=files", "LD_DEBUG_OUTPUT="+log)}
	output = editor.run(t, how, "it", filepath.Join(folder, file))
	logs, _ := filepath.Glob(log + ".*")
	if len(logs) == 0 || slices.ContainsFunc(logs, func(log string) bool { return strings.Contains(readText(t, log), "librulesd") }) {
		t.Errorf("the editor loaded the library, or there is no log of it among %v", logs)
	}
	return folder, output
}

func wantText(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func wantNoComplaint(t *testing.T, output string) {
	t.Helper()
	if strings.Contains(output, "ERROR") || strings.Contains(output, "WARNING") {
		t.Errorf("Godot complained:\n%s", output)
	}
}

// playThrice saves in mid-fight, spares the warden in a second run, and finds that remembered in a third.
func playThrice(t *testing.T, kind string, play func() string) {
	t.Helper()
	for _, want := range []string{"saved, through the " + kind + "\n", `You receive: ["gate_key"]` + "\nsaved, through the " + kind + "\n", "the warden was spared\n"} {
		if got := play(); got != want {
			t.Fatalf("the game printed %q, want %q", got, want)
		}
	}
}

// RULESD_TEST_GODOT_ADDON may name a release's addons/rulesd, to play in place of the checkout's.
func TestAnExportedGodotGame(t *testing.T) {
	t.Parallel()
	addon := os.Getenv("RULESD_TEST_GODOT_ADDON")
	game, strace := newGodotGame(t, addon), testkit.Tool(t, "strace")
	if addon == "" {
		addGodotLibrary(t, game.dir)
	}
	folder, output := game.export(t, "--export-pack", "Linux", "game.pck")
	wantNoComplaint(t, output)
	if err := os.RemoveAll(game.dir); err != nil {
		t.Fatal(err)
	}

	// Once Godot has opened the pack, any launcher of Godot's own has done its work.
	socketOrProcess := regexp.MustCompile(`(?m)^\d+ +(socket|socketpair|execve|execveat|fork|vfork)\(.*|.*clone3?\(.*SIGCHLD.*`)
	playThrice(t, "library", func() string {
		log := filepath.Join(t.TempDir(), "calls")
		output := run(t, folder, game.env, strace, "-f", "-qq", "-o", log, "-e", "trace=%network,%process,openat", "-e", "signal=none",
			game.godot, "--headless", "--no-header", "--main-pack", "game.pck")
		_, calls, _ := strings.Cut(readText(t, log), `game.pck", O_RDONLY`)
		wantText(t, calls, "librulesd.so")
		// Godot itself asks the kernel for news of gamepads.
		found := slices.DeleteFunc(socketOrProcess.FindAllString(calls, -1), func(call string) bool { return strings.Contains(call, "NETLINK_KOBJECT_UEVENT") })
		if len(found) > 0 {
			t.Errorf("the game made a socket or a process:\n%s", strings.Join(found, "\n"))
		}
		return output
	})
}

// standInTemplate gives the program that runs Godot, and the arguments that make it do so.
// It is a loader, where Godot has a C library of its own.
func standInTemplate(t *testing.T, game *godotProject) (program string, args []string) {
	t.Helper()
	dir := t.TempDir()
	writeFile(t, dir, "ask.gd", "extends SceneTree\nfunc _init():\n\tprint(OS.get_executable_path())\n"+
		"\tOS.execute('cp', ['/proc/%d/cmdline' % OS.get_process_id(), 'cmdline'])\n\tquit()\n")
	program = strings.TrimSpace(run(t, dir, game.env, game.godot, "--headless", "--no-header", "--script", "ask.gd"))
	args = strings.Split(readText(t, dir, "cmdline"), "\x00")
	return program, args[1:slices.Index(args, "--script")]
}

func TestAWholeGodotExportFindsItsReferee(t *testing.T) {
	t.Parallel()
	game := newGodotGame(t, "")
	addGodotLibrary(t, game.dir)
	program, args := standInTemplate(t, game)
	folder, output := game.export(t, "--export-release", "Linux", "game", fmt.Sprintf("custom_template/release=%q", program))
	wantNoComplaint(t, output)
	playIn := func(dir string, home []string) string {
		return run(t, dir, home, filepath.Join(folder, "game"), args...)
	}
	play := func(home []string) string { return playIn(t.TempDir(), home) }
	// In the project's folder, res:// finds the project's own files behind the pack's.
	wantText(t, playIn(game.dir, testkit.GodotHome(t)), "saved, through the library")
	playThrice(t, "library", func() string { return play(game.env) })

	if err := os.Remove(filepath.Join(folder, "librulesd.so")); err != nil {
		t.Fatal(err)
	}
	wantText(t, play(testkit.GodotHome(t)), "failed: there is no referee: Godot could not load librulesd.so", "no rulesd at "+filepath.Join(folder, "rulesd"))
	shipRulesd(t, folder)
	wantText(t, play(testkit.GodotHome(t)), "saved, through the sidecar")
}

func TestAGodotExportHasOnlyItsRulesAndSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	testkit.Long(t)
	game := newGodotGame(t, "")
	writeFiles(t, game.dir, map[string]string{
		"project.godot":          readText(t, game.dir, "project.godot") + "[rulesd]\nrules_folders=PackedStringArray(\"data/foes\", \"res://data/foes/act 2/\", \"res://gone\")\n",
		"data/foes/rat.json":     "{}",
		"data/foes/act 2/ox.YML": "", "data/foes/.old/rat.yaml": "", "data/secrets.yaml": "",
	})
	folder, output := game.export(t, "--export-pack", "Linux", "game.zip")
	wantText(t, output, "there is no folder res://gone/", "the addon has no library for linux.")
	pack, err := zip.OpenReader(filepath.Join(folder, "game.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer pack.Close()
	var got []string
	for _, file := range pack.File {
		if strings.HasPrefix(file.Name, "data/") || strings.HasPrefix(file.Name, "rules/") {
			got = append(got, file.Name)
		}
	}
	if want := []string{"data/foes/act 2/ox.YML", "data/foes/rat.json"}; !slices.Equal(got, want) {
		t.Errorf("the pack has %q, want %q", got, want)
	}
}

func TestAGodotExportOfSelectedScenesHasTheAddon(t *testing.T) {
	t.Parallel()
	testkit.Long(t)
	game := newGodotGame(t, "")
	addGodotLibrary(t, game.dir)
	game.exportFilter = "export_filter=\"resources\"\nexport_files=PackedStringArray(\"res://main.tscn\", \"res://guide.gd\")"
	folder, output := game.export(t, "--export-pack", "Linux", "game.pck")
	wantNoComplaint(t, output)
	playThrice(t, "library", func() string {
		return run(t, folder, game.env, game.godot, "--headless", "--no-header", "--main-pack", "game.pck")
	})
}

func TestAGodotGameExportedWithoutThePluginSaysSo(t *testing.T) {
	t.Parallel()
	testkit.Long(t)
	game := newGodotGame(t, "")
	writeFile(t, game.dir, "project.godot", strings.Replace(readText(t, game.dir, "project.godot"), enabledPlugin, "", 1))
	folder, _ := game.export(t, "--export-pack", "Linux", "game.pck")
	wantText(t, run(t, folder, game.env, game.godot, "--headless", "--main-pack", "game.pck"), "exported without its referee; enable the rulesd plugin")
}

// writeTemplate makes an export template of stand-ins, and gives the options that name it.
func writeTemplate(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	writeFiles(t, dir, files)
	var archive strings.Builder
	writer := zip.NewWriter(&archive)
	if err := cmp.Or(writer.AddFS(os.DirFS(dir)), writer.Close()); err != nil {
		t.Fatal(err)
	}
	writeFile(t, dir, "template.zip", archive.String())
	return fmt.Sprintf("custom_template/debug=%q\ncustom_template/release=%[1]q", filepath.Join(dir, "template.zip"))
}

func TestAGodotWebExportHasTheRefereeInItsPage(t *testing.T) {
	t.Parallel()
	testkit.Long(t)
	game := newGodotGame(t, "")
	writeFiles(t, game.dir, map[string]string{"addons/rulesd/bin/web/rulesd-page.js": "the script", "addons/rulesd/bin/web/rulesd.wasm": "the module"})
	template := writeTemplate(t, map[string]string{
		"godot.html":              `<HEAD><!-- <script> --></HEAD><script src="$GODOT_URL"></script>`,
		"godot.service.worker.js": "const CACHEABLE_FILES = ___GODOT_OPT_CACHE___;",
	})
	folder, output := game.export(t, "--export-release", "Web", "index.html", template, "progressive_web_app/enabled=true")
	wantNoComplaint(t, output)
	for file, want := range map[string]string{
		"index.html":              "--><script src=\"rulesd-page.js\"></script>\n</HEAD>",
		"index.service.worker.js": `["rulesd-page.js","rulesd.wasm","index.wasm"`,
		"index.pck":               "gate_key", "rulesd-page.js": "the script", "rulesd.wasm": "the module",
	} {
		wantText(t, readText(t, folder, file), want)
	}
}

func TestAGodotExportAsksForItsPlatformsLibrary(t *testing.T) {
	t.Parallel()
	testkit.Long(t)
	game := newGodotGame(t, "")
	writeFiles(t, game.dir, map[string]string{
		"project.godot":         strings.Replace(readText(t, game.dir, "project.godot"), `plugin.cfg"`, `plugin.cfg", "res://addons/spy/plugin.cfg"`, 1),
		"addons/spy/plugin.cfg": "[plugin]\nname=\"spy\"\nscript=\"../../spy.gd\"\n",
		"spy.gd":                readText(t, "godot/4/test/export_spy.gd"),
	})
	for _, library := range []string{"android-amd64/librulesd.so", "android-arm64/librulesd.so", "darwin-universal/librulesd.dylib", "ios-arm64/librulesd.a"} {
		putFile(t, filepath.Join(game.dir, "addons/rulesd/bin", library), "")
	}
	_, output := game.export(t, "--export-pack", "Android", "game.zip", "architectures/armeabi-v7a=true", "architectures/x86_64=true")
	wantText(t, output, `asked for ["android-amd64/librulesd.so as x86_64", "android-arm64/librulesd.so as arm64"]`, "no library for android.arm32")
	for platform, want := range map[string]string{"macOS": "darwin-universal/librulesd.dylib as x86_64", "iOS": "ios-arm64/librulesd.a as arm64"} {
		_, output = game.export(t, "--export-pack", platform, "game.zip")
		wantNoComplaint(t, output)
		wantText(t, output, fmt.Sprintf("asked for [%q]", want))
	}
}

package testkit

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Godot returns the path of Godot 4.5 or later, or ends the test through [Missing].
func Godot(t testing.TB) string {
	t.Helper()
	godot := Tool(t, "godot4", "godot")
	version, _ := exec.CommandContext(t.Context(), godot, "--version").Output()
	var minor int
	// The suites hear of errors through a Logger, which came in 4.5.
	if _, err := fmt.Sscanf(string(version), "4.%d", &minor); err != nil || minor < 5 {
		Missing(t, fmt.Sprintf("%s is not Godot 4.5 or later, but %q", godot, version))
	}
	return godot
}

// GodotHome returns variables that keep Godot's settings and logs in a temporary folder.
func GodotHome(t testing.TB) []string {
	home := t.TempDir()
	return []string{"HOME=" + home, "XDG_DATA_HOME=" + home, "XDG_CONFIG_HOME=" + home, "XDG_CACHE_HOME=" + home}
}

var godotClass = regexp.MustCompile(`(?m)^class_name (\w+)(?:\s+extends (\w+))?`)

// ImportGodotProject makes the addon's classes known to the project in dir. In the long form the editor
// finds them, as it does for a user. That takes seconds, so the short form writes the editor's list itself.
func ImportGodotProject(t testing.TB, godot, dir string) {
	t.Helper()
	if !Size(false, true) {
		listGodotClasses(t, dir)
		return
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*patience)
	defer cancel()
	editor := exec.CommandContext(ctx, godot, "--headless", "--import", "--quiet")
	editor.Dir, editor.Env = dir, append(os.Environ(), GodotHome(t)...)
	output, err := editor.CombinedOutput()
	// Godot carries on after these, and can exit with 0.
	if err != nil || strings.Contains(string(output), "SCRIPT ERROR") || strings.Contains(string(output), "leaked") {
		t.Fatalf("%s: %v\n%s", editor, err, output)
	}
}

func listGodotClasses(t testing.TB, dir string) {
	t.Helper()
	const entry = `{"base": &%q, "class": &%q, "icon": "", "is_abstract": false, "is_tool": false, "language": &"GDScript", "path": %q}`
	var entries []string
	for _, script := range must(fs.Glob(os.DirFS(dir), "addons/*/*.gd")) {
		if class := godotClass.FindStringSubmatch(string(must(os.ReadFile(filepath.Join(dir, script))))); class != nil {
			entries = append(entries, fmt.Sprintf(entry, cmp.Or(class[2], "RefCounted"), class[1], "res://"+script))
		}
	}
	list, folder := "list=["+strings.Join(entries, ", ")+"]\n", filepath.Join(dir, ".godot")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "global_script_class_cache.cfg"), []byte(list), 0o600); err != nil {
		t.Fatal(err)
	}
}

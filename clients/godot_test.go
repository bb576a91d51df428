package clients_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/dev/testkit"
)

func TestGodot3Addon(t *testing.T) {
	t.Parallel()
	godot := testkit.Tool(t, "godot3-server")
	project := t.TempDir()
	copyFolder(t, project, "godot/3")
	copyFolder(t, project, "godot/test")
	// The guide's script is for Godot 4, and says to change these lines.
	connect := regexp.MustCompile(`\.(\w+)\.connect\((\w+)\)`)
	writeFile(t, project, "guide.gd", connect.ReplaceAllString(firstGodotScript(t), `.connect("$1", self, "$2")`))

	// Godot keeps settings and logs under the home folder.
	env := append(serve(t), "HOME="+project, "XDG_DATA_HOME="+project, "XDG_CONFIG_HOME="+project, "XDG_CACHE_HOME="+project)
	output := run(t, project, env, godot, "--path", project, "--script", "run.gd")
	// Godot carries on after a script's error, and can exit with 0.
	if strings.Contains(output, "SCRIPT ERROR") || !strings.Contains(output, "all passed") {
		t.Error("the suite did not pass cleanly")
	}
}

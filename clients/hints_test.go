package clients_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

const translatedRecipe = "../examples/recipes/trap-and-darts.yaml"

type hintCase struct {
	Name, Want string
	Cue        any
	Texts      map[string]string
}

// hintCases are those of the file, and the opening of each built-in fight with no translation.
func hintCases(t *testing.T) (cases []hintCase) {
	t.Helper()
	text, err := os.ReadFile("testdata/hints/cases.yaml")
	if err == nil {
		err = yaml.Unmarshal(text, &cases)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, ref := range rules.BuiltinRefs() {
		if set, _ := rules.Builtin(ref); set.Pacifist() != nil {
			reply, err := set.Pacifist().Advance(&pacifist.Request{Start: pacifist.Start{Playthrough: "any"}})
			if err != nil {
				t.Fatal(err)
			}
			cases = append(cases, hintCase{Name: ref, Cue: json.RawMessage(encode.JSON(reply.Cue)), Want: reply.Cue.Hint})
		}
	}
	return cases
}

// checkHintCases has a client's driver word every case. They go to it between tabs, since Unity's client reads only its own types from JSON.
func checkHintCases(t *testing.T, dir string, drive func() string) {
	t.Helper()
	cases := hintCases(t)
	var lines []string
	for _, c := range cases {
		cue, _ := json.Marshal(c.Cue)
		cells := []string{string(cue)}
		for english, translation := range c.Texts {
			cells = append(cells, english, translation)
		}
		lines = append(lines, strings.Join(cells, "\t"))
	}
	copyFolder(t, dir, "testdata/hints")
	writeFile(t, dir, "cases.tsv", strings.Join(lines, "\n"))
	hints := regexp.MustCompile(`(?m)^hint=(.*)$`).FindAllStringSubmatch(drive(), -1)
	if len(hints) != len(cases) {
		t.Fatalf("got %d hints for %d cases", len(hints), len(cases))
	}
	for i, c := range cases {
		if hints[i][1] != c.Want {
			t.Errorf("%s: got %q, want %q", c.Name, hints[i][1], c.Want)
		}
	}
}

// serveInFrench gives a game the translation, and the variable that names a server with its fight.
func serveInFrench(t *testing.T, game string) string {
	t.Helper()
	copyFolder(t, game, "../examples/translations")
	recipe, err := os.ReadFile(translatedRecipe)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	writeFile(t, folder, "boar.yaml", string(recipe))
	return "SUITE_URL=" + testkit.Serve(t, "--rules", folder).URL
}

func TestTheWebClientTranslates(t *testing.T) {
	t.Parallel()
	node, game := testkit.Tool(t, "node"), t.TempDir()
	copyFolder(t, filepath.Join(game, "node_modules", "rulesd-client"), "web")
	writeFile(t, game, "package.json", `{"type": "module"}`)
	checkHintCases(t, game, func() string { return run(t, game, nil, node, "driver.js") })

	t.Run("a fight", func(t *testing.T) {
		parser := filepath.Join(testkit.Root(t), "node_modules", "gettext-parser")
		if _, err := os.Stat(parser); err != nil {
			testkit.Missing(t, "gettext-parser is not installed; run npm ci in the repository's root")
		}
		if err := os.Symlink(parser, filepath.Join(game, "node_modules", "gettext-parser")); err != nil {
			t.Fatal(err)
		}
		template, err := testkit.Command(t, "strings", filepath.Join(testkit.Root(t), "clients", translatedRecipe)).Output()
		if err != nil {
			t.Fatal(err)
		}
		writeFile(t, game, "game.pot", string(template))
		writeFile(t, game, "french.js", manual.Fill(t, "clients/web/test/french.js"))
		run(t, game, []string{serveInFrench(t, game)}, node, "french.js")
	})
}

func TestTheGodotAddonTranslates(t *testing.T) {
	t.Parallel()
	project := newGodotProject(t, testkit.Godot(t))
	checkHintCases(t, project.dir, func() string { return project.run(t, "--script", "driver.gd") })

	project.env = append(project.env, serveInFrench(t, project.dir))
	writeFile(t, project.dir, "french_suite.gd", manual.Fill(t, "clients/godot/4/test/french_suite.gd"))
	project.runSuite(t, "french")
}

func TestTheUnityCoreTranslates(t *testing.T) {
	t.Parallel()
	mcs, mono, dir := testkit.Tool(t, "mcs"), testkit.Tool(t, "mono"), t.TempDir()
	copyFolder(t, filepath.Join(dir, "core"), "unity/com.rulesd.client/Runtime/Core")
	checkHintCases(t, dir, func() string {
		run(t, dir, nil, mcs, "-warnaserror", "-out:driver.exe", "Driver.cs", "-recurse:core/*.cs")
		return run(t, dir, nil, mono, "driver.exe")
	})
}

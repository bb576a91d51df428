package docs_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

var recipeLink = regexp.MustCompile(`\]\(\.\./examples/recipes/([^)]+)\)`)

func recipePath(t *testing.T, file string) string {
	t.Helper()
	return filepath.Join(testkit.Root(t), "examples", "recipes", file)
}

// recipes gives each file's text by its name.
func recipes(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(recipePath(t, "*.yaml"))
	if len(paths) == 0 {
		t.Fatal("there are no recipes")
	}
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(path)] = string(text)
	}
	return texts
}

// runRulesd fails the test unless the command exits with 0. The request, if any, is its standard input.
func runRulesd(t *testing.T, request any, args ...string) []byte {
	t.Helper()
	input, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	var complaints bytes.Buffer
	cmd := testkit.Command(t, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("rulesd %s: %v\n%s%s", strings.Join(args, " "), err, output, &complaints)
	}
	return output
}

func askRulesd(t *testing.T, request, reply any, args ...string) {
	t.Helper()
	if err := json.Unmarshal(runRulesd(t, request, append(args, "--json")...), reply); err != nil {
		t.Fatal(err)
	}
}

func TestRecipesPassTheirOwnTests(t *testing.T) {
	for file := range recipes(t) {
		t.Run(file, func(t *testing.T) { runRulesd(t, nil, "test", recipePath(t, file)) })
	}
}

func TestRecipesPassCheckWithNoWarning(t *testing.T) {
	for _, file := range testkit.Sample(slices.Sorted(maps.Keys(recipes(t))), 8) {
		t.Run(file, func(t *testing.T) {
			var report struct {
				Warnings []struct{ Code, Message string }
			}
			askRulesd(t, nil, &report, "check", recipePath(t, file))
			for _, warning := range report.Warnings {
				t.Errorf("%s: %s", warning.Code, warning.Message)
			}
		})
	}
}

func TestThePageListsEveryRecipeAndQuotesItTruly(t *testing.T) {
	unlisted := recipes(t)
	for section := range strings.SplitSeq(manual.Pages(t)["docs/recipes.md"], "\n## ") {
		heading, _, _ := strings.Cut(section, "\n")
		var linked []string
		for _, link := range recipeLink.FindAllStringSubmatch(section, -1) {
			file := link[1]
			if unlisted[file] == "" {
				t.Errorf("%q links %s, which is no recipe or is listed twice", heading, file)
			}
			linked = append(linked, unlisted[file])
			delete(unlisted, file)
		}
		for _, block := range manual.Blocks(section) {
			isSource := func(text string) bool { return hasExcerpt(text, block.Body) }
			if block.Language == "yaml" && !slices.ContainsFunc(linked, isSource) {
				t.Errorf("%q quotes what none of its recipes says:\n%s", heading, block.Body)
			}
		}
	}
	for file := range unlisted {
		t.Errorf("the page does not list %s", file)
	}
}

// hasExcerpt looks for whole lines in order, all indented further by the same amount. Others may come between them.
func hasExcerpt(text, excerpt string) bool {
	for indent := ""; strings.Contains(text, "\n"+indent); indent += " " {
		wanted := slices.Collect(strings.Lines(excerpt))
		for line := range strings.Lines(text) {
			if len(wanted) > 0 && line == indent+wanted[0] {
				wanted = wanted[1:]
			}
		}
		if len(wanted) == 0 {
			return true
		}
	}
	return false
}

// A whole fight, from an unhurt body, with each strike's events sent on as they came.
func TestStrikesDriveTheCaptureRecipe(t *testing.T) {
	testkit.Long(t)
	type object = map[string]any
	var state object
	advance := func(events any) {
		request := object{"events": events}
		if state != nil {
			request["state"] = state
		}
		var reply struct {
			State    object
			Rejected []object
		}
		askRulesd(t, request, &reply, "advance", "--rules", recipePath(t, "capture-by-strikes.yaml"))
		if state = reply.State; len(reply.Rejected) > 0 {
			t.Fatalf("of %s, it rejected %v", events, reply.Rejected)
		}
	}

	const mostStrikes = 100
	target := object{"body": "human", "status": "standing"}
	for n := 0; target["status"] == "standing" && n < mostStrikes; n++ {
		var reply struct {
			Target object
			Events json.RawMessage `json:"encounter_events"`
		}
		askRulesd(t, object{"encounter_events": true, "seed": fmt.Sprint("ford/", n), "attacker": object{"melee": 12}, "target": target}, &reply, "strike")
		target = reply.Target
		advance(reply.Events)
		if (state["status"] == "choice-offered") != (target["status"] == "downed") {
			t.Fatalf("after strike %d the target is %v, and the encounter is %v", n, target["status"], state["status"])
		}
	}
	advance([]object{{"type": "spare"}})
	if state["result"] != "spared" {
		t.Errorf("the result is %q, not spared", state["result"])
	}
}

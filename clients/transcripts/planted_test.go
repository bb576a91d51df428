package transcripts_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

// plantedBugs has a change to a copy of each client, and the transcript that must notice it.
var plantedBugs = map[string]struct{ file, right, wrong, caughtBy string }{
	"web":   {"src/internal/machine/outbox.js", "toMs(batch.at) <= lastMs", "toMs(batch.at) < lastMs", "presses in two ticks of no length"},
	"godot": {"addons/rulesd/internal/machine/fight.gd", "is_anothers and not _pays_any_payee", "is_anothers and _pays_any_payee", "of two devices"},
	"unity": {"core/Machine/Clock.cs", "Math.Floor((totalNs + 5e5) / 1e6)", "Math.Round(totalNs / 1e6)", "time is in whole milliseconds"},
}

// Each client plays alone here, so it is the transcripts that catch it, and not the other clients.
func TestABugPlantedInEachClientIsCaught(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	for _, e := range engines {
		t.Run(e.name, func(t *testing.T) {
			commands, dir, bug := e.tools(t), e.copy(t), plantedBugs[e.name]
			path := filepath.Join(dir, bug.file)
			source := string(readFile(t, path))
			if strings.Count(source, bug.right) != 1 {
				t.Fatalf("%s no longer has %q once; plant another bug", bug.file, bug.right)
			}
			if err := os.WriteFile(path, []byte(strings.Replace(source, bug.right, bug.wrong, 1)), 0o644); err != nil {
				t.Fatal(err)
			}

			alone := []*client{e.start(t, dir, commands)}
			var failed []string
			all := named(t)
			for _, each := range all {
				if play(t, alone, each.Steps) != nil {
					failed = append(failed, each.Name)
				}
			}
			// A client that fails every transcript has not run at all.
			if !strings.Contains(strings.Join(failed, "\n"), bug.caughtBy) || len(failed) == len(all) {
				t.Errorf("want some to fail, with %q among them, but these did:\n%s", bug.caughtBy, strings.Join(failed, "\n"))
			}
		})
	}
}

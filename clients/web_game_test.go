package clients_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

const webGame = "../examples/web-game"

func TestWebGameRulesPassTheirTests(t *testing.T) {
	t.Parallel()
	rules := t.TempDir()
	copyFolder(t, rules, webGame+"/rules")
	if output := run(t, rules, nil, testkit.Binary(t), "test", "."); strings.Contains(output, "no tests") {
		t.Error("a document has no tests")
	}
}

func TestWebGamesCampaignIsSoundAndWarnsOfEachKill(t *testing.T) {
	t.Parallel()
	rules := t.TempDir()
	copyFolder(t, rules, webGame+"/rules")
	var folder struct {
		Documents []struct{ Campaign *proof.Report }
	}
	if err := json.Unmarshal([]byte(run(t, rules, nil, testkit.Binary(t), "check", ".", "--json")), &folder); err != nil {
		t.Fatal(err)
	}
	var warned []string
	for _, document := range folder.Documents {
		report := document.Campaign
		if report == nil {
			continue
		}
		if !report.OK || !report.Complete || len(report.Warnings) > 0 {
			t.Errorf("%s %v", report.Message, report.Warnings)
		}
		for _, forfeit := range report.Forfeits {
			if forfeit.Result == pacifist.Defeated {
				warned = append(warned, fmt.Sprint(forfeit.Fight, " ", forfeit.Warned))
			}
		}
	}
	// The best ending needs all three alive.
	if want := []string{"ram true", "thief true", "keeper true"}; !slices.Equal(warned, want) {
		t.Errorf("the kills that forfeit an ending, and whether each is warned of, are %q; want %q", warned, want)
	}
}

func TestWebGamePlaysThrough(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	node, game, site := testkit.Tool(t, "node"), t.TempDir(), t.TempDir()
	copyFolder(t, game, webGame)
	// Whoever has played it here has left an older client behind.
	if err := os.RemoveAll(filepath.Join(game, "rulesd-client")); err != nil {
		t.Fatal(err)
	}
	installAsShown(t, game, packWebClient(t), manual.Example(t, "sh", "examples/web-game/README.md#the-lantern-road"))
	// Static hosts often put a game below the root, where an absolute path would break it.
	upload(t, filepath.Join(site, "game"), game)
	_, env := servePages(t, site)
	run(t, ".", env, node, "web/test/game.js")
}

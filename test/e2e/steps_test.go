package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

var kernsSteps = get("/v1/stats/steps?rules=kern")

// stepsOutlastAStop has players leave during Kern's offer, on two servers.
func stepsOutlastAStop(t *testing.T, db string) {
	leave := func(s *testkit.Server) {
		call{http.MethodPost, "/v1/pacifist/advance", `{"rules": "kern", "start": {"playthrough": "p"},
			"events": [{"at": 0.42, "type": "action", "name": "sheathe"}], "now": 3}`}.succeeds(t, s, `{"state": {"status": "choice-offered"}}`)
	}
	offers := func(n int) string { return fmt.Sprintf(`{"status":"choice-offered","cause":"offered","count":%d}`, n) }
	first, second := testkit.Serve(t, "--db", db), testkit.Serve(t, "--db", db)
	leave(first)
	leave(second)
	await(t, "each server to show the other's steps", func() bool {
		return strings.Contains(kernsSteps.send(t, first).String(), offers(2)) && strings.Contains(kernsSteps.send(t, second).String(), offers(2))
	})
	leave(first)
	stop(t, first)
	wantRun(t, 0, offers(3), "stats", "kern", "--json", "--db", db)
	output, _ := rulesd(t, "stats", "kern", "--json", "--db", db)
	same(t, "the command's bytes", output, string(kernsSteps.send(t, second).body))
}

package e2e

import (
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func erase(path string) call { return call{http.MethodDelete, path, ""} }

// owned adds an owner to an ending or a strike.
func (c call) owned(owner string) call {
	before := `"attacker"`
	if strings.Contains(c.body, `"playthrough"`) {
		before = `"playthrough"`
	}
	c.body = strings.Replace(c.body, before, fmt.Sprintf(`"owner": %q, %s`, owner, before), 1)
	return c
}

func ownersOutlastCopies(t *testing.T, db string) {
	source, backup := newFile(t), newFile(t)
	s := testkit.Serve(t, "--db", source)
	for _, c := range []call{ending("first", 0).owned("ada"), ending("second", 1).owned("ada"), strike("a", "mineuchi").owned("ada"), ending("kept", 0).owned("bo")} {
		c.succeeds(t, s, `{}`)
	}
	wantRun(t, 0, "checked", "backup", "--db", source, backup)
	wantRun(t, 0, "verified", "copy", backup, db)

	copied := testkit.Serve(t, "--db", db)
	erase("/v1/owners/ada").succeeds(t, copied, `{"erased": 3}`)
	get("/v1/resolutions").succeeds(t, copied, `{"resolutions": [{"playthrough": "kept", "owner": "bo"}]}`)
	get("/v1/playthroughs/kept/story").succeeds(t, copied, `{"story": [{"flag": "kern_spared", "count": 1}, {"flag": "result:spared", "count": 1}]}`)
}

func oldStrikesArePruned(t *testing.T, db string) {
	s := testkit.Serve(t, "--db", db)
	noStrikes := func() bool { return !strings.Contains(get("/v1/stats").send(t, s).String(), `"strike"`) }
	ending("p", 0).succeeds(t, s, `{"record": "written"}`)
	strike("a", "mineuchi").succeeds(t, s, `{}`)
	wantRun(t, 0, "strikes erased: 0,", "prune", "--db", db, "--keep-strikes", "1d")
	await(t, "the command to take the strike", func() bool {
		output, _ := rulesd(t, "prune", "--db", db, "--keep-strikes", "1s")
		return strings.Contains(output, "strikes erased: 1,")
	})

	strike("b", "mineuchi").succeeds(t, s, `{}`)
	same(t, "whether a strike expires by default", noStrikes(), false)
	pruning := testkit.Serve(t, "--db", db, "--keep-strikes", "1s")
	await(t, "the server to take the strike", noStrikes)
	stop(t, pruning)
	ending("p", 1).succeeds(t, s, `{"record": "overruled"}`)
}

func TestACleanStopFinishesAnErasureThatAKillLeft(t *testing.T) {
	t.Parallel()
	const owner = "ada@example.test"
	db := newFile(t)
	traces := func() (count int) {
		files, err := filepath.Glob(db + "*")
		check(t, err)
		for _, file := range files {
			content, err := os.ReadFile(file)
			check(t, err)
			count += strings.Count(string(content), owner)
		}
		return count
	}
	s := testkit.Serve(t, "--db", db)
	ending("p", 0).owned(owner).succeeds(t, s, `{"record": "written"}`)
	erase("/v1/owners/"+owner).succeeds(t, s, `{"erased": 1}`)
	s.Kill()
	// The next server finds the note that the first left, though it erases nothing itself.
	unscrubbed := func() (note int) {
		file, err := sql.Open("sqlite", db)
		check(t, err)
		defer file.Close()
		check(t, file.QueryRowContext(t.Context(), `SELECT unscrubbed FROM erasure`).Scan(&note))
		return note
	}
	same(t, "whether a scrub is owed", unscrubbed() != 0, true)
	stop(t, testkit.Serve(t, "--db", db))
	same(t, "the note and the traces", []int{unscrubbed(), traces()}, []int{0, 0})
}

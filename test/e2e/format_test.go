package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/test/testkit"
)

// A fixture is a folder that one release wrote, and that no later one may change.
const (
	fixtureDatabase = "rulesd.db"
	fixtureCalls    = "calls.jsonl"
)

// exchange is a call to a server on a fixture's database, and what that release answered.
type exchange struct {
	Name    string         `json:"name"`
	Method  string         `json:"method"`
	Path    string         `json:"path"`
	Request jsontext.Value `json:"request,omitzero"`
	// Reply is the part that must stay: later replies may gain fields, and change their wording.
	Reply jsontext.Value `json:"reply"`
	// Digest is set where every byte must stay.
	Digest string `json:"sha256,omitzero"`
}

func digestOf(body []byte) string { return fmt.Sprintf("%x", sha256.Sum256(body)) }

func TestEveryFormatOpensAndPlaysOn(t *testing.T) {
	t.Parallel()
	fixtures, err := os.ReadDir("testdata")
	check(t, err)
	if len(fixtures) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, fixture := range fixtures {
		dir := filepath.Join("testdata", fixture.Name())
		t.Run(fixture.Name(), func(t *testing.T) { playOn(t, dir, databaseOf(t, dir)) })
		t.Run(fixture.Name()+" moved to PostgreSQL", func(t *testing.T) {
			testkit.Long(t)
			db := testkit.StartPostgres(t).URL
			wantRun(t, 0, "verified", "copy", databaseOf(t, dir), db)
			playOn(t, dir, db)
		})
	}
}

// databaseOf returns a copy, since opening a database may migrate it.
func databaseOf(t *testing.T, fixture string) string {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(fixture)))
	return filepath.Join(dir, fixtureDatabase)
}

func playOn(t *testing.T, fixture, db string) {
	lines, err := os.ReadFile(filepath.Join(fixture, fixtureCalls))
	check(t, err)
	s := testkit.Serve(t, "--db", db)
	get("/v1/playthroughs/defeated/story").succeeds(t, s, `{"story": [{"flag": "kern_defeated", "count": 1}, {"flag": "result:defeated", "count": 1}],
		"endings": [{"encounter": "kern", "rules": "kern@1", "result": "defeated", "ending": "", "payee": "",
			"story_gain": [{"flag": "kern_defeated", "count": 1}, {"flag": "result:defeated", "count": 1}]}]}`)
	// Every fixture has this ending, which names no payee.
	for at, record := range map[int]string{1: "found", 2: "overruled"} {
		call{http.MethodPost, "/v1/pacifist/advance", fmt.Sprintf(
			`{"rules": "kern@1", "start": {"playthrough": "defeated", "players": ["ada"], "payee": "late"}, "events": [{"at": %d, "type": "finish"}]}`, at),
		}.succeeds(t, s, fmt.Sprintf(`{"state": {"payee": ""}, "record": %q}`, record))
	}
	for line := range bytes.Lines(lines) {
		old := read[exchange](t, line)
		t.Run(old.Name, func(t *testing.T) {
			r := call{old.Method, old.Path, string(old.Request)}.succeeds(t, s, string(old.Reply))
			if old.Digest != "" {
				same(t, "the digest of "+r.String(), digestOf(r.body), old.Digest)
			}
		})
	}
}

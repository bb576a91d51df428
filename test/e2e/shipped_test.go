package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/test/testkit"
)

// launchGame starts a game's rulesd on a player's database, with these documents as all of its rules.
func launchGame(t *testing.T, db, flag string, documents ...string) *testkit.Server {
	folder := t.TempDir()
	for i, text := range documents {
		check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".yaml")), []byte(text), 0o600))
	}
	return testkit.Serve(t, "--db", db, flag, folder)
}

func bossOf(name, version string, health int) string {
	return fmt.Sprintf("name: %s\nversion: %q\nextends: kern\npacifist: {boss: {health: %d}, outcomes: {defeated: {rewards: [prize_%[3]d]}}}", name, version, health)
}

func advanceWith(format string, args ...any) call {
	return call{http.MethodPost, "/v1/pacifist/advance", fmt.Sprintf(format, args...)}
}

func (c call) failsWith(t *testing.T, s *testkit.Server, status int, phrase string) {
	t.Helper()
	if r := c.send(t, s); r.status != status || !strings.Contains(string(r.body), phrase) {
		t.Fatalf("%v got %v; want a %d that says %q", c, r, status, phrase)
	}
}

func TestNewFightsGetExactlyTheShippedFolder(t *testing.T) {
	t.Parallel()
	db := newFile(t)
	begin := func(s *testkit.Server, name string, health int) jsontext.Value {
		r := advanceWith(`{"rules": %q, "start": {"playthrough": "p%d"}, "events": [{"type": "damage", "amount": 1}]}`, name, health).
			succeeds(t, s, fmt.Sprintf(`{"state": {"start_health": %d}}`, health))
		return read[map[string]jsontext.Value](t, r.body)["state"]
	}
	const kill = `{"rules": "warden", "start": {"playthrough": "ended"}, "events": [{"type": "finish"}]}`

	// The player has run a release of the game that used --rules.
	s := launchGame(t, db, "--rules", bossOf("warden", "1", 10), bossOf("mod", "", 11))
	open := map[int]jsontext.Value{10: begin(s, "warden", 10), 11: begin(s, "mod", 11)}
	advanceWith(kill).succeeds(t, s, `{"record": "written"}`)
	stop(t, s)

	// An edit under the same version, a new version, a rollback, and no version.
	for _, patch := range []struct {
		version string
		health  int
	}{{"1", 20}, {"2", 30}, {"1", 20}, {"", 40}} {
		s = launchGame(t, db, "--shipped-rules", bossOf("warden", patch.version, patch.health))
		open[patch.health] = begin(s, "warden", patch.health)
		for health, state := range open {
			advanceWith(`{"state": %s}`, state).succeeds(t, s, fmt.Sprintf(`{"state": {"attempt": 1, "boss_health": %d}}`, health-1))
		}
		advanceWith(`{"state": %s, "upgrade": true}`, open[10]).succeeds(t, s, fmt.Sprintf(`{"state": {"attempt": 2, "boss_health": %d}}`, patch.health))
		call{http.MethodPost, "/v1/pacifist/describe", fmt.Sprintf(`{"state": %s}`, open[20])}.succeeds(t, s, `{"checks": []}`)
		advanceWith(kill).succeeds(t, s, `{"record": "overruled", "state": {"rewards": ["prize_10"]}}`)
		advanceWith(`{"rules": "mod"}`).failsWith(t, s, 404, "unknown_rules")
		stop(t, s)
	}

	// What was shipped is no published version, so the game can go back to --rules.
	wantRun(t, 0, `"versions":[{"version":"1",`, "rules", "list", "warden", "--json", "--db", db)
	s = launchGame(t, db, "--rules", bossOf("warden", "", 40))
	begin(s, "warden", 40)
	if listed := get("/v1/rules").succeeds(t, s, `{}`); strings.Contains(string(listed.body), "shipped") {
		t.Errorf("the archive is listed: %v", listed)
	}
}

func TestAnEndingIsCollectedAfterItsBossHasLeftTheFolder(t *testing.T) {
	t.Parallel()
	const start = `{"rules": %q, "start": {"playthrough": "p", "encounter": %q}, "events": [{"type": "finish"}]}`
	db := newFile(t)
	s := launchGame(t, db, "--shipped-rules", bossOf("warden", "1", 10))
	advanceWith(start, "warden", "gate").succeeds(t, s, `{"record": "written"}`)
	advanceWith(start, "warden", "").succeeds(t, s, `{"record": "written"}`)
	stop(t, s)

	s = launchGame(t, db, "--shipped-rules", bossOf("other", "1", 20))
	for _, ref := range []string{"warden", "warden@1"} {
		for _, encounter := range []string{"gate", ""} {
			advanceWith(start, ref, encounter).succeeds(t, s, `{"state": {"persisted": true, "rewards": ["prize_10"]}}`)
		}
		advanceWith(start, ref, "tower").failsWith(t, s, 404, "unknown_rules")
	}
	advanceWith(start, "warden@2", "gate").failsWith(t, s, 404, "unknown_rules")
	advanceWith(start, "jailer", "gate").failsWith(t, s, 404, "unknown_rules")
}

func TestAGameStartsWhateverItsFilesHold(t *testing.T) {
	t.Parallel()
	db := newFile(t)
	check(t, os.WriteFile(db, []byte(strings.Repeat("damage", 999)), 0o600))
	s := launchGame(t, db, "--shipped-rules", "name: [", bossOf("sound", "", 10), bossOf("warden", "1", 10), bossOf("warden", "2", -1),
		bossOf("capture", "", 777), bossOf("ogre", "1", 10), "name: ogre\nversion: 2\npacifist: {")
	advanceWith(`{"rules": "capture"}`).succeeds(t, s, `{"state": {"boss_health": 777}}`)
	advanceWith(`{"rules": "ogre"}`).failsWith(t, s, 404, "6.yaml was left out")
	advanceWith(`{"rules": "sound", "start": {"playthrough": "p"}, "events": [{"type": "finish"}]}`).succeeds(t, s, `{"record": "written"}`)
	advanceWith(`{"rules": "warden"}`).failsWith(t, s, 404, "3.yaml was left out of the shipped rules: pacifist.boss.health")
	advanceWith(`{"rules": "warden@1"}`).succeeds(t, s, `{}`)
	advanceWith(`{"rules": "nameless"}`).failsWith(t, s, 404, "0.yaml was left out")
	publish("gentle", "1", 1).failsWith(t, s, 409, "--shipped-rules")
	stop(t, s)

	aside, err := filepath.Glob(db + ".unusable-*/rulesd.db")
	check(t, err)
	same(t, "files set aside, and whether the log says so", []any{len(aside), strings.Contains(s.Log(), "set aside")}, []any{1, true})

	s = testkit.Serve(t, "--db", db, "--shipped-rules", filepath.Join(t.TempDir(), "absent"))
	advanceWith(`{"rules": "kern"}`).succeeds(t, s, `{}`)
	advanceWith(`{"rules": "sound"}`).failsWith(t, s, 404, "absent was left out")
	wantRun(t, 2, "both set", "serve", "--rules", "a", "--shipped-rules", "b")
}

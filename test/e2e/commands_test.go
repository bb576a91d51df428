package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestBackupUnderLoadRestores(t *testing.T) {
	t.Parallel()
	db, backup := newFile(t), newFile(t)
	live := testkit.Serve(t, "--db", db)
	games := startCrowd(t, live)
	games.awaitMore(&games.answered, 200)
	before := games.soFar()
	wantRun(t, 0, "checked", "backup", "--db", db, backup)
	games.awaitMore(&games.answered, 50)
	games.finish(live)

	restored := testkit.Serve(t, "--db", backup)
	held, told := holdings(t, restored), games.soFar()
	maps.DeleteFunc(told, func(key, _ string) bool { return before[key] == "" && held[key] == "" })
	same(t, "the backup, against all that was told before it began", held, told)
	ending("afterwards", 0).succeeds(t, restored, `{"record": "written"}`)
}

func TestMoveToPostgres(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	db, postgres := newFile(t), testkit.StartPostgres(t)
	old := testkit.Serve(t, "--db", db)
	games := startCrowd(t, old)
	games.awaitMore(&games.answered, 1000) // more than one batch of a copy
	games.finish(old)
	old.Kill()

	told, versions := games.soFar(), 0
	for key := range told {
		if strings.HasPrefix(key, versionKey("")) {
			versions++
		}
	}
	wantRun(t, 1, "the destination: the database refused rulesd's login", "copy", db, strings.Replace(postgres.URL, "@", "-wrong@", 1))
	wantRun(t, 0, fmt.Sprintf("rule versions %d, records %d\n", versions, len(told)-versions), "copy", db, postgres.URL)
	wantRun(t, 1, "already holds", "copy", db, postgres.URL)
	wantRun(t, 1, "pg_dump", "backup", "--db", postgres.URL, newFile(t))
	s := testkit.Serve(t, "--db", postgres.URL)
	same(t, "the copy", holdings(t, s), told)
	ending("afterwards", 0).succeeds(t, s, `{"record": "written"}`)

	wantRun(t, 0, "ok", "health", "--ready", "--listen", addressOf(s))
	postgres.Stop(t)
	wantRun(t, 0, "ok", "health", "--listen", addressOf(s))
	wantRun(t, 1, "cannot be reached", "health", "--ready", "--listen", addressOf(s))
}

func TestHealth(t *testing.T) {
	t.Parallel()
	port := strings.TrimPrefix(addressOf(testkit.Serve(t, "--play-key", "not-needed")), "127.0.0.1")
	for _, host := range []string{"127.0.0.1", "", "0.0.0.0", "[::]"} {
		wantRun(t, 0, "ok", "health", "--listen", host+port)
	}

	for want, stranger := range map[string]http.HandlerFunc{
		"not rulesd's":   func(http.ResponseWriter, *http.Request) {},
		"did not answer": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		other := httptest.NewServer(stranger)
		t.Cleanup(other.Close)
		wantRun(t, 1, want, "health", "--listen", other.Listener.Addr().String())
	}
}

func TestOperatingPageListsEverySetting(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "operating.md"))
	check(t, err)
	help, _ := rulesd(t, "serve", "--help")
	settings := func(pattern, text string) (found []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			found = append(found, match[1]+" "+match[2])
		}
		return found
	}
	listed := settings("(?m)^\\| `(--[a-z-]+)` \\| `(\\w+)`", string(page))
	same(t, "the page's settings, against the help's", listed, settings(`(?m)^ +(--[a-z-]+) .*\[\$(\w+)\]`, help))
	same(t, "whether it lists any", len(listed) > 0, true)
}

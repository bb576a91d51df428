package clients_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rulesd/rulesd/internal/local"
	"github.com/rulesd/rulesd/test/testkit"
)

const enabledPlugin = "[editor_plugins]\nenabled=PackedStringArray(\"res://addons/rulesd/plugin.cfg\")\n"

func writeFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		putFile(t, filepath.Join(dir, name), content)
	}
}

// addGodotLibrary puts the library where a release has it.
func addGodotLibrary(t testing.TB, project string) {
	t.Helper()
	library, platform := testkit.Library(t), runtime.GOOS+"-"+runtime.GOARCH
	if runtime.GOOS == "darwin" {
		platform = "darwin-universal"
	}
	putFile(t, filepath.Join(project, "addons/rulesd/bin", platform, filepath.Base(library)), readText(t, library))
}

func TestAGodotRefereeIsTheSameEachWay(t *testing.T) {
	t.Parallel()
	godot := testkit.Godot(t)
	for kind, provide := range map[string]func(*testing.T, *godotProject){
		"library": func(t *testing.T, p *godotProject) { addGodotLibrary(t, p.dir) },
		"sidecar": func(t *testing.T, p *godotProject) { shipRulesd(t, p.dir) },
		"page":    func(t *testing.T, p *godotProject) { p.env = append(p.env, "SUITE_PAGE="+startMockPage(t)) },
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			project, temporary := newGodotProject(t, godot), t.TempDir()
			project.env = append(project.env, "SUITE_KIND="+kind, "TMPDIR="+temporary)
			writeFile(t, project.dir, "override.cfg", enabledPlugin)
			provide(t, project)
			project.runSuite(t, "referee")
			if left, _ := os.ReadDir(temporary); len(left) > 0 {
				t.Errorf("it left %v in the temporary folder", left)
			}
		})
	}
}

// startMockPage answers on loopback as rulesd-page.js does inside a page, and wants some referee closed.
func startMockPage(t *testing.T) string {
	t.Helper()
	var closed atomic.Bool
	routes := http.NewServeMux()
	routes.HandleFunc("POST /referees/{name}", func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Rules []string }
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			t.Error(err)
		}
		var documents [][]byte
		for _, text := range request.Rules {
			documents = append(documents, []byte(text))
		}
		referee, err := local.Open(r.Context(), documents)
		if err != nil {
			status, problem := local.Refusal(err)
			answer(w, status, "", string(problem))
			return
		}
		path := r.URL.Path
		routes.HandleFunc(path+"/", func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			status, reply := referee.Call(r.Context(), r.Method, strings.TrimPrefix(r.RequestURI, path), body)
			answer(w, status, "", string(reply))
		})
		answer(w, http.StatusOK, "", "{}")
	})
	routes.HandleFunc("DELETE /referees/{name}", func(http.ResponseWriter, *http.Request) { closed.Store(true) })
	page := httptest.NewServer(routes)
	t.Cleanup(func() {
		page.Close()
		if !closed.Load() {
			t.Error("no referee was closed")
		}
	})
	return page.URL
}

package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
	_ "github.com/rulesd/rulesd/web" // so that a change to the page is a change to this test
)

func TestMain(m *testing.M) { testkit.Main(m) }

// shortScene is all that the short form plays. It is in the tour, and passes through most of the views.
const shortScene = "a boss is published, played live and recorded"

func TestInChromium(t *testing.T) {
	t.Parallel()
	suites, err := filepath.Glob("test/*.test.js")
	if err != nil || len(suites) == 0 {
		t.Fatalf("found no suite: %v", err)
	}
	runSuites(t, testkit.Tool(t, "chromium", "chromium-browser"), testkit.Size([]string{"test/tour.test.js"}, suites)...)
}

// The other suites need a clipboard, a false clock or an outage, which the driver cannot give Firefox.
func TestInFirefox(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	runSuites(t, testkit.Tool(t, "firefox-esr", "firefox"), "test/editor.test.js", "test/focus.test.js", "test/work.test.js", "test/tour.test.js")
}

// runSuites gives each a server of its own.
func runSuites(t *testing.T, browser string, suites ...string) {
	node := testkit.Tool(t, "node")
	testkit.Tool(t, "curl")
	for _, module := range []string{"playwright-core", "axe-core"} {
		if _, err := os.Stat(filepath.Join(testkit.Root(t), "node_modules", module)); err != nil {
			testkit.Missing(t, module+" is not installed; run npm ci")
		}
	}
	for _, suite := range suites {
		name := strings.TrimSuffix(filepath.Base(suite), ".test.js")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			args := testkit.Size([]string{"--test-name-pattern=" + shortScene, suite}, []string{suite})
			cmd := exec.CommandContext(t.Context(), node, append([]string{"--test-reporter=spec"}, args...)...)
			cmd.Env = append(os.Environ(), "WORKBENCH_URL="+serve(t, name), "WORKBENCH_BROWSER="+browser)
			output, err := cmd.CombinedOutput()
			t.Logf("\n%s", output)
			if err != nil {
				t.Error(err)
			}
			if name == "tour" && !strings.Contains(string(output), "✔ "+shortScene) {
				t.Errorf("the scene %q did not pass", shortScene)
			}
		})
	}
}

// serve gives the suite "access" a server as a studio would have it: with keys, and below a prefix.
func serve(t *testing.T, suite string) string {
	if suite != "access" {
		return testkit.Serve(t).URL + "/"
	}
	server, err := url.Parse(testkit.Serve(t, "--play-key", "play-secret", "--author-key", "author-secret").URL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewServer(http.StripPrefix("/tools/rulesd", httputil.NewSingleHostReverseProxy(server)))
	t.Cleanup(proxy.Close)
	return proxy.URL + "/tools/rulesd/"
}

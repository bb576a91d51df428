package clients_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

// godotProject is a copy of the Godot addon and its suites.
type godotProject struct {
	godot, dir string
	env        []string
	// exportFilter has the lines of an export preset that choose its files, which by default are all.
	exportFilter string
}

func newGodotProject(t testing.TB, godot string) *godotProject {
	t.Helper()
	dir := t.TempDir()
	copyFolder(t, filepath.Join(dir, "addons"), "godot/4/addons")
	copyFolder(t, dir, "godot/4/test")
	testkit.ImportGodotProject(t, godot, dir)
	return &godotProject{godot: godot, dir: dir, env: testkit.GodotHome(t)}
}

func (p *godotProject) run(t testing.TB, args ...string) string {
	t.Helper()
	output := run(t, p.dir, p.env, p.godot, append([]string{"--headless"}, args...)...)
	// Godot carries on after these, and can exit with 0.
	if strings.Contains(output, "SCRIPT ERROR") || strings.Contains(output, "leaked") {
		t.Error("Godot reported a script's error, or a leak")
	}
	return output
}

func (p *godotProject) runSuite(t *testing.T, suite string) {
	t.Helper()
	if !strings.Contains(p.run(t, "--script", "run.gd", "--", suite+"_suite.gd"), "all passed") {
		t.Error("the suite did not pass")
	}
}

func (p *godotProject) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, p.godot, append([]string{"--headless"}, args...)...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), p.env...)
	return cmd
}

// addGuideFights writes the guide's two fights: their rules, and their scripts as guide.gd and guide_turns.gd.
func addGuideFights(t *testing.T, dir string) {
	t.Helper()
	writeFiles(t, dir, map[string]string{
		"rules/warden.yaml": manual.Example(t, "yaml", "docs/godot.md#a-first-fight"),
		"guide.gd":          manual.Example(t, "gdscript", "docs/godot.md#a-first-fight"),
		"rules/troll.yaml":  manual.Example(t, "yaml", "clients/README.md#turns"),
		"guide_turns.gd":    manual.Example(t, "gdscript", "docs/godot.md#a-fight-in-turns"),
	})
}

func TestGodot4Addon(t *testing.T) {
	t.Parallel()
	project := newGodotProject(t, testkit.Godot(t))
	relay := serve(t)
	proxyURL, certificate := startProxy(t, strings.TrimPrefix(relay[0], "SUITE_RELAY="))
	project.env = append(append(project.env, relay...), "SUITE_PROXY="+proxyURL, "SUITE_RULESD="+testkit.Binary(t), shownNames(t, "docs/godot.md"))
	writeFile(t, project.dir, "trusted.crt", certificate)
	writeFile(t, project.dir, "override.cfg", enabledPlugin+"[network]\ntls/certificate_bundle_override=\"res://trusted.crt\"\n")
	addGuideFights(t, project.dir)
	writeFile(t, project.dir, "guide_saves.gd", manual.Fill(t, "clients/godot/4/test/guide_saves.gd"))
	writeFile(t, project.dir, "guide_suite.gd", pointAt(t, testkit.Serve(t).URL, manual.Fill(t, "clients/godot/4/test/guide_suite.gd")))
	shipRulesd(t, project.dir)
	copyFolder(t, filepath.Join(project.dir, "saves"), "testdata/saves")
	copyFolder(t, filepath.Join(project.dir, "rules"), "testdata/rules")

	// These mostly wait, so they all run at once, however few the processors.
	var group sync.WaitGroup
	defer group.Wait()
	start := func(name string, test func(*testing.T)) { group.Go(func() { t.Run(name, test) }) }

	for _, suite := range []string{"client", "connection", "data", "encounter", "guide", "large", "sidecar", "turn"} {
		start(suite, func(t *testing.T) { project.runSuite(t, suite) })
	}
	start("ipv6", func(t *testing.T) {
		testkit.Long(t)
		checkIPv6(t, *project)
	})
	for _, ending := range testkit.Size([]string{"kill"}, []string{"free", "free beside another", "quit", "kill"}) {
		start("a sidecar ends on "+ending, func(t *testing.T) { checkSidecarEnds(t, project, ending) })
	}
	start("a warning in an addon is an error", func(t *testing.T) {
		testkit.Long(t)
		writeFile(t, project.dir, "addons/untyped.gd", "var count = 1\n")
		output, _ := project.command(t.Context(), "--check-only", "--script", "addons/untyped.gd").CombinedOutput()
		if !strings.Contains(string(output), "Warning treated as error") {
			t.Errorf("an untyped variable passed:\n%s", output)
		}
	})
}

func checkIPv6(t *testing.T, project godotProject) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "[::1]:0")
	if err != nil {
		t.Skipf("there is no IPv6 loopback: %v", err)
	}
	server := testkit.Serve(t, "--listen", "[::1]:0").URL
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: strings.TrimPrefix(server, "http://")})
	// Every httptest server has the same certificate, which the project already trusts.
	front := &httptest.Server{Listener: listener, Config: &http.Server{Handler: proxy, ReadHeaderTimeout: patience}}
	front.StartTLS()
	defer front.Close()
	project.env = append(slices.Clone(project.env), "SUITE_IPV6="+server, "SUITE_IPV6_TLS="+front.URL)
	project.runSuite(t, "ipv6")
}

func checkSidecarEnds(t *testing.T, project *godotProject, ending string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	game := project.command(ctx, "--no-header", "--script", "sidecar_game.gd")
	orders, inErr := game.StdinPipe()
	stdout, outErr := game.StdoutPipe()
	if err := errors.Join(inErr, outErr, game.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() {
		cancel()
		_ = game.Wait()
	}()
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	idle, err := net.Dial("tcp", strings.TrimPrefix(strings.TrimSpace(line), "sidecar at http://"))
	if err != nil {
		t.Fatalf("the sidecar was not listening after %q: %v", line, err)
	}
	defer idle.Close()
	// After a request, a server that is still up holds the connection open for minutes.
	_, _ = io.WriteString(idle, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
	if _, err := idle.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}

	if ending == "kill" {
		cancel()
	} else {
		_, _ = fmt.Fprintln(orders, ending)
	}
	_ = idle.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(idle); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the sidecar is still running")
	}
}

// Without one, each user's editor would make its own.
func TestEachGodot4ScriptHasAUID(t *testing.T) {
	t.Parallel()
	err := filepath.WalkDir("godot/4/addons", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".gd") {
			_, err = os.Stat(path + ".uid")
		}
		return err
	})
	if err != nil {
		t.Errorf("%v; open the addon in Godot's editor, which writes it", err)
	}
}

// Godot refuses a script whose inner class has the name of one of the game's classes.
func TestTheAddonSuitsEveryGodotGame(t *testing.T) {
	t.Parallel()
	for pattern, fix := range map[string]string{
		`(?m)^class [^_]\w*`: "start its name with an underscore, to leave that name to the game",
		`\bfor \w+: \w+`:     "loop over a typed container, since Godot 4.0 cannot parse a typed loop variable",
	} {
		err := filepath.WalkDir("godot/4/addons", func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".gd") {
				return err
			}
			if found := regexp.MustCompile(pattern).FindString(readText(t, path)); found != "" {
				t.Errorf("%s has %q; %s", path, found, fix)
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}

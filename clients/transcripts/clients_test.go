package transcripts_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/test/testkit"
)

// patience only ends a client that has hung. No test depends on speed.
const patience = 10 * time.Minute

// An engine says how to run one client's machines behind its driver.
type engine struct {
	name string
	// source is copied to the folder named by copyTo, beside the driver.
	source, copyTo, driver string
	// tools finds the programs, and gives the commands. The last one runs the driver.
	tools func(*testing.T) [][]string
}

var engines = []engine{
	{"web", "../web/src", "src", "driver.js", func(t *testing.T) [][]string {
		return [][]string{{testkit.Tool(t, "node"), "driver.js"}}
	}},
	{"godot", "../godot/4/addons", "addons", "driver.gd", func(t *testing.T) [][]string {
		return [][]string{{testkit.Godot(t), "--headless", "--no-header", "--script", "driver.gd"}}
	}},
	{"unity", "../unity/com.rulesd.client/Runtime/Core", "core", "Driver.cs", func(t *testing.T) [][]string {
		return [][]string{{testkit.Tool(t, "mcs"), "-warnaserror", "-out:driver.exe", "-recurse:*.cs"}, {testkit.Tool(t, "mono"), "driver.exe"}}
	}},
}

// A client is a running driver. It takes a line of JSON with a list of orders, and gives one with their results.
type client struct {
	name    string
	orders  io.Writer
	results *bufio.Reader
	logPath string
	// servesItself is set for one that plays alone, and makes every call through the C library.
	servesItself bool
}

// startClients starts each client whose tools are installed.
func startClients(t *testing.T) (clients []*client) {
	t.Helper()
	for _, e := range engines {
		var commands [][]string
		t.Run("tools for "+e.name, func(t *testing.T) { commands = e.tools(t) })
		if commands != nil {
			clients = append(clients, e.start(t, e.copy(t), commands))
		}
	}
	if clients == nil {
		t.SkipNow()
	}
	return clients
}

func (e engine) copy(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	err := errors.Join(
		os.CopyFS(filepath.Join(dir, e.copyTo), os.DirFS(e.source)),
		os.WriteFile(filepath.Join(dir, e.driver), readFile(t, "drivers/"+e.driver), 0o644),
		os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"type": "module"}`), 0o644),
		os.WriteFile(filepath.Join(dir, "project.godot"), readFile(t, "../godot/4/test/project.godot"), 0o644),
	)
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func (e engine) start(t *testing.T, dir string, commands [][]string) *client {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	if e.name == "godot" {
		testkit.ImportGodotProject(t, commands[0][0], dir)
	}
	var cmd *exec.Cmd
	for i, words := range commands {
		cmd = exec.CommandContext(ctx, words[0], words[1:]...)
		// Godot keeps settings and logs under the home folder.
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir, "XDG_CACHE_HOME="+dir)
		if i == len(commands)-1 {
			break
		}
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, output)
		}
	}
	log, logErr := os.Create(filepath.Join(dir, "complaints"))
	cmd.Stderr = log
	orders, inErr := cmd.StdinPipe()
	results, outErr := cmd.StdoutPipe()
	if err := errors.Join(logErr, inErr, outErr, cmd.Start(), log.Close()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	return &client{name: e.name, orders: orders, results: bufio.NewReader(results), logPath: log.Name()}
}

// withLibrary gives the same running driver, with the C library beside it.
func (c client) withLibrary(t *testing.T) *client {
	t.Helper()
	library := testkit.Library(t)
	if err := os.Symlink(library, filepath.Join(filepath.Dir(c.logPath), filepath.Base(library))); err != nil {
		t.Fatal(err)
	}
	c.servesItself = true
	return &c
}

// complaints takes what the client has written to standard error. Godot carries on after a script's error.
func (c *client) complaints() error {
	text, err := os.ReadFile(c.logPath)
	if len(text) == 0 {
		return err
	}
	return errors.Join(fmt.Errorf("%s says: %s", c.name, strings.Trim(string(text), "\x00")), os.Truncate(c.logPath, 0))
}

// An order has "do", and mostly "on", the name of a machine. A value in it may be a [perClient].
type order = map[string]any

// perClient is a result as each client gave it. In an order, each gets its neighbour's, so that every save crosses engines.
type perClient []any

func forClient(value any, i int) any {
	switch value := value.(type) {
	case perClient:
		return value[(i+1)%len(value)]
	case []any:
		return mapList(value, func(item any) any { return forClient(item, i) })
	}
	return value
}

// ask gives every client the same orders. Its error says where they disagree.
func ask(clients []*client, orders []order) ([]perClient, error) {
	for i, c := range clients {
		own := make([]order, len(orders))
		for j, each := range orders {
			own[j] = order{}
			for key, value := range each {
				own[j][key] = forClient(value, i)
			}
		}
		_ = json.NewEncoder(c.orders).Encode(own) // a client that has died shows as it is read
	}
	results := make([]perClient, len(orders))
	var failures []error
	for _, c := range clients {
		line, readErr := c.results.ReadBytes('\n')
		var own []any
		if err := errors.Join(readErr, json.Unmarshal(line, &own)); err != nil || len(own) != len(orders) {
			failures = append(failures, fmt.Errorf("%s answered %.300q: %w", c.name, line, err))
			continue
		}
		for j, result := range own {
			results[j] = append(results[j], result)
		}
	}
	for j := 0; j < len(results) && failures == nil; j++ {
		for i, result := range slices.All(results[j][1:]) {
			if diff := difference(results[j][0], result); diff != "" {
				failures = append(failures, fmt.Errorf("%v differs (-%s +%s):\n%s", orders[j]["do"], clients[0].name, clients[i+1].name, diff))
			}
		}
	}
	return results, errors.Join(failures...)
}

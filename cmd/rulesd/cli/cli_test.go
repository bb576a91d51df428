package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"rulesd": func() {
		os.Exit(Run(context.Background(), "", os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}})
}

// TestScripts runs testdata/script. $ROOT is the repository, and beside testscript's own commands there are:
//
//	status N ARGS...     run rulesd, and expect exit code N
//	serve ARGS...        start a server on a free port, and set $URL
//	post PATH FILE       send a file to $URL, and print the reply
//
// The condition [long] holds in the long form of the tests.
func TestScripts(t *testing.T) {
	root := testkit.Root(t)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "long" {
				return false, errors.New("the only condition of our own is long")
			}
			return testkit.Size(false, true), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": scriptStatus, "serve": scriptServe, "post": scriptPost},
	})
}

func scriptStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("rulesd", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}

// scriptServe runs in this process, so the paths in its arguments must start with $WORK.
func scriptServe(ts *testscript.TestScript, _ bool, args []string) {
	url, stop := startServer(append([]string{"--db", ts.MkAbs(defaultDB)}, args...)...)
	ts.Defer(stop)
	if url == "" {
		ts.Fatalf("the server did not start")
	}
	ts.Setenv("URL", url)
}

// startServer returns no URL if the server did not start.
func startServer(args ...string) (url string, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	lines, stdout := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer stdout.Close()
		Run(ctx, "", append([]string{"serve", "--listen", "127.0.0.1:0", "--log-level", "error"}, args...), nil, stdout, os.Stderr)
	}()
	line, _ := bufio.NewReader(lines).ReadString('\n')
	return strings.TrimSpace(strings.TrimPrefix(line, "listening on ")), func() {
		cancel()
		<-done
	}
}

func scriptPost(ts *testscript.TestScript, _ bool, args []string) {
	response, err := http.Post(ts.Getenv("URL")+args[0], "", strings.NewReader(ts.ReadFile(args[1])))
	ts.Check(err)
	defer response.Body.Close()
	_, err = io.Copy(ts.Stdout(), response.Body)
	ts.Check(err)
}

// Only Windows can show the rest: with this text set, cobra prints it and exits when Explorer is the parent.
func TestADoubleClickIsNotRefused(t *testing.T) {
	cobra.MousetrapHelpText = "cobra's default"
	Run(t.Context(), "", []string{"--version"}, nil, io.Discard, io.Discard)
	if cobra.MousetrapHelpText != "" {
		t.Error("cobra's guard against a start from Explorer is on")
	}
}

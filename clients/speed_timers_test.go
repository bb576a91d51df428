package clients_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/internal/rimworld"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/test/testkit"
)

// timer does a work so many times, and gives the time of one.
type timer func(t testing.TB, w *work, times int) time.Duration

// way is one interface of rulesd.
type way struct {
	name   string
	offers func(*work) bool
	time   timer
}

// startInterfaces gives each interface the same rules.
func startInterfaces(t testing.TB) (inGo timer, others []way, works []*work) {
	t.Helper()
	rules, db := t.TempDir(), filepath.Join(t.TempDir(), "rulesd.db")
	sets := registry.InMemory()
	var files []string
	for i, document := range speedRules() {
		if _, err := sets.Publish(t.Context(), []byte(document), registry.PublishOptions{}); err != nil {
			t.Fatal(err)
		}
		files = append(files, filepath.Join(rules, fmt.Sprint(i, ".json")))
		putFile(t, files[i], document)
	}
	services := &operations.Services{
		Referee: referee.New(sets, new(ledger.Memory)), Registry: sets, Lab: lab.New(sets, nil, lab.Options{Limits: lab.LocalLimits}),
	}
	inGame := func(w *work) bool { return w.op == author.PublishRules || slices.Contains(operations.Play(), w.op) }
	return goTimer(services), []way{
		{"HTTP", func(w *work) bool { return w.op != nil }, httpTimer(testkit.Serve(t, "--db", db, "--rules", rules).URL)},
		{"Command", func(*work) bool { return true }, commandTimer(db)},
		{"Library", inGame, cTimer(t, files)},
		{"WebAssembly", inGame, webTimer(t, files)},
		{"Godot", inGame, godotTimer(t, rules)},
		{"C#", inGame, monoTimer(t, rules)},
	}, speedWorks(t, services)
}

func timeEach(t testing.TB, times int, do func() error) time.Duration {
	began := time.Now()
	for range times {
		if err := do(); err != nil {
			t.Fatal(err)
		}
	}
	return time.Since(began) / time.Duration(times)
}

// goTimer calls with a request that is already a Go value, and writes no reply.
func goTimer(services *operations.Services) timer {
	return func(t testing.TB, w *work, times int) time.Duration {
		if w.op == nil {
			return timeEach(t, times, func() error {
				_, err := rimworld.Import(rimworld.Options{Mods: []string{w.path}, Version: rimworld.Version{Major: 1, Minor: 6}, Name: "mod"})
				return err
			})
		}
		request, own := bind(t, w.op, w.body), *services
		return timeEach(t, times, func() error {
			if w.op == author.PublishRules {
				own.Registry = registry.InMemory()
			}
			_, err := w.op.Run(t.Context(), &own, request)
			return err
		})
	}
}

func bind(t testing.TB, op operations.Any, body string) (request any) {
	t.Helper()
	request = op.NewRequest()
	if err := op.BindBody(request, []byte(body), nil); err != nil {
		t.Fatal(err)
	}
	return request
}

// httpTimer is one caller on a connection that stays open.
func httpTimer(url string) timer {
	return func(t testing.TB, w *work, times int) time.Duration {
		return timeEach(t, times, func() error {
			reply, err := http.Post(url+w.op.Info().Path, "application/json", strings.NewReader(w.nextBody()))
			if err != nil {
				return err
			}
			defer reply.Body.Close()
			if _, err := io.Copy(io.Discard, reply.Body); err != nil || reply.StatusCode > http.StatusCreated {
				return errors.Join(err, errors.New(reply.Status))
			}
			return nil
		})
	}
}

// commandTimer starts a process each time, which prints its usual text.
func commandTimer(db string) timer {
	return func(t testing.TB, w *work, times int) time.Duration {
		args := append(strings.Fields(w.command), "-", "--db", db)
		if w.op == nil {
			args = append(strings.Fields(w.command), w.path)
		}
		model := testkit.Command(t, args...)
		return timeEach(t, times, func() error {
			cmd := exec.CommandContext(t.Context(), model.Path, args...)
			cmd.Dir, cmd.Env, cmd.Stdin = model.Dir, model.Env, strings.NewReader(w.nextBody())
			if output, err := cmd.CombinedOutput(); err != nil {
				return fmt.Errorf("%w: %s", err, output)
			}
			return nil
		})
	}
}

func cTimer(t testing.TB, rules []string) timer {
	cc, dir := testkit.Compiler(t), t.TempDir()
	program := filepath.Join(dir, "timer")
	run(t, ".", nil, cc[0], append(cc[1:], "-O2", "-Wall", "-Wextra", "-Werror", "-I../cmd/librulesd", "-o", program, "testdata/timers/timer.c", testkit.Library(t))...)
	return startTimer(t, dir, nil, program, rules...)
}

func webTimer(t testing.TB, rules []string) timer {
	node, game := testkit.Tool(t, "node"), webSuite(t)
	writeFile(t, game, "timer.js", readText(t, "testdata/timers/timer.js"))
	return startTimer(t, game, nil, node, append([]string{"timer.js"}, rules...)...)
}

func godotTimer(t testing.TB, rules string) timer {
	project := newGodotProject(t, testkit.Godot(t))
	writeFiles(t, project.dir, map[string]string{"override.cfg": enabledPlugin, "timer.gd": readText(t, "testdata/timers/timer.gd")})
	addGodotLibrary(t, project.dir)
	return startTimer(t, project.dir, project.env, project.godot, "--headless", "--no-header", "--script", "timer.gd", "--", rules)
}

func monoTimer(t testing.TB, rules string) timer {
	dir, library := t.TempDir(), testkit.Library(t)
	run(t, ".", nil, testkit.Tool(t, "mcs"), "-warnaserror", "-optimize", "-out:"+filepath.Join(dir, "timer.exe"), "testdata/timers/Timer.cs", "-recurse:"+unitySource+"/Runtime/Core/*.cs")
	writeFile(t, dir, filepath.Base(library), readText(t, library))
	return startTimer(t, dir, nil, testkit.Tool(t, "mono"), "timer.exe", rules)
}

// startTimer starts a program that reads lines of "ROUTE TIMES FILE". It makes that call so many times, with the file
// as its request, and prints the nanoseconds that they took. For /v1/rules it opens a referee with the file as its rules.
func startTimer(t testing.TB, dir string, env []string, program string, args ...string) timer {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &complaints
	orders, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // The context has killed it by then.
	answers := bufio.NewReader(stdout)
	return func(t testing.TB, w *work, times int) time.Duration {
		// Godot does not exit after a script's error.
		hung := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
		defer hung.Stop()
		_, _ = fmt.Fprintln(orders, w.op.Info().Path, times, w.path) // If it has died, reading says so.
		var taken time.Duration
		if _, err := fmt.Fscanln(answers, &taken); err != nil {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
			t.Fatalf("%s, on %s: %v\n%s", program, w.name, err, &complaints)
		}
		return taken / time.Duration(times)
	}
}

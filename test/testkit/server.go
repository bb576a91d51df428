package testkit

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience bounds a start or a stop, even on a machine that is overloaded.
const patience = time.Minute

// Server is a running rulesd.
type Server struct {
	// URL is http://127.0.0.1:PORT, once the server is ready.
	URL     string
	Process *os.Process
	// Stdin stops the server when it is closed, so no server outlives its test.
	Stdin io.Closer

	logPath   string
	firstLine chan string
	exited    chan struct{}
	// Both are set before exited is closed.
	exitCode    int
	laterOutput []byte
}

// Serve starts the real binary on a free loopback port and a new database,
// unless flags name another, and stops it when the test ends.
func Serve(t testing.TB, flags ...string) *Server {
	t.Helper()
	return Launch(t, ServeCommand(t, flags...)).Ready(t)
}

// ServeCommand is the command that [Serve] runs.
func ServeCommand(t testing.TB, flags ...string) *exec.Cmd {
	t.Helper()
	return Command(t, append([]string{"serve", "--listen", "127.0.0.1:0", "--exit-on-stdin-close"}, flags...)...)
}

// Launch starts a [ServeCommand], and does not wait for it.
func Launch(t testing.TB, cmd *exec.Cmd) *Server {
	t.Helper()
	s := &Server{logPath: filepath.Join(t.TempDir(), "log"), firstLine: make(chan string, 1), exited: make(chan struct{})}
	log := must(os.Create(s.logPath))
	defer log.Close()
	if cmd.Stderr == nil {
		cmd.Stderr = log
	}
	s.Stdin = must(cmd.StdinPipe())
	stdout := bufio.NewReader(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	s.Process = cmd.Process

	go func() {
		defer close(s.exited)
		line, _ := stdout.ReadString('\n') // a server that fails to start prints none
		s.firstLine <- line
		s.laterOutput, _ = io.ReadAll(stdout)
		_ = cmd.Wait()
		s.exitCode = cmd.ProcessState.ExitCode()
	}()
	t.Cleanup(func() {
		_ = s.Stdin.Close()
		s.Wait(t)
		if len(s.laterOutput) > 0 {
			t.Errorf("rulesd printed more than its one line: %q", s.laterOutput)
		}
	})
	return s
}

// Ready waits until the server says where it listens.
func (s *Server) Ready(t testing.TB) *Server {
	t.Helper()
	var line string
	select {
	case line = <-s.firstLine:
	case <-time.After(patience):
	}
	url, ready := strings.CutPrefix(strings.TrimSpace(line), "listening on ")
	if !ready {
		t.Fatalf("rulesd did not start: %s", s.Log())
	}
	s.URL = url
	return s
}

// Wait returns the server's exit code, or -1 if a signal ended it.
func (s *Server) Wait(t testing.TB) int {
	t.Helper()
	select {
	case <-s.exited:
	case <-time.After(patience):
		t.Errorf("rulesd did not stop within %v", patience)
		s.Kill()
	}
	return s.exitCode
}

// Kill is kill -9.
func (s *Server) Kill() {
	_ = s.Process.Kill() // it fails only if the process has gone
	<-s.exited
}

// Log returns what the server has written to standard error so far.
func (s *Server) Log() string { return string(must(os.ReadFile(s.logPath))) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

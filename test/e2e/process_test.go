package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rulesd/rulesd/test/testkit"
)

// dial opens a connection, and sends the first part of a request.
func dial(t *testing.T, s *testkit.Server, text string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", addressOf(s))
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	check(t, conn.SetDeadline(time.Now().Add(2*patience)))
	_, err = io.WriteString(conn, text)
	check(t, err)
	return conn
}

func addressOf(s *testkit.Server) string { return strings.TrimPrefix(s.URL, "http://") }

func (c call) head() string {
	return fmt.Sprintf("%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", c.method, c.path, len(c.body))
}

func TestStopLetsARequestFinish(t *testing.T) {
	t.Parallel()
	for name, ask := range map[string]func(*testkit.Server) error{
		"SIGTERM":               func(s *testkit.Server) error { return s.Process.Signal(syscall.SIGTERM) },
		"SIGINT":                func(s *testkit.Server) error { return s.Process.Signal(syscall.SIGINT) },
		"standard input closes": func(s *testkit.Server) error { return s.Stdin.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			if runtime.GOOS == "windows" && strings.HasPrefix(name, "SIG") {
				t.Skip("Windows cannot send this signal")
			}
			db, spare := newFile(t), ending("last", 0)
			s := testkit.Serve(t, "--db", db)
			conn := dial(t, s, spare.head())
			awaitMetric(t, s, "rulesd_requests_waiting 1")
			check(t, ask(s))
			await(t, "the server to begin stopping", func() bool { return strings.Contains(s.Log(), "stopping") })

			_, err := io.WriteString(conn, spare.body)
			check(t, err)
			response, err := http.ReadResponse(bufio.NewReader(conn), nil)
			check(t, err)
			defer response.Body.Close()
			same(t, "the status", response.StatusCode, http.StatusOK)
			same(t, "the exit code", s.Wait(t), 0)
			same(t, "whether the log has the last request", strings.Contains(s.Log(), spare.path), true)
			ending("last", 1).succeeds(t, testkit.Serve(t, "--db", db), spared)
		})
	}
}

// Each of these takes a server's whole timeout, so they begin before the test waits for its turn.
func TestSlowCallersAreCutOff(t *testing.T) {
	testkit.Long(t)
	slow := strike("slow", "mineuchi")
	s, stopping := testkit.Serve(t), testkit.Serve(t)
	var waits errgroup.Group
	wantCut := func(conn net.Conn, since time.Time, timeout time.Duration, phrase string) {
		waits.Go(func() error {
			heard, err := io.ReadAll(conn)
			if took := time.Since(since); err != nil || took < timeout || !strings.Contains(string(heard), phrase) {
				return fmt.Errorf("after %v: %q, %w; want the end, after %v, with %q", took, heard, err, timeout, phrase)
			}
			return nil
		})
	}

	began := time.Now()
	wantCut(dial(t, s, "GET /healthz HTTP/1.1\r\n"), began, 10*time.Second, "")
	wantCut(dial(t, s, slow.head()+slow.body[:10]), began, 20*time.Second, "took too long")
	wantCut(dial(t, stopping, slow.head()), began, 8*time.Second, "")
	awaitMetric(t, stopping, "rulesd_requests_waiting 1")
	check(t, stopping.Stdin.Close())
	playGoesOn(t, s)

	t.Parallel()
	check(t, waits.Wait())
	same(t, "the records", holdings(t, s), map[string]string{})
	same(t, "the exit code of a server that was kept waiting", stopping.Wait(t), 0)
	same(t, "whether it said so", strings.Contains(stopping.Log(), "did not finish in time"), true)
}

func TestSecondSignalEndsAtOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send this signal")
	}
	t.Parallel()
	s := testkit.Serve(t)
	dial(t, s, ending("last", 0).head())
	awaitMetric(t, s, "rulesd_requests_waiting 1")
	await(t, "the server to die", func() bool { return s.Process.Signal(syscall.SIGTERM) != nil })
	same(t, "the exit code", s.Wait(t), -1)
}

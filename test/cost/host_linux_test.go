package cost

import (
	"database/sql"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rulesd/rulesd/test/ledgertest"
	"github.com/rulesd/rulesd/test/testkit"
)

// host is the real binary with its default settings, and those who call it.
type host struct {
	testing.TB
	server *testkit.Server
	db     string
	client *http.Client

	mu    sync.Mutex
	waits map[string][]time.Duration
}

// newHost serves a copy of a database, or a new one.
func newHost(t testing.TB, original string) *host {
	h := &host{TB: t, db: filepath.Join(t.TempDir(), "rulesd.db"), client: &http.Client{Transport: new(http.Transport)}, waits: map[string][]time.Duration{}}
	if original != "" {
		content, err := os.ReadFile(original)
		h.check(err)
		h.check(os.WriteFile(h.db, content, 0o600))
	}
	h.server = testkit.Serve(t, "--db", h.db)
	t.Cleanup(h.client.CloseIdleConnections)
	h.want(http.StatusCreated, "", "/v1/rules", abbess)
	h.want(http.StatusCreated, "", "/v1/rules", `{"name": "pack", "pacifist": {"foes": [`+times(16, `{"name": "f#", "pacifist": {`+anyBoss+
		`"condition": {"restraint": {"seconds": 2}}, "choice": {"window": 1}, "restart_after": 1, "pattern": {"every": 3, "attacks": [`+
		`{"name": "a", "at": 0, "until": 0.5}, {"name": "b", "at": 1, "until": 1.5}, {"name": "c", "at": 2, "until": 2.5}]}}}`)+`]}}`)
	return h
}

func (h *host) check(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// call is a GET if it has no body.
func (h *host) call(client *http.Client, path, body string) (status int, reply string) {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, _ := http.NewRequestWithContext(h.Context(), method, h.server.URL+path, strings.NewReader(body))
	if strings.HasPrefix(body, "\x1f\x8b") {
		request.Header.Set("Content-Encoding", "gzip")
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	var text strings.Builder
	text.Grow(int(max(0, response.ContentLength)))
	if _, err := io.Copy(&text, response.Body); err != nil {
		return 0, err.Error()
	}
	return response.StatusCode, text.String()
}

func (h *host) want(status int, phrase, path, body string) (reply string) {
	h.Helper()
	got, reply := h.call(h.client, path, body)
	if got != status || !strings.Contains(reply, phrase) {
		h.Errorf("%s got %d %.300s; want %d and %q", path, got, reply, status, phrase)
	}
	return reply
}

// wantOrBusy is for a call that may wait out its lane's queue on a machine that is overloaded.
func (h *host) wantOrBusy(phrase, path, body string) {
	if status, reply := h.call(h.client, path, body); status != http.StatusServiceUnavailable && !strings.Contains(reply, phrase) {
		h.Errorf("%s got %d %.300s; want %q", path, status, reply, phrase)
	}
}

func (h *host) atOnce(callers int, call func(i int)) { ledgertest.Together(callers, call) }

func (h *host) dial(text string) net.Conn {
	conn, err := net.Dial("tcp", strings.TrimPrefix(h.server.URL, "http://"))
	h.check(err)
	h.Cleanup(func() { _ = conn.Close() })
	h.check(conn.SetDeadline(time.Now().Add(2 * time.Minute)))
	_, _ = io.WriteString(conn, text) // The server may have refused it already.
	return conn
}

// hold opens connections that each send text and then stall. A new caller must still be answered.
func (h *host) hold(connections int, text string) {
	for range connections {
		h.dial(text)
	}
	h.client.CloseIdleConnections()
	h.want(http.StatusOK, "outcome", "/v1/mercy/strike", bystandersStrike)
}

// awaitReply reads only its first byte.
func (h *host) awaitReply(conn net.Conn) { _, _ = conn.Read(make([]byte, 1)) }

func (h *host) timed(name string, work func()) {
	began := time.Now()
	work()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waits[name] = append(h.waits[name], time.Since(began))
}

// beside has a bystander strike, on a connection of its own, for as long as a crowd is at work.
func (h *host) beside(crowd func(*host)) {
	done := make(chan struct{})
	var bystander sync.WaitGroup
	bystander.Go(func() {
		client := &http.Client{Transport: new(http.Transport)}
		defer client.CloseIdleConnections()
		for {
			h.timed("strike", func() {
				if status, reply := h.call(client, "/v1/mercy/strike", bystandersStrike); status != http.StatusOK {
					h.Errorf("a bystander got %d %s", status, reply)
				}
			})
			select {
			case <-done:
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	})
	defer bystander.Wait()
	defer close(done)
	crowd(h)
}

func (h *host) peakMemory() (bytes int) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", h.server.Process.Pid))
	h.check(err)
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(line, &bytes)
	h.check(err)
	return bytes << 10
}

// storedBytes is what the records' bodies take in the database.
func (h *host) storedBytes() (bytes int) {
	db, err := sql.Open("sqlite", h.db)
	h.check(err)
	defer db.Close()
	h.check(db.QueryRowContext(h.Context(), `SELECT sum(length(request) + length(reply)) FROM records`).Scan(&bytes))
	return bytes
}

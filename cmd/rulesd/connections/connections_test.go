package connections

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

type caller struct {
	net.Conn
	replies *bufio.Reader
	// idle is told each time that the server has finished with a request, which is just after its caller has the reply.
	idle <-chan struct{}
}

// serve returns a way to connect to a server that reads each body whole.
func serve(t *testing.T, most int) (dial func() caller) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) }))
	server.Listener = Limit(server.Config, server.Listener, most)
	idle, track := make(chan struct{}, 100), server.Config.ConnState
	server.Config.ConnState = func(c net.Conn, state http.ConnState) {
		track(c, state)
		if state == http.StateIdle {
			select {
			case idle <- struct{}{}:
			default:
			}
		}
	}
	server.Start()
	t.Cleanup(server.Close)
	return func() caller {
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		_ = conn.SetDeadline(time.Now().Add(time.Minute))
		return caller{conn, bufio.NewReader(conn), idle}
	}
}

// ask returns the status, or 0 if the connection is closed.
func (c caller) ask(headers, body string) int {
	fmt.Fprintf(c, "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n%s\r\n%s", len(body), headers, body)
	return c.status()
}

func (c caller) status() int {
	reply, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		return 0
	}
	defer reply.Body.Close()
	return reply.StatusCode
}

func want(t *testing.T, what string, got, want int) {
	t.Helper()
	if got != want {
		t.Errorf("%s got %d, want %d", what, got, want)
	}
}

func TestAFloodDisplacesOnlyItsLike(t *testing.T) {
	for name, stall := range map[string]func(caller){
		"silent": func(caller) {},
		"with no body": func(c caller) {
			fmt.Fprint(c, "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\nExpect: 100-continue\r\n\r\n")
			c.status()
		},
	} {
		dial := serve(t, 10)
		game := dial()
		want(t, "a game", game.ask("", ""), http.StatusOK)
		<-game.idle
		first := dial()
		stall(first)
		for range 30 {
			stall(dial())
		}
		want(t, "a newcomer", dial().ask("", ""), http.StatusOK)
		want(t, "the game, after a flood "+name, game.ask("", ""), http.StatusOK)
		if _, err := first.replies.ReadByte(); err != io.EOF {
			t.Errorf("the first of a flood %s was not closed: %v", name, err)
		}
	}
}

func TestAClosedConnectionGivesUpItsPlace(t *testing.T) {
	dial := serve(t, 20)
	waiting := dial()
	for range 50 {
		c := dial()
		want(t, "a caller", c.ask("Connection: close\r\n", ""), http.StatusOK)
		c.status()
	}
	want(t, "one who was silent meanwhile", waiting.ask("", ""), http.StatusOK)
}

func TestHeadersAreBoundedAndBodiesAreNot(t *testing.T) {
	dial := serve(t, 10)
	lines := func(count, bytes int) string { return strings.Repeat("A: "+strings.Repeat("a", bytes)+"\r\n", count) }
	kept := dial()
	for range 3 {
		want(t, "headers just within both limits", kept.ask(lines(97, 160), strings.Repeat("\n", 100_000)), http.StatusOK)
	}
	want(t, "too many bytes", dial().ask(lines(1, 21_000), ""), http.StatusRequestHeaderFieldsTooLarge)
	want(t, "too many lines", dial().ask(lines(1000, 0), ""), http.StatusRequestHeaderFieldsTooLarge)
}

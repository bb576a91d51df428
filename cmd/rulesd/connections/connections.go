// Package connections bounds a server's connections, and what each can make it hold before any handler is asked.
package connections

import (
	"bytes"
	"container/list"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
)

const (
	// maxHeaderBytes leaves room for a token that lists many playthroughs.
	maxHeaderBytes = 16 << 10
	// maxHeaderLines is needed too, since a short line takes twenty times its size in memory.
	maxHeaderLines = 100
	// keptFiles is more than the database, the log and the runtime ever have open.
	keptFiles = 64

	tooManyHeaders = "HTTP/1.1 431 Request Header Fields Too Large\r\nConnection: close\r\n\r\n431 Request Header Fields Too Large"
)

// Most returns wanted, or fewer if the process could not open that many connections and still open its database.
func Most(wanted int) int {
	files := fileLimit()
	return min(wanted, max(files-keptFiles, files/4, 1))
}

// Limit sets a server up to keep to most connections, and returns the listener that it must then serve.
//
// A new connection is never refused or kept waiting, or callers who never finish could keep everyone out.
// It takes the place of the oldest of whichever kind is most numerous: those that have yet to send a request,
// those with a request under way, and those between requests. So a flood of one kind displaces only its like.
func Limit(server *http.Server, inner net.Listener, most int) net.Listener {
	l := &listener{Listener: inner, most: most}
	server.MaxHeaderBytes = maxHeaderBytes
	server.ConnState = func(c net.Conn, state http.ConnState) { l.move(c.(*conn), state) }
	return l
}

type listener struct {
	net.Listener
	most int

	mu sync.Mutex
	// byState has the connections that are new, active and idle, each in the order in which they became so.
	byState [http.StateIdle + 1]list.List
}

func (l *listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	if displaced := l.makeRoom(); displaced != nil {
		_ = displaced.Close() // It may be closing already.
	}
	c := &conn{Conn: accepted}
	l.mu.Lock()
	defer l.mu.Unlock()
	c.list = &l.byState[http.StateNew]
	c.place = c.list.PushBack(c)
	return c, nil
}

// makeRoom returns the connection to close, or nil.
func (l *listener) makeRoom() *conn {
	l.mu.Lock()
	defer l.mu.Unlock()
	fullest, count := &l.byState[0], 0
	for i := range l.byState {
		count += l.byState[i].Len()
		if l.byState[i].Len() > fullest.Len() {
			fullest = &l.byState[i]
		}
	}
	if count < l.most {
		return nil
	}
	oldest := fullest.Remove(fullest.Front()).(*conn)
	oldest.list = nil
	return oldest
}

func (l *listener) move(c *conn, state http.ConnState) {
	c.headerLines.Store(0)
	c.isActive.Store(state == http.StateActive)
	l.mu.Lock()
	defer l.mu.Unlock()
	if c.list == nil {
		return
	}
	c.list.Remove(c.place)
	c.list = nil
	if state <= http.StateIdle {
		c.list = &l.byState[state]
		c.place = c.list.PushBack(c)
	}
}

type conn struct {
	net.Conn
	// list is nil once the connection is closed or displaced. The listener's lock guards it and place.
	list  *list.List
	place *list.Element
	// A connection is active from the end of a request's headers to the end of its reply.
	isActive    atomic.Bool
	headerLines atomic.Int64
}

// Read need not parse: when a server that is not yet active asks for more, all that it was given was headers.
func (c *conn) Read(buffer []byte) (int, error) {
	if c.isActive.Load() {
		return c.Conn.Read(buffer)
	}
	if c.headerLines.Load() > maxHeaderLines {
		_, _ = io.WriteString(c.Conn, tooManyHeaders) // It fails only if the caller has gone.
		_ = c.Close()                                 // The server would add a reply of its own.
	}
	n, err := c.Conn.Read(buffer)
	c.headerLines.Add(int64(bytes.Count(buffer[:n], []byte("\n"))))
	return n, err
}

// CloseWrite lets the server end a reply cleanly while a refused body is still arriving.
func (c *conn) CloseWrite() error {
	if half, ok := c.Conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return nil
}

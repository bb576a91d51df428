package clients_test

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// relay stands between a client and a real rulesd, and plays a bad network.
//
// A suite gives its client the URL /NAME/FAULTS, where FAULTS lists what befalls
// each request in turn, such as "drop,busy". Later requests pass. GET /NAME/seen
// gives the requests made under that name.
//
// In place of a list, "open" passes every request and keeps its connection, and "lag" also
// adds 150 ms to each.
type relay struct {
	server http.Handler
	began  time.Time

	mu   sync.Mutex
	seen map[string][]seenCall
}

const oneWayLag = 75 * time.Millisecond

type seenCall struct {
	Body    string  `json:"body"`
	Seconds float64 `json:"seconds"`
	// Peer tells connections apart.
	Peer string `json:"peer"`
}

func startRelay(t testing.TB, serverURL string) string {
	t.Helper()
	target, err := url.Parse(serverURL)
	if err != nil {
		t.Fatal(err)
	}
	rl := &relay{server: httputil.NewSingleHostReverseProxy(target), began: time.Now(), seen: map[string][]seenCall{}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{name}/seen", rl.report)
	mux.HandleFunc("/{name}/{faults}/v1/", rl.carry)
	front := httptest.NewServer(mux)
	t.Cleanup(front.Close)
	return front.URL
}

func (rl *relay) report(w http.ResponseWriter, r *http.Request) {
	rl.mu.Lock()
	defer rl.mu.Unlock()
	w.Header().Set("Access-Control-Allow-Origin", "*")
	_ = json.NewEncoder(w).Encode(append([]seenCall{}, rl.seen[r.PathValue("name")]...))
}

func isSteady(faults string) bool { return faults == "open" || faults == "lag" }

// note records a request, and gives the fault that is its turn.
func (rl *relay) note(r *http.Request) string {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(strings.NewReader(string(body)))
	rl.mu.Lock()
	defer rl.mu.Unlock()
	name, faults := r.PathValue("name"), strings.Split(r.PathValue("faults"), ",")
	turn := len(rl.seen[name])
	rl.seen[name] = append(rl.seen[name], seenCall{string(body), time.Since(rl.began).Seconds(), r.RemoteAddr})
	switch {
	case isSteady(faults[0]):
		return faults[0]
	case turn < len(faults):
		return faults[turn]
	}
	return "pass"
}

func (rl *relay) carry(w http.ResponseWriter, r *http.Request) {
	server := http.StripPrefix("/"+r.PathValue("name")+"/"+r.PathValue("faults"), rl.server)
	// HTTP stacks resend by themselves when a reused connection breaks, which would hide the client's own retries.
	if !isSteady(r.PathValue("faults")) {
		w.Header().Set("Connection", "close")
	}
	if r.Method == http.MethodOptions {
		server.ServeHTTP(w, r)
		return
	}
	switch fault := rl.note(r); fault {
	case "pass", "open":
		server.ServeHTTP(w, r)
	case "lag":
		time.Sleep(oneWayLag)
		reply := httptest.NewRecorder()
		server.ServeHTTP(reply, r)
		time.Sleep(oneWayLag)
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = w.Write(reply.Body.Bytes())
	case "drop", "cut": // the server acts, and none or half of its reply arrives
		reply := httptest.NewRecorder()
		server.ServeHTTP(reply, r)
		if fault == "cut" {
			maps.Copy(w.Header(), reply.Header())
			w.Header().Set("Content-Length", strconv.Itoa(reply.Body.Len()))
			_, _ = w.Write(reply.Body.Bytes()[:reply.Body.Len()/2])
			_ = http.NewResponseController(w).Flush()
		}
		panic(http.ErrAbortHandler)
	case "hang":
		<-r.Context().Done()
	case "busy":
		answer(w, http.StatusServiceUnavailable, "1", `{"code": "busy", "detail": "try again"}`)
	case "swamped":
		answer(w, http.StatusTooManyRequests, "600", `{"code": "rate_limited", "detail": "try much later"}`)
	case "portal":
		answer(w, http.StatusOK, "", "<html>Sign in to this network</html>")
	case "blocked":
		answer(w, http.StatusForbidden, "", "<html>This network does not allow games</html>")
	case "broken":
		answer(w, http.StatusInternalServerError, "", `{"code": "internal", "detail": "see the log"}`)
	case "stranger":
		answer(w, http.StatusOK, "", `{"ok": true, "name": "another service"}`)
	default:
		answer(w, http.StatusTeapot, "", "the relay has no such fault")
	}
}

func answer(w http.ResponseWriter, status int, retryAfter, body string) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Access-Control-Expose-Headers", "Retry-After")
	if retryAfter != "" {
		w.Header().Set("Retry-After", retryAfter)
	}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
}

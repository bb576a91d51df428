package clients_test

import (
	"compress/gzip"
	"encoding/pem"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

// startProxy puts a host's usual front before a server: it ends TLS, and gzips for a client that
// accepts that. GET /counts says how many connections it has had, and how many replies it has zipped.
func startProxy(t *testing.T, serverURL string) (proxyURL, certificate string) {
	t.Helper()
	target, err := url.Parse(serverURL)
	if err != nil {
		t.Fatal(err)
	}
	server := httputil.NewSingleHostReverseProxy(target)
	var connections, zipped atomic.Int64
	mux := http.NewServeMux()
	mux.HandleFunc("GET /counts", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `{"connections": %d, "zipped": %d}`, connections.Load(), zipped.Load())
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			server.ServeHTTP(w, r)
			return
		}
		zipped.Add(1)
		r.Header.Del("Accept-Encoding")
		reply := httptest.NewRecorder()
		server.ServeHTTP(reply, r)
		maps.Copy(w.Header(), reply.Header())
		w.Header().Del("Content-Length")
		w.Header().Set("Content-Encoding", "gzip")
		w.WriteHeader(reply.Code)
		zipper := gzip.NewWriter(w)
		_, _ = reply.Body.WriteTo(zipper)
		_ = zipper.Close()
	})
	front := httptest.NewUnstartedServer(mux)
	front.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	front.StartTLS()
	t.Cleanup(front.Close)
	return front.URL, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw}))
}

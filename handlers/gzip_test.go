package handlers_test

import (
	"compress/gzip"
	"strings"
	"testing"
)

func gzipped(text string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

func TestAGzippedBodyIsLimitedByItsExpandedSize(t *testing.T) {
	s := newService(t).tolerant()
	body := object(duel, `"seed": "a"`)
	padded := func(size int) string { return body + strings.Repeat(" ", size-len(body)) }
	want := s.post(strikePath, body).body

	s.post(strikePath, gzipped(padded(1<<20)), "Content-Encoding", "GZIP").ok(want)
	s.post(strikePath, gzipped(padded(1<<20+1)), "Content-Encoding", "gzip").refuses(413, "too_large")
	s.post("/v1/rules", gzipped("name: a\nextends: kern"), "Content-Encoding", "gzip").is(201, `{"rules": "a@1"}`)
	s.post(strikePath, body, "Content-Encoding", "gzip").ok(want)
	s.post(strikePath, body, "Content-Encoding", "utf-8").ok(want)

	packed := gzipped(body)
	s.post(strikePath, packed[:len(packed)-4], "Content-Encoding", "gzip").refuses(400, "unreadable", "cut short")
	s.post(strikePath, packed).refuses(400, "unreadable", "Content-Encoding: gzip")
	s.post(strikePath, packed, "Content-Encoding", "br").refuses(400, "unreadable", "in gzip")
}

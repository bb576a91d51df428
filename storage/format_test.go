package storage

import (
	"os"
	"testing"
	"time"
)

// The fixture was written by the first format. Every later release must read it, so it is never made again.
func TestFirstFormatStillOpens(t *testing.T) {
	content, err := os.ReadFile("testdata/format-1.sqlite")
	check(t, err)
	path := newFile(t)
	check(t, os.WriteFile(path, content, 0o600))
	s := open(t, path)

	blow, spared := strike("s"), ending("e", "p", "kern")
	blow.RecordedAt, spared.RecordedAt = noon, noon.Add(time.Microsecond)
	same(t, "records", allRecords(t, s, Filter{}, 10), []Record{spared, blow})
	winner, written, err := s.Append(t.Context(), ending("rival", "p", "kern"))
	same(t, "a rival ending", []any{winner, written, err}, []any{spared, false, nil})

	for _, want := range []Version{version("gentle", "1", "a"), version("gentle", "2", "b")} {
		want.PublishedAt, want.Current = noon, want.Version == "1"
		got, found, err := s.Version(t.Context(), want.Name, want.Version)
		same(t, "a version", []any{got, found, err}, []any{want, true, nil})
	}
}

package storage

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestAnUnusableFileIsSetAsideWhole(t *testing.T) {
	overwritten := func(from int) func() string {
		return func() string {
			path := newFile(t)
			s := open(t, path)
			for i := range 200 {
				record(t, s, strike(fmt.Sprint(i)))
			}
			check(t, s.Close())
			content, err := os.ReadFile(path)
			check(t, err)
			start := (from + len(content)) % len(content)
			copy(content[start:], bytes.Repeat([]byte("x"), 4096))
			check(t, os.WriteFile(path, content, 0o600))
			return path
		}
	}
	for name, makeFile := range map[string]func() string{
		"its header":    overwritten(0),
		"its last page": overwritten(-4096),
		"one byte": func() string {
			path := newFile(t)
			check(t, os.WriteFile(path, []byte("x"), 0o600))
			return path
		},
		"a newer release's, with its log": func() string {
			path := newFile(t)
			run(t, open(t, path).writers, fromTheFuture)
			return crashImage(t, path)
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := makeFile()
			before := files(t, filepath.Dir(path))
			s, aside, err := OpenOrReplace(t.Context(), path)
			check(t, err)
			defer s.Close()
			record(t, s, strike("new"))
			same(t, "the new ledger", len(allRecords(t, s, stored.Filter{}, 10)), 1)
			kept := files(t, aside.Folder)
			delete(kept, "rulesd.db-shm") // the log's index, which any reader rebuilds
			same(t, "what was set aside", kept, before)
		})
	}
}

func TestAUsableFileIsNotSetAside(t *testing.T) {
	path := newFile(t)
	want := record(t, open(t, path), strike("s"))
	s, aside, err := OpenOrReplace(t.Context(), path)
	check(t, err)
	same(t, "set aside", aside, nil)
	same(t, "records", allRecords(t, s, stored.Filter{}, 10), []ledger.Record{want})
	check(t, s.Close())

	for _, location := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent", "rulesd.db")} {
		_, aside, err = OpenOrReplace(t.Context(), location)
		wantFault(t, err, fault.StorageUnavailable, "folder")
		same(t, "set aside", aside, nil)
	}
}

func TestALockedFileIsNotSetAside(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	path := newFile(t)
	check(t, open(t, path).Close())
	holder := openFile(path, "mode=rw&_pragma=locking_mode(EXCLUSIVE)", 1)
	defer holder.Close()
	run(t, holder, `UPDATE erasure SET unscrubbed = 0`)
	_, aside, err := OpenOrReplace(t.Context(), path)
	wantFault(t, err, fault.StorageUnavailable, "locked")
	same(t, "set aside", aside, nil)
}

package storage

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

const (
	// minFreeBytes is the room below which a disk counts as full.
	minFreeBytes = 256 << 10
	// maxReserveBytes is enough to fold SQLite's log into the file, and then to erase.
	maxReserveBytes = 8 << 20
	// sliceBytes is how much of the reserve is given up at a time, since whatever filled the disk may take that too.
	sliceBytes = 1 << 20
	// maxRewriteBytes keeps the one rewrite of an earlier release's file to a few seconds.
	maxRewriteBytes = 128 << 20
)

// The ways to fold SQLite's log into the file. After the first, the log keeps its room for reuse.
const (
	restartLog  = `PRAGMA wal_checkpoint(RESTART)`
	truncateLog = `PRAGMA wal_checkpoint(TRUNCATE)`
)

var (
	errNoRoom   = fmt.Errorf("less than %d KiB is free: %w", minFreeBytes>>10, syscall.ENOSPC)
	errLogInUse = refusal(isLocked)
)

// disk looks after the room of a SQLite file. Deleting a row takes room before it frees any, so a file
// of filler, the reserve, stands beside the database, and is given up for an erasure on a full disk.
//
// Most methods report no error: they only improve the chances of a write, which then says what is wrong.
type disk struct {
	path, reserve string
	writer        *sql.DB
	checkpointer  *checkpointer
	resizing      sync.Mutex
}

func newDisk(path string) *disk {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return &disk{path: path, reserve: path + "-reserve"}
}

// free is the disk's free bytes. One that does not say is taken to have plenty.
func (d *disk) free() int64 {
	free, total, err := diskSpace(filepath.Dir(d.path))
	if err != nil || total == 0 {
		return math.MaxInt32
	}
	return free
}

func (d *disk) isFull() bool { return d.free() < minFreeBytes }

// hasRoom reports whether there is room for new records.
func (d *disk) hasRoom(ctx context.Context) bool {
	if !d.isFull() {
		return true
	}
	_ = d.checkpoint(ctx, truncateLog) // The log holds many copies of a page, and the file only one.
	return !d.isFull()
}

// fillReserve takes no more room than it leaves, and writes what no file system can compress.
func (d *disk) fillReserve() {
	d.resizing.Lock()
	defer d.resizing.Unlock()
	size := sizeOf(d.reserve)
	if size >= maxReserveBytes {
		return
	}
	missing := min(maxReserveBytes, (size+d.free())/2) - size
	if missing <= 0 {
		return
	}
	if file, err := os.OpenFile(d.reserve, os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
		defer file.Close()
		_, _ = io.CopyN(io.NewOffsetWriter(file, size), rand.NewChaCha8([32]byte{}), missing)
	}
}

// reserveForRecords is for a file that comes with records and perhaps no reserve, as a backup or an earlier release's does.
func (d *disk) reserveForRecords(ctx context.Context) {
	var hasRecords bool
	if d.writer.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM records)`).Scan(&hasRecords) == nil && hasRecords {
		d.fillReserve()
	}
}

// makeRoomToOpen is needed since, even to read, SQLite must make an index of its log. Beside a running server that is there already.
func (d *disk) makeRoomToOpen() {
	if sizeOf(d.path+"-shm") == 0 && d.free() < minFreeBytes/4 {
		d.giveUpSlice()
	}
}

// giveUpSlice reports false if nothing is left of the reserve.
func (d *disk) giveUpSlice() bool {
	d.resizing.Lock()
	defer d.resizing.Unlock()
	size := sizeOf(d.reserve)
	return size > 0 && os.Truncate(d.reserve, max(0, size-sliceBytes)) == nil
}

func sizeOf(path string) int64 {
	if file, err := os.Stat(path); err == nil {
		return file.Size()
	}
	return 0
}

// tidy follows an erasure, whose room the file gives up only once the log is folded into it.
func (d *disk) tidy(ctx context.Context) {
	err := d.checkpoint(ctx, truncateLog)
	for explainSQLite(err) == isFull && d.giveUpSlice() {
		err = d.checkpoint(ctx, truncateLog)
	}
	// A file that cannot shrink has its freed room inside, where only a log that has room of its own can reach it.
	var inside int64
	_ = d.writer.QueryRowContext(context.WithoutCancel(ctx), `SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size`).Scan(&inside)
	if inside >= minFreeBytes && d.isFull() {
		d.giveUpSlice()
	}
	d.fillReserve()
}

// checkpoint runs restartLog or truncateLog. Writers wait meanwhile, so it soon gives up on a long reader, such as a backup.
func (d *disk) checkpoint(ctx context.Context, pragma string) error {
	d.checkpointer.busy.Lock()
	defer d.checkpointer.busy.Unlock()
	ctx, cancel := writeContext(ctx)
	defer cancel()
	conn, err := d.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx = context.WithoutCancel(ctx) // The connection must get its usual wait back.
	if _, err := conn.ExecContext(ctx, `PRAGMA busy_timeout = 100`); err != nil {
		return err
	}
	defer conn.ExecContext(ctx, `PRAGMA busy_timeout = `+lockWaitMillis) //nolint:errcheck // It only sets a number.
	var busy bool
	if err := conn.QueryRowContext(ctx, pragma).Scan(&busy, new(int), new(int)); err != nil || !busy {
		return err
	}
	return errLogInUse
}

// allowShrinking rewrites a new or newly migrated file so that erasing can make it smaller.
// If it is too large for that, or the rewrite fails, it keeps its size and reuses the room that erasing frees.
func (d *disk) allowShrinking(ctx context.Context) {
	var shrinks bool
	err := d.writer.QueryRowContext(ctx, `SELECT auto_vacuum > 0 FROM pragma_auto_vacuum`).Scan(&shrinks)
	if size := sizeOf(d.path); err == nil && !shrinks && size <= maxRewriteBytes && 3*size < d.free() {
		_, _ = d.writer.ExecContext(ctx, `PRAGMA auto_vacuum = INCREMENTAL; VACUUM`)
		_ = d.checkpoint(ctx, truncateLog)
	}
}

package storage

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
)

const (
	// maxReserveBytes is enough to fold SQLite's log into the file, and then to erase.
	maxReserveBytes = 8 << 20
	// minFreeBytes is the room, beside the reserve, below which a disk counts as full.
	minFreeBytes = 256 << 10
	// maxRewriteBytes keeps the one rewrite of an earlier release's file to a few seconds.
	maxRewriteBytes = 128 << 20
)

var errNoRoom = fmt.Errorf("less than %d KiB is left beside the reserve: %w", minFreeBytes>>10, syscall.ENOSPC)

// disk looks after the room of a SQLite file. Deleting a row takes room before it frees any, so a
// file of filler, the reserve, stands beside the database, where no other program can take its place.
//
// Only erasing may use that room, even while the reserve is away, so processes that share the file need no lock for it.
// Most methods report no error: they only improve the chances of a write, which then says what is wrong.
type disk struct {
	path, reserve string
	writer        *sql.DB
}

func newDisk(path string) *disk {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return &disk{path: path, reserve: path + "-reserve"}
}

// measure returns the disk's free bytes, and how many of those belong to the reserve. A disk that does not say is taken to have plenty.
func (d *disk) measure() (free, owed int64) {
	free, total, err := diskSpace(filepath.Dir(d.path))
	if err != nil || total == 0 {
		return 1 << 60, 0
	}
	return free, max(0, min(maxReserveBytes, total/2)-sizeOf(d.reserve))
}

func sizeOf(path string) int64 {
	if file, err := os.Stat(path); err == nil {
		return file.Size()
	}
	return 0
}

// hasRoom reports whether there is room for new records.
func (d *disk) hasRoom(ctx context.Context) bool {
	if free, owed := d.measure(); free-owed >= minFreeBytes {
		return true
	}
	_ = d.emptyLog(ctx) // The log holds many copies of a page, and the file only one.
	var unused int64    // A file that cannot shrink has its room inside.
	_ = d.writer.QueryRowContext(ctx, `SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size`).Scan(&unused)
	free, owed := d.measure()
	return free-owed+unused >= minFreeBytes && free >= minFreeBytes/4
}

func (d *disk) releaseReserveIfFull() {
	if free, _ := d.measure(); free < minFreeBytes {
		_ = os.Remove(d.reserve)
	}
}

// makeRoom is for an erasure that has met a full disk.
func (d *disk) makeRoom(ctx context.Context) {
	_ = os.Remove(d.reserve)
	_ = d.emptyLog(ctx)
}

// tidy follows an erasure, whose room the file gives up only once the log is folded into it.
func (d *disk) tidy(ctx context.Context) {
	if explainSQLite(d.emptyLog(ctx)) == isFull {
		d.makeRoom(ctx)
	}
	d.fillReserve()
}

// fillReserve writes what no file system can compress.
func (d *disk) fillReserve() {
	free, owed := d.measure()
	if owed == 0 {
		return
	}
	if file, err := os.OpenFile(d.reserve, os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
		defer file.Close()
		_, _ = io.CopyN(io.NewOffsetWriter(file, sizeOf(d.reserve)), rand.NewChaCha8([32]byte{}), min(owed, free))
	}
}

// emptyLog folds the log into the file, and cuts it to nothing. Writers wait meanwhile, so it soon gives up on a long reader, such as a backup.
func (d *disk) emptyLog(ctx context.Context) error {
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
	if err := conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int)); err != nil || !busy {
		return err
	}
	return refusal(isLocked)
}

// allowShrinking rewrites a new or newly migrated file so that erasing can make it smaller.
// If it is too large for that, or the rewrite fails, it keeps its size and reuses the room that erasing frees.
func (d *disk) allowShrinking(ctx context.Context) {
	var shrinks bool
	err := d.writer.QueryRowContext(ctx, `SELECT auto_vacuum > 0 FROM pragma_auto_vacuum`).Scan(&shrinks)
	free, _ := d.measure()
	if size := sizeOf(d.path); err == nil && !shrinks && size <= maxRewriteBytes && 3*size < free {
		_, _ = d.writer.ExecContext(ctx, `PRAGMA auto_vacuum = INCREMENTAL; VACUUM`)
		_ = d.emptyLog(ctx)
	}
}

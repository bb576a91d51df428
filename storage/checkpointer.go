package storage

import (
	"database/sql"
	"sync"
)

const (
	// backlogPages is how much of SQLite's log may wait to be copied into the file.
	backlogPages = 500
	// logPages is the size at which a commit copies the rest itself. Only then can a busy log start again from its beginning.
	logPages = "4000"
)

// checkpointer copies SQLite's log into the file while the writer goes on. In a large ledger
// each record changes pages all over the file, and writing and syncing those is a third of its cost.
type checkpointer struct {
	db *sql.DB
	// commits has no buffer, so a copy starts only just after a commit. SQLite syncs the file only if no other comes while it copies.
	commits chan struct{}
	// busy is held during a checkpoint, since SQLite refuses a second one and does not make it wait.
	busy sync.Mutex
	stop func() error
}

func startCheckpointer(db *sql.DB) *checkpointer {
	c := &checkpointer{db: db, commits: make(chan struct{})}
	closing := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-c.commits:
				c.catchUp()
			case <-closing:
				return
			}
		}
	})
	c.stop = sync.OnceValue(func() error {
		close(closing)
		running.Wait()
		return db.Close()
	})
	return c
}

// noteCommit never waits.
func (c *checkpointer) noteCommit() {
	select {
	case c.commits <- struct{}{}:
	default:
	}
}

// catchUp ignores errors. What it has not copied stays safe in the log, for the writer's own checkpoint.
func (c *checkpointer) catchUp() {
	c.busy.Lock()
	defer c.busy.Unlock()
	var pages, copied int
	err := c.db.QueryRow(`PRAGMA wal_checkpoint(NOOP)`).Scan(new(bool), &pages, &copied)
	if err == nil && pages-copied >= backlogPages {
		_, _ = c.db.Exec(`PRAGMA wal_checkpoint(PASSIVE)`)
	}
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/internal/referee"
	"github.com/rulesd/rulesd/storage"
)

// desk is where a command works with no server. Published rules and records
// come from a database, if there is one. What is played is never recorded in it.
type desk struct {
	*referee.Referee
	db    string
	store *storage.Store
}

// newDesk adds --db to cmd.
func newDesk(cmd *cobra.Command) *desk {
	d := new(desk)
	cmd.Flags().StringVar(&d.db, "db", defaultDB, "a SQLite `file` or postgres:// URL with published rules, if there is one")
	allowEnvironment(cmd.Flags(), "db")
	return d
}

// open must be followed by close. Without the default database, only the built-in rules are known.
func (d *desk) open(ctx context.Context) error {
	if d.db == defaultDB && isMissing(d.db) {
		d.Referee = referee.Offline()
		return nil
	}
	if isMissing(d.db) {
		return fmt.Errorf("there is no database at %s; check the path, or publish to it first", d.db)
	}
	if err := d.create(ctx); err != nil {
		return err
	}
	d.Referee = d.Scratch()
	return nil
}

// create is open, except that it makes the database if there is none.
func (d *desk) create(ctx context.Context) (err error) {
	if d.store, err = storage.Open(ctx, d.db); err != nil {
		return err
	}
	if d.Referee, err = referee.New(ctx, d.store); err != nil {
		d.close()
	}
	return err
}

func (d *desk) close() {
	if d.store != nil {
		_ = d.store.Close() // each write was durable when it returned
	}
}

// isMissing leaves URLs and connection strings, which may hold a password, for storage to judge.
func isMissing(db string) bool {
	_, err := os.Stat(db)
	return errors.Is(err, fs.ErrNotExist) && !strings.Contains(db, "://") && !strings.Contains(db, "=")
}

// admit lets a rule file stand in place of a name: it loads the file, and
// changes ref to the name under which the desk now knows it.
func (d *desk) admit(ctx context.Context, ref *string) error {
	if !isRuleFile(*ref) {
		return nil
	}
	in, err := readInput(nil, *ref)
	if err != nil {
		return err
	}
	draft, err := d.Load(ctx, in.text)
	if err != nil {
		return inFile(in.name, err)
	}
	d.Referee, *ref = d.Scratch(draft.Set), draft.String()
	return nil
}

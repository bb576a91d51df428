package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/storage"
)

// workspace runs operations in this process. Published rules and records come
// from a database, which may be empty. What is played is never recorded in it.
type workspace struct {
	*operations.Services
	db string
	// needsDatabase is set for a command whose answer is about what the database holds.
	needsDatabase bool
	labOptions    lab.Options
	stderr        func() io.Writer
	// store is nil where there is no database.
	store *storage.Store
}

// newWorkspace adds --db to cmd.
func newWorkspace(cmd *cobra.Command) *workspace {
	ws := &workspace{labOptions: lab.Options{Limits: lab.LocalLimits}, stderr: cmd.ErrOrStderr}
	cmd.Flags().StringVar(&ws.db, "db", defaultDB, "a SQLite `file` or postgres:// URL with published rules, if there is one")
	allowEnvironment(cmd.Flags(), "db")
	return ws
}

// open changes no file. If nobody named the database, one that is missing or cannot be read counts as empty.
func (ws *workspace) open(ctx context.Context) error {
	if ws.db != defaultDB && isMissing(ws.db) {
		return fmt.Errorf("there is no database at %s; check the path, or publish to it first", ws.db)
	}
	err := ws.openOrEmpty(ctx)
	if err == nil || ws.db != defaultDB || ws.needsDatabase {
		return err
	}
	console.New(ws.stderr()).Linef("note: going on without %s: %s", defaultDB, fault.From(err).Message)
	ws.Services = operations.NewServices(registry.InMemory(), emptyDatabase{}, new(ledger.Memory), ws.labOptions)
	return nil
}

// openOrEmpty is open for a command that may make the database.
func (ws *workspace) openOrEmpty(ctx context.Context) error {
	db := &lazyDatabase{Database: emptyDatabase{}, openToWrite: ws.openToWrite}
	switch store, err := storage.OpenToRead(ctx, ws.db); {
	case err == nil:
		db.Database, ws.store = store, store
	case !errors.Is(err, storage.ErrEmpty):
		return err
	}
	versions, err := registry.New(ctx, db)
	if err != nil {
		ws.close()
		return err
	}
	ws.Services = operations.NewServices(versions, db, new(ledger.Memory), ws.labOptions)
	return nil
}

func (ws *workspace) openToWrite(ctx context.Context) (*storage.Store, error) {
	ws.close() // Otherwise a reader might be the last to close, and leave the log behind.
	isNew := isMissing(ws.db)
	store, err := storage.Open(ctx, ws.db)
	if err != nil {
		return nil, err
	}
	ws.store = store
	if isNew {
		console.New(ws.stderr()).Linef("Made a new database, %s. To publish to another, give --db or --server.", ws.db)
	}
	if store.Migrated() {
		console.New(ws.stderr()).Linef("note: %s", migratedNote)
	}
	return store, nil
}

// close must follow each way of opening.
func (ws *workspace) close() {
	if ws.store != nil {
		_ = ws.store.Close() // Each write was durable when it returned.
	}
}

// Run implements [backend].
func (ws *workspace) Run(ctx context.Context, op operations.Any, request any) (any, error) {
	return op.Run(ctx, ws.Services, request)
}

// play has the referee know an unpublished set, and returns its name.
func (ws *workspace) play(draft *rules.Set) (ref string) {
	ws.Referee = referee.New(lookup.WithDraft(ws.Registry, draft), new(ledger.Memory))
	return draft.String()
}

// load reads a rule file. Its mistakes and notes get its name.
func (ws *workspace) load(ctx context.Context, in input) (*rules.Set, error) {
	files := []*registry.File{{Path: in.name, Text: in.text}}
	beside := besideCampaigns(files)
	folder := ws.Registry.LoadAll(ctx, files, beside...)
	if err := errorsOf(append(beside, files...)); err != nil {
		return nil, err
	}
	draft := files[0].Draft
	if draft.System() == rules.Campaign {
		ws.study(folder)
	}
	for _, note := range decode.NewFile(in.text).Notes() {
		console.New(ws.stderr()).Linef("%s: note: %s", render.Place(in.name, note), note)
	}
	if draft.BaseNote != "" {
		console.New(ws.stderr()).Linef("%s: note: %s", in.name, draft.BaseNote)
	}
	return draft.Set, nil
}

// study has the lab find sets in a folder first. It says which it did not, since the author may have meant a file.
func (ws *workspace) study(folder *registry.Folder) {
	ws.Lab.Rules = folder
	if published := folder.Published(); len(published) > 0 {
		console.New(ws.stderr()).Linef("note: taken from the database, and not from a file: %s", names.Few(published))
	}
}

// isMissing leaves URLs and connection strings, which may hold a password, for storage to judge.
func isMissing(db string) bool {
	_, err := os.Stat(db)
	return errors.Is(err, fs.ErrNotExist) && !strings.Contains(db, "://") && !strings.Contains(db, "=")
}

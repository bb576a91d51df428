package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/internal/cli/console"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/storage"
)

func pruneCommand() *cobra.Command {
	var db string
	var keep age
	cmd := &cobra.Command{
		Use:   "prune",
		Short: "Erase old strikes and rounds from a database, which may be in use",
		Long: `Erase old strikes and rounds from a database, which may be in use.

It works in small steps, so play goes on. Endings are kept. A strike that is
sent again after its record has gone is rolled afresh.

A SQLite file that is not in use is then rewritten, so that it holds no trace of
anything erased. That takes about two minutes for a million records.`,
		Example: "  rulesd prune --keep-strikes 30d\n  rulesd prune --db /srv/rulesd/rulesd.db --keep-strikes 12h",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if keep == 0 {
				return usageErrorf("--keep-strikes is required; give the age past which strikes go, such as 30d")
			}
			if isMissing(db) {
				return fmt.Errorf("there is no database at %s; name the one that the server uses with --db", db)
			}
			ctx, stop := catchSignals(cmd.Context())
			defer stop()
			store, err := storage.Open(ctx, db)
			if err != nil {
				return err
			}
			note := func(text string) { console.New(cmd.ErrOrStderr()).Linef("note: %s", text) }
			if store.Migrated() {
				note(migratedNote)
			}
			before := keep.cutoff()
			erased, err := store.PruneStrikes(ctx, before)
			out := console.New(cmd.OutOrStdout())
			out.Linef("strikes erased: %d, all from before %s", erased, before.UTC().Format(time.RFC3339))
			return cmp.Or(err, closeAndScrub(context.WithoutCancel(ctx), store, db, note), out.Err())
		},
	}
	cmd.Flags().StringVar(&db, "db", defaultDB, "the SQLite `file` or postgres:// URL to prune")
	cmd.Flags().Var(&keep, "keep-strikes", "the `duration` for which a strike is kept, such as 30d or 12h")
	allowEnvironment(cmd.Flags(), "db", "keep-strikes")
	return cmd
}

// closeAndScrub also finishes the erasures of other processes, which may have been killed or found the file in use.
func closeAndScrub(ctx context.Context, store *storage.Store, db string, warn func(string)) error {
	if err := store.Close(); err != nil {
		return err
	}
	putOff, err := storage.Scrub(ctx, db)
	if putOff {
		warn("the file is in use, so it keeps traces of erased records until a server that has it to itself stops")
	}
	return err
}

// keepPruning prunes until ctx ends: at once, and then every minute, or as often as keep if that is shorter.
func keepPruning(ctx context.Context, records ledger.Eraser, keep age, log zerolog.Logger) {
	for {
		erased, err := records.PruneStrikes(ctx, keep.cutoff())
		if erased > 0 {
			log.Info().Int64("erased", erased).Msg("pruned strikes")
		}
		if err != nil && ctx.Err() == nil {
			log.Error().Err(err).Msg("pruning failed, and will be tried again")
		}
		select {
		case <-time.After(min(time.Duration(keep), time.Minute)):
		case <-ctx.Done():
			return
		}
	}
}

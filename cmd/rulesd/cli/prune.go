package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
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

It then reads a SQLite file through, and wipes the last traces of anything erased.
It works on a full disk too.`,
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
			if err == nil {
				if failure := store.Scrub(ctx); failure != nil {
					note(unscrubbedNote + ": " + failure.Error())
				}
			}
			return cmp.Or(err, store.Close(), out.Err())
		},
	}
	cmd.Flags().StringVar(&db, "db", defaultDB, "the SQLite `file` or postgres:// URL to prune")
	cmd.Flags().Var(&keep, "keep-strikes", "the `duration` for which a strike is kept, such as 30d or 12h")
	allowEnvironment(cmd.Flags(), "db", "keep-strikes")
	return cmd
}

package cli

import (
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/storage"
)

func backupCommand() *cobra.Command {
	var db string
	cmd := &cobra.Command{
		Use:   "backup NEW_FILE",
		Short: "Back up a SQLite database, which may be in use",
		Long: `Back up a SQLite database, which may be in use.

The backup is checked before it gets its name, and replaces no file. To restore,
serve a copy of it with --db. For PostgreSQL, use pg_dump.`,
		Example: "  rulesd backup monday.db\n  rulesd backup --db /srv/rulesd/rulesd.db /mnt/backups/monday.db",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := catchSignals(cmd.Context())
			defer stop()
			if err := storage.Backup(ctx, db, args[0]); err != nil {
				return err
			}
			out := console.New(cmd.OutOrStdout())
			out.Linef("backed up %s to %s, and checked it", db, args[0])
			return out.Err()
		},
	}
	cmd.Flags().StringVar(&db, "db", defaultDB, "the SQLite `file` to back up")
	allowEnvironment(cmd.Flags(), "db")
	return cmd
}

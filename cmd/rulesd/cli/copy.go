package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/storage"
)

func copyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "copy SOURCE DESTINATION",
		Short: "Copy a database into an empty one, as from SQLite to PostgreSQL",
		Long: `Copy every rule version, record and count of steps into an empty database.

Each of the two is a SQLite file or a postgres:// URL. The copy is read back and
compared before it is committed, so it is whole or absent. The source is left as
it is, whatever its format. Stop the servers first: what they write once the
copy has begun stays behind.`,
		Example: "  PGPASSWORD=... rulesd copy rulesd.db postgres://rulesd@db.example/rulesd",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := catchSignals(cmd.Context())
			defer stop()
			copied, err := copyDatabase(ctx, args[0], args[1])
			if err != nil {
				return err
			}
			out := console.New(cmd.OutOrStdout())
			out.Linef("copied and verified: rule versions %d, records %d", copied.Versions, copied.Records)
			return out.Err()
		},
	}
}

// copyDatabase names the side that failed, but not its location, which may hold a password.
func copyDatabase(ctx context.Context, source, destination string) (storage.Copied, error) {
	if isMissing(source) {
		return storage.Copied{}, fmt.Errorf("there is no database at %s; name the file that the server uses", source)
	}
	from, err := storage.OpenToRead(ctx, source)
	if err != nil {
		return storage.Copied{}, fmt.Errorf("the source: %w", err)
	}
	defer from.Close()
	if err := storage.CheckEmpty(ctx, destination); err != nil {
		return storage.Copied{}, fmt.Errorf("the destination: %w", err)
	}
	to, err := storage.Open(ctx, destination)
	if err != nil {
		return storage.Copied{}, fmt.Errorf("the destination: %w", err)
	}
	defer to.Close() // The copy is durable once it has returned.
	return storage.Copy(ctx, from, to)
}

package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/internal/operations/author"
)

func statsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats NAME[@VERSION]",
		Short: "Show where real players are reset, and how many offers they take",
		Long: `Show where real players are reset, and how many offers they take.

It reads a database or a server, and counts fights that never ended too.
Drafts and dry runs are left out. A database may be two seconds behind its servers.`,
		Example: "  rulesd stats kern\n  rulesd stats kern@1 --csv --server http://127.0.0.1:8080",
		Args:    cobra.MaximumNArgs(1),
	}
	request := new(history.StepsRequest)
	cmd.Flags().StringVar(&request.Rules, "rules", "", "a pacifist set's `name` or name@version, in place of the argument")
	asCSV := cmd.Flags().Bool("csv", false, "print the counts as CSV")
	flags := addBackendFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	cmd.RunE = flags.run(func(b backend, args []string) error {
		if (len(args) == 0) == (request.Rules == "") {
			return usageErrorf("name one pacifist set, as in rulesd stats kern, or rulesd stats --rules kern")
		}
		if len(args) > 0 {
			request.Rules = args[0]
		}
		if isRuleFile(request.Rules) {
			return usageErrorf("%s is a file; give the name under which it is played", request.Rules)
		}
		// With no database, every boss would seem never to have been played.
		if b == flags.ws && isMissing(flags.ws.db) {
			return usageErrorf("there is no database at %s; name the one that the server uses with --db, or give --server", flags.ws.db)
		}
		steps, err := call(cmd.Context(), b, author.GetSteps, request)
		if err != nil {
			return err
		}
		if *asCSV {
			_, err := io.WriteString(cmd.OutOrStdout(), render.StatsCSV(steps))
			return err
		}
		return output(cmd, flags.asJSON, steps, func(out *console.Writer) { render.Stats(out, steps) })
	})
	return cmd
}

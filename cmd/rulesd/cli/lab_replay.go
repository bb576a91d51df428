package cli

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/internal/replay"
	"github.com/rulesd/rulesd/referee/lookup"
)

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay [FILE]",
		Short: "Say what other rules would have done to recorded play",
		Long:  "\nIt reads the records in --db, which a server may be using.",
		Example: `  rulesd replay gentle.yaml --recorded-under mineuchi@1.1.0
  rulesd replay kern --set choice.window=0.6 --result spared --since 2030-01-31`,
	}
	var filter lookup.Filter
	cmd.Flags().StringVar(&filter.Rules, "recorded-under", "", "only records made under this `name` or name@version")
	cmd.Flags().StringVar(&filter.Result, "result", "", "only records with this `result`: spared, defeated, escaped, lost, mixed, standing, downed or dead")
	cmd.Flags().StringVar(&filter.Since, "since", "", "only records from this date or `time` on")
	cmd.Flags().StringVar(&filter.Until, "until", "", "only records from before this date or `time`")
	cmd.Flags().StringVar(&filter.Playthrough, "playthrough", "", "only records of the playthrough with this `id`")
	cmd.Flags().StringVar(&filter.Owner, "owner", "", "only records of the owner with this `id`")
	cmd.Flags().StringVar(&filter.ID, "id", "", "only the strike or round that was sent with this `id`")
	limit := cmd.Flags().Int("limit", 0, "how many of the newest records to replay (default 10000)")
	var source string
	return labCommand[replay.Request, replay.Report]{
		readsRecords: true,
		amend: func(request *replay.Request) error {
			if cmd.Flags().Changed("limit") && *limit < 1 {
				return usageErrorf("--limit is %d; use at least 1", *limit)
			}
			source = cmp.Or(cmd.Flag("rules").Value.String(), request.Rules, stdinPath)
			f := &request.Filter
			f.Rules, f.Result = cmp.Or(filter.Rules, f.Rules), cmp.Or(filter.Result, f.Result)
			f.Since, f.Until = cmp.Or(filter.Since, f.Since), cmp.Or(filter.Until, f.Until)
			f.Playthrough, f.Owner, f.ID = cmp.Or(filter.Playthrough, f.Playthrough), cmp.Or(filter.Owner, f.Owner), cmp.Or(filter.ID, f.ID)
			request.Limit = cmp.Or(*limit, request.Limit)
			return nil
		},
		subject: func(request *replay.Request) subject { return subjectOf(&request.Subject) },
		run: func(ctx context.Context, ws *workspace, request *replay.Request) (*replay.Report, error) {
			if isMissing(ws.db) {
				return nil, usageErrorf("there is no %s here to replay; name the database with --db", ws.db)
			}
			report, err := call(ctx, ws, author.Replay, request)
			if err == nil && report.Compare != "" && !cmd.Flags().Changed("json") {
				// Only the command line knows the rules' file, and the database.
				if request.Document == "" {
					source = report.Rules
				}
				report.Compare = replay.CompareCommand(source, request.Overrides, report.RecordedUnder, databaseFlag(cmd, ws.db)...)
			}
			return report, err
		},
		printText: render.Replay,
		csv:       render.ReplayCSV,
	}.build(cmd)
}

// databaseFlag repeats --db, but never a URL or a connection string, which may hold a password.
func databaseFlag(cmd *cobra.Command, db string) []string {
	if !cmd.Flags().Changed("db") {
		return nil
	}
	if _, err := os.Stat(db); err != nil {
		db = "URL"
	}
	return []string{"--db", db}
}

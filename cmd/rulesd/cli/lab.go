package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/operations"
)

const labHelp = `

The request is the body that the route takes, in JSON or YAML, from FILE or
standard input. Flags change it, or make all of it. FILE may also be a rule
file or a rule set's name, as for --rules. No server is needed, and nothing is stored.`

func labCommands() []*cobra.Command {
	return []*cobra.Command{oddsCommand(), simulateCommand(), compareCommand(), rankCommand(), auditCommand(), checkCommand(), replayCommand()}
}

// labCommand puts one request to the lab.
type labCommand[Request, Reply any] struct {
	// begin, if set, comes first. It reports whether the command line is the whole request, so that none is to be read.
	begin func(args []string) (isWhole bool, err error)
	// amend lays the command's own flags over the request.
	amend func(*Request) error
	// subject gives the fields that --rules and --set fill.
	subject func(*Request) subject
	// against is set for a command that has flags for a second rule set.
	against   *subjectFlags
	run       func(context.Context, *workspace, *Request) (*Reply, error)
	printText func(*console.Writer, *Reply)
	csv       func(*Reply) string
	// readsRecords is set for a command that cannot go on without its database.
	readsRecords bool
	// finish, if set, follows the printing of the reply.
	finish func(*Reply) error
}

// calling is the run of a command that only calls its operation.
func calling[Request, Reply any](op *operations.Operation[Request, Reply]) func(context.Context, *workspace, *Request) (*Reply, error) {
	return func(ctx context.Context, ws *workspace, request *Request) (*Reply, error) {
		return call(ctx, ws, op, request)
	}
}

func (c labCommand[Request, Reply]) build(cmd *cobra.Command) *cobra.Command {
	rules := addSubjectFlags(cmd, "rules", "set", rulesUsage)
	asJSON := cmd.Flags().Bool("json", false, "print the reply as HTTP would give it")
	asCSV := cmd.Flags().Bool("csv", false, "print the figures as CSV")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	ws := newWorkspace(cmd)
	ws.needsDatabase = c.readsRecords
	cmd.Long, cmd.Args = cmd.Short+"."+cmd.Long+labHelp, cobra.MaximumNArgs(1)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, request := cmd.Context(), new(Request)
		in, err := c.read(cmd, args, rules, request)
		if err != nil {
			return err
		}
		bar := newProgress(cmd.ErrOrStderr())
		ws.labOptions.Progress = bar.show
		if err := ws.open(ctx); err != nil {
			return err
		}
		defer ws.close()
		if err := cmp.Or(c.amend(request), rules.apply(ctx, ws, c.subject(request))); err != nil {
			return err
		}

		ctx, stop := catchSignals(ctx)
		defer stop()
		reply, err := c.run(ctx, ws, request)
		bar.clear()
		switch {
		case errors.Is(err, context.Canceled):
			return errors.New("stopped before it finished")
		case err != nil:
			return in.placeErrors(cmd.Flags(), err)
		case *asCSV:
			_, err = io.WriteString(cmd.OutOrStdout(), c.csv(reply))
		default:
			err = output(cmd, *asJSON, reply, func(out *console.Writer) { c.printText(out, reply) })
		}
		if err != nil || c.finish == nil {
			return err
		}
		return c.finish(reply)
	}
	return cmd
}

func (c labCommand[Request, Reply]) read(cmd *cobra.Command, args []string, rules *subjectFlags, request *Request) (input, error) {
	if c.begin != nil {
		if isWhole, err := c.begin(args); isWhole || err != nil {
			return input{}, err
		}
	}
	return readLabRequest(cmd, args, rules, c.against, request)
}

// writePlot says nothing on standard output, which may hold JSON or CSV.
func writePlot(path string, draw func() string) error {
	if path == "" {
		return nil
	}
	if err := os.WriteFile(path, []byte(draw()), 0o644); err != nil {
		return fmt.Errorf("--svg: %w", err)
	}
	return nil
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/operations"
)

const labHelp = `

The request is the body that the route takes, in JSON or YAML, from FILE or
standard input. Flags change it, or make all of it. FILE may also be a rule
file or a rule set's name, as for --rules. No server is needed, and nothing is stored.

With flags and no FILE, it waits half a second for standard input. Give - to wait for a slow pipe.
A run may take any time and every core, where a server leaves one core free. It may have
1,000,000,000 fights or records, and 10,000 strikes a fight.
In CSV, text that starts like a formula, or does so after a semicolon, gets a ' there.`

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
	// baseline is set for a command that has flags for a second rule set.
	baseline func(*Request) subject
	// explain, if set, rewords a mistake in the request as it was read.
	explain   func(*fault.Field)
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

// labFlags are those that every command of the lab has.
type labFlags struct {
	// against is nil but for a comparison.
	rules, against *subjectFlags
	asJSON, asCSV  bool
	ws             *workspace
	bar            *progress
}

// addLabFlags also completes the command's help.
func addLabFlags(cmd *cobra.Command) *labFlags {
	f := &labFlags{rules: addSubjectFlags(cmd, "rules", "set", rulesUsage), ws: newWorkspace(cmd)}
	cmd.Flags().BoolVar(&f.asJSON, "json", false, jsonUsage)
	cmd.Flags().BoolVar(&f.asCSV, "csv", false, "print the figures as CSV")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	cmd.Long, cmd.Args = cmd.Short+"."+cmd.Long+labHelp, cobra.MaximumNArgs(1)
	return f
}

// open must be followed by closing the workspace.
func (f *labFlags) open(cmd *cobra.Command) error {
	f.bar = newProgress(cmd.ErrOrStderr())
	f.ws.labOptions.Progress = f.bar.show
	return f.ws.open(cmd.Context())
}

// labRunner is a [labCommand] of any types.
type labRunner interface {
	answer(cmd *cobra.Command, f *labFlags, in input) error
}

func (c labCommand[Request, Reply]) build(cmd *cobra.Command) *cobra.Command {
	f := addLabFlags(cmd)
	f.ws.needsDatabase = c.readsRecords
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := c.find(cmd, args, f)
		if err != nil {
			return err
		}
		if err := f.open(cmd); err != nil {
			return err
		}
		defer f.ws.close()
		return c.answer(cmd, f, in)
	}
	return cmd
}

func (c labCommand[Request, Reply]) find(cmd *cobra.Command, args []string, f *labFlags) (input, error) {
	if c.begin != nil {
		if isWhole, err := c.begin(args); isWhole || err != nil {
			return emptyRequest, err
		}
	}
	return findLabRequest(cmd, args, f.rules, f.against)
}

// answer reads the request, lays the flags over it, runs it and prints the reply.
func (c labCommand[Request, Reply]) answer(cmd *cobra.Command, f *labFlags, in input) error {
	ctx, request := cmd.Context(), new(Request)
	if err := readLabRequest(cmd, in, request, c.explain); err != nil {
		return err
	}
	if err := cmp.Or(c.amend(request), f.rules.apply(ctx, f.ws, c.subject(request))); err != nil {
		return err
	}
	if c.baseline != nil {
		if err := f.against.apply(ctx, f.ws, c.baseline(request)); err != nil {
			return err
		}
	}

	ctx, stop := catchSignals(ctx)
	defer stop()
	reply, err := c.run(ctx, f.ws, request)
	f.bar.clear()
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("stopped before it finished")
	case err != nil:
		return in.placeErrors(cmd.Flags(), err)
	case f.asCSV:
		_, err = io.WriteString(cmd.OutOrStdout(), c.csv(reply))
	default:
		err = output(cmd, f.asJSON, reply, func(out *console.Writer) { c.printText(out, reply) })
	}
	if err != nil || c.finish == nil {
		return err
	}
	return c.finish(reply)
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

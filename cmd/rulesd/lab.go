package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/internal/app/lab"
	"github.com/rulesd/rulesd/internal/cli/console"
)

const labHelp = `

The request is the body that the route takes, in JSON or YAML, from FILE or
standard input. Flags change it, or make all of it. FILE may also be a rule
file or a rule set's name, as for --rules. No server is needed, and nothing is stored.`

func labCommands() []*cobra.Command {
	return []*cobra.Command{oddsCommand(), simulateCommand(), compareCommand(), auditCommand(), checkCommand(), replayCommand()}
}

// tool is a command that puts one request to the lab.
type tool[Request, Reply any] struct {
	// amend lays the command's own flags over the request.
	amend func(*Request) error
	// subject gives the fields that --rules and --set fill.
	subject func(*Request) subject
	run     func(*desk, context.Context, *Request, lab.Options) (*Reply, error)
	tell    func(*console.Writer, *Reply)
	csv     func(*Reply) string
	// finish, if set, follows the printing of the reply.
	finish func(*Reply) error
}

func (t tool[Request, Reply]) command(cmd *cobra.Command) *cobra.Command {
	rules := addSubjectFlags(cmd, "rules", "set", "a rule set's `name` or file, in place of the request's")
	asJSON := cmd.Flags().Bool("json", false, "print the reply as HTTP would give it")
	asCSV := cmd.Flags().Bool("csv", false, "print the figures as CSV")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	desk := newDesk(cmd)
	cmd.Long, cmd.Args = cmd.Short+"."+cmd.Long+labHelp, cobra.MaximumNArgs(1)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, request := cmd.Context(), new(Request)
		in, err := readLabRequest(cmd, args, rules, request)
		if err != nil {
			return err
		}
		if err := desk.open(ctx); err != nil {
			return err
		}
		defer desk.close()
		if err := cmp.Or(t.amend(request), rules.apply(ctx, desk, t.subject(request))); err != nil {
			return err
		}

		ctx, stop := catchSignals(ctx)
		defer stop()
		bar := newProgress(cmd.ErrOrStderr())
		reply, err := t.run(desk, ctx, request, lab.Options{Limits: lab.LocalLimits, Progress: bar.show})
		switch bar.clear(); {
		case errors.Is(err, context.Canceled):
			return errors.New("stopped before it finished")
		case err != nil:
			return in.blame(cmd.Flags(), err)
		case *asCSV:
			_, err = io.WriteString(cmd.OutOrStdout(), t.csv(reply))
		default:
			err = output(cmd, *asJSON, reply, func(out *console.Writer) { t.tell(out, reply) })
		}
		if err != nil || t.finish == nil {
			return err
		}
		return t.finish(reply)
	}
	return cmd
}

// progress is a bar on a terminal. It appears only once a run has proved long.
type progress struct {
	w     io.Writer
	after time.Time
	bar   *progressbar.ProgressBar
}

func newProgress(w io.Writer) *progress {
	if !console.IsTerminal(w) || os.Getenv("TERM") == "dumb" {
		return new(progress)
	}
	return &progress{w: w, after: time.Now().Add(300 * time.Millisecond)}
}

// A bar that cannot be drawn is no reason to stop, so its errors are dropped.
func (p *progress) show(done, total int) {
	if p.w == nil || time.Now().Before(p.after) {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.w), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionShowCount())
	}
	_ = p.bar.Set(done)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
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

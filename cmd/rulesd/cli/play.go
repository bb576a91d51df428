package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/referee"
)

const playHelp = `

The request is the body that the route takes, in JSON or YAML, from a file or
standard input. Nothing is stored: the ledger is an empty one in memory.`

func strikeCommand() *cobra.Command {
	return playCommand[referee.StrikeRequest, referee.StrikeReply]{
		rules: func(request *referee.StrikeRequest) (name, document *string) {
			return &request.Rules, &request.Document
		},
		explain:   func(request *referee.StrikeRequest) { request.Explain = true },
		operation: operations.Strike,
		tell:      telling(render.Strike),
	}.build(&cobra.Command{
		Use:   "strike [FILE]",
		Short: "Resolve one attack, step by step",
		Example: `  echo '{"attacker": {"melee": 10}, "target": {"body": "human"}}' | rulesd strike
  rulesd strike --rules gentle.yaml request.json`,
	})
}

func roundCommand() *cobra.Command {
	return playCommand[referee.RoundRequest, referee.RoundReply]{
		rules:     func(request *referee.RoundRequest) (name, document *string) { return &request.Rules, &request.Document },
		operation: operations.Round,
		tell:      telling(render.Round),
	}.build(&cobra.Command{
		Use:     "round [FILE]",
		Short:   "Resolve many attacks on many targets",
		Example: `  rulesd round examples/requests/round-colony-tick.json`,
	})
}

func recoverCommand() *cobra.Command {
	return playCommand[referee.RecoverRequest, referee.RecoverReply]{
		rules: func(request *referee.RecoverRequest) (name, document *string) {
			return &request.Rules, &request.Document
		},
		operation: operations.Recover,
		tell:      telling(render.Recovery),
	}.build(&cobra.Command{
		Use:     "recover [FILE]",
		Short:   "Let in-game hours pass for a target",
		Example: `  echo '{"target": {"body": "human", "suppression": 0.6}, "elapsed_hours": 5}' | rulesd recover`,
	})
}

func advanceCommand() *cobra.Command {
	return playCommand[referee.AdvanceRequest, referee.AdvanceReply]{
		rules: func(request *referee.AdvanceRequest) (name, document *string) {
			return &request.Rules, &request.Document
		},
		operation: operations.Advance,
		tell:      tellEncounter,
	}.build(&cobra.Command{
		Use:   "advance [FILE]",
		Short: "Start or advance an encounter, as a timeline",
		Example: `  echo '{"events": [{"at": 0.42, "type": "action", "name": "sheathe"}], "now": 3}' | rulesd advance --rules kern
  rulesd advance --rules warden.yaml request.json`,
	})
}

func progressCommand() *cobra.Command {
	return playCommand[referee.ProgressRequest, referee.ProgressReply]{
		rules: func(request *referee.ProgressRequest) (name, document *string) {
			return &request.Rules, &request.Document
		},
		refuse: func(request *referee.ProgressRequest) error {
			if request.Playthrough == "" {
				return nil
			}
			return fault.At(fault.InvalidRequest, "/playthrough", "needs a server's ledger; give that playthrough's story and endings in its place")
		},
		operation: operations.Progress,
		tell:      telling(render.Progress),
	}.build(&cobra.Command{
		Use:   "progress [FILE]",
		Short: "Say which of a campaign's fights are open, or how the game has ended",
		Example: `  echo '{}' | rulesd progress --rules pilgrimage.yaml
  rulesd progress --rules pilgrimage.yaml story.json`,
	})
}

// playCommand plays one request, with no server.
type playCommand[Request, Reply any] struct {
	rules func(*Request) (name, document *string)
	// refuse, if set, turns away a request that would get a false answer from an empty ledger.
	refuse func(*Request) error
	// explain, if set, asks for what only a reader needs.
	explain   func(*Request)
	operation *operations.Operation[Request, Reply]
	tell      teller[Request, Reply]
}

// teller prepares a reply's text, for which it may make further calls.
type teller[Request, Reply any] func(context.Context, *workspace, *Request, *Reply) (printText func(*console.Writer), err error)

// telling is the teller of a command whose request and reply say it all.
func telling[Request, Reply any](printText func(*console.Writer, *Request, *Reply)) teller[Request, Reply] {
	return func(_ context.Context, _ *workspace, request *Request, reply *Reply) (func(*console.Writer), error) {
		return func(out *console.Writer) { printText(out, request, reply) }, nil
	}
}

func (c playCommand[Request, Reply]) build(cmd *cobra.Command) *cobra.Command {
	rules := new(subjectFlags)
	cmd.Flags().StringVar(&rules.ref, "rules", "", rulesUsage)
	asJSON := cmd.Flags().Bool("json", false, jsonUsage)
	ws := newWorkspace(cmd)
	cmd.Long, cmd.Args = cmd.Short+"."+playHelp, cobra.MaximumNArgs(1)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, request := cmd.Context(), new(Request)
		if _, err := readPipedRules(cmd.InOrStdin(), len(args) == 0 || args[0] == stdinPath, rules); err != nil {
			return err
		}
		in, err := readRequest(cmd.InOrStdin(), args, request)
		if err != nil {
			return err
		}
		if c.refuse != nil {
			if err := c.refuse(request); err != nil {
				return in.locate(err)
			}
		}
		if err := ws.open(ctx); err != nil {
			return err
		}
		defer ws.close()
		named, document := c.rules(request)
		if rules.ref != "" {
			*document = ""
		}
		if err := rules.apply(ctx, ws, subject{rules: named}); err != nil {
			return err
		}
		if c.explain != nil && !*asJSON {
			c.explain(request)
		}

		reply, err := call(ctx, ws, c.operation, request)
		if err != nil {
			return in.placeErrors(cmd.Flags(), err)
		}
		var printText func(*console.Writer)
		if !*asJSON {
			if printText, err = c.tell(ctx, ws, request, reply); err != nil {
				return err
			}
		}
		return output(cmd, *asJSON, reply, printText)
	}
	return cmd
}

const jsonUsage = "print the reply as HTTP would give it"

// output prints a reply as JSON, or has printText write it for a reader.
func output(cmd *cobra.Command, asJSON bool, reply any, printText func(*console.Writer)) error {
	if asJSON {
		_, err := cmd.OutOrStdout().Write(encode.JSON(reply))
		return err
	}
	out := console.New(cmd.OutOrStdout())
	printText(out)
	return out.Err()
}

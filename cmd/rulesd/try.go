package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/internal/cli/console"
	"github.com/rulesd/rulesd/internal/cli/render"
	"github.com/rulesd/rulesd/internal/referee"
	"github.com/rulesd/rulesd/internal/support/encode"
)

const tryHelp = `

The request is the body that the route takes, in JSON or YAML, from a file or
standard input. Nothing is stored: the ledger is an empty one in memory.`

func strikeCommand() *cobra.Command {
	return trial[referee.StrikeRequest, referee.StrikeReply]{
		rules:   func(request *referee.StrikeRequest) *string { return &request.Rules },
		explain: func(request *referee.StrikeRequest) { request.Explain = true },
		play:    (*referee.Referee).Strike,
		tell:    render.Strike,
	}.command(&cobra.Command{
		Use:   "strike [FILE]",
		Short: "Resolve one attack, step by step",
		Example: `  echo '{"attacker": {"melee": 10}, "target": {"body": "human"}}' | rulesd strike
  rulesd strike --rules gentle.yaml request.json`,
	})
}

func recoverCommand() *cobra.Command {
	return trial[referee.RecoverRequest, referee.RecoverReply]{
		rules: func(request *referee.RecoverRequest) *string { return &request.Rules },
		play:  (*referee.Referee).Recover,
		tell:  render.Recovery,
	}.command(&cobra.Command{
		Use:     "recover [FILE]",
		Short:   "Let in-game hours pass for a target",
		Example: `  echo '{"target": {"body": "human", "suppression": 0.6}, "elapsed_hours": 5}' | rulesd recover`,
	})
}

func advanceCommand() *cobra.Command {
	return trial[referee.AdvanceRequest, referee.AdvanceReply]{
		rules: func(request *referee.AdvanceRequest) *string { return &request.Rules },
		play:  (*referee.Referee).Advance,
		tell:  render.Encounter,
	}.command(&cobra.Command{
		Use:   "advance [FILE]",
		Short: "Start or advance an encounter, as a timeline",
		Example: `  echo '{"events": [{"at": 0.42, "type": "action", "name": "sheathe"}], "now": 3}' | rulesd advance --rules kern
  rulesd advance --rules warden.yaml request.json`,
	})
}

// trial is a command that plays one request at a desk.
type trial[Request, Reply any] struct {
	rules func(*Request) *string
	// explain, if set, asks for what only a reader needs.
	explain func(*Request)
	play    func(*referee.Referee, context.Context, *Request) (*Reply, error)
	tell    func(*console.Writer, *Request, *Reply)
}

func (t trial[Request, Reply]) command(cmd *cobra.Command) *cobra.Command {
	ref := cmd.Flags().String("rules", "", "a rule set's `name` or file, in place of the request's")
	asJSON := cmd.Flags().Bool("json", false, "print the reply as HTTP would give it")
	desk := newDesk(cmd)
	cmd.Long, cmd.Args = cmd.Short+"."+tryHelp, cobra.MaximumNArgs(1)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, request := cmd.Context(), new(Request)
		in, err := readRequest(cmd.InOrStdin(), args, request)
		if err != nil {
			return err
		}
		if err := desk.open(ctx); err != nil {
			return err
		}
		defer desk.close()
		named := t.rules(request)
		*named = cmp.Or(*ref, *named)
		if err := desk.admit(ctx, named); err != nil {
			return err
		}
		if t.explain != nil && !*asJSON {
			t.explain(request)
		}

		reply, err := t.play(desk.Referee, ctx, request)
		if err != nil {
			return in.blame(cmd.Flags(), err)
		}
		return output(cmd, *asJSON, reply, func(out *console.Writer) { t.tell(out, request, reply) })
	}
	return cmd
}

// output prints a reply as JSON, or has tell write it for a reader.
func output(cmd *cobra.Command, asJSON bool, reply any, tell func(*console.Writer)) error {
	if asJSON {
		_, err := cmd.OutOrStdout().Write(encode.JSON(reply))
		return err
	}
	out := console.New(cmd.OutOrStdout())
	tell(out)
	return out.Err()
}

package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/referee"
)

func oddsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "odds [FILE]",
		Short: "Give one attack's exact chances",
		Example: `  rulesd odds --melee 10 --weapon longsword --target human
  rulesd odds --rules gentle.yaml request.json`,
	}
	fight := addFightFlags(cmd, "the attacker's `skill`")
	return labCommand[referee.StrikeRequest, referee.OddsReply]{
		amend: func(request *referee.StrikeRequest) error {
			if len(fight.melee) > 1 {
				return usageErrorf("odds are for one attack; give --melee once")
			}
			setToLast(&request.Attacker.Melee, fight.melee)
			fight.arm(&request.Attacker)
			fight.amendTarget(&request.Target, &request.DeathOnDowned)
			return nil
		},
		subject: func(request *referee.StrikeRequest) subject {
			if cmd.Flags().Changed("rules") {
				request.Document = ""
			}
			return subject{rules: &request.Rules, overrides: &request.Overrides}
		},
		run:       calling(operations.Odds),
		printText: func(out *console.Writer, reply *referee.OddsReply) { render.Odds(out, reply.Rules, &reply.Odds) },
		csv:       func(reply *referee.OddsReply) string { return render.OddsCSV(&reply.Odds) },
	}.build(cmd)
}

func simulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "simulate [FILE]",
		Short: "Play a fight many times, and say how it ends",
		Example: `  rulesd simulate --melee 10 --weapon longsword --target human --death-on-downed 0.67
  rulesd simulate --melee 3 --melee 3 --melee 3 --target wolf --rules gentle.yaml
  rulesd simulate --rules rimworld --melee 14 --weapon longsword --target human --defender-melee 6 --defender-weapon club
  rulesd simulate --target human --sweep melee=0:20:2 --svg skill.svg
  rulesd simulate request.json --fight demo/17`,
	}
	flags, fight := addPlanFlags(cmd), addMercyFlags(cmd)
	labCommand[simulate.Request, simulate.Simulation]{
		amend: func(request *simulate.Request) error {
			varied, err := flags.amendSimulation(&request.Plan, &request.Extras)
			return cmp.Or(err, fight.amend(&request.Experiment, varied))
		},
		subject: func(request *simulate.Request) subject { return subjectOf(&request.Subject) },
		run:     calling(author.Simulate),
		printText: func(out *console.Writer, s *simulate.Simulation) {
			if s.Blows != nil {
				render.Blows(out, s)
			} else {
				render.Simulation(out, s)
			}
		},
		csv: render.SimulationCSV,
		finish: func(s *simulate.Simulation) error {
			return writePlot(flags.svg, func() string { return render.SimulationSVG(s) })
		},
	}.build(cmd)
	flags.addExtras(cmd)
	return cmd
}

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [FILE]",
		Short: "Play the same fights under two rule sets",
		Long:  "\nWithout --against, the baseline is the same rules without their overrides.",
		Example: `  rulesd compare --rules mineuchi@1.0.2 --against mineuchi@1.0.0 --melee 10 --target squirrel
  rulesd compare --set kinds.human.damage_cap=3 --melee 10 --target human
  rulesd compare gentle.yaml --against mineuchi --target human --sweep melee=0:20:2 --svg gentle.svg`,
	}
	flags, fight := addPlanFlags(cmd), addMercyFlags(cmd)
	against := addSubjectFlags(cmd, "against", "against-set", "the baseline's `name`, its file or - for standard input")
	return labCommand[simulate.CompareRequest, simulate.Comparison]{
		amend: func(request *simulate.CompareRequest) error {
			err := flags.amend(&request.Plan)
			return cmp.Or(err, fight.amend(&request.Experiment, request.Sweep.Parameter))
		},
		subject: func(request *simulate.CompareRequest) subject { return subjectOf(&request.Subject) },
		against: against,
		run: func(ctx context.Context, ws *workspace, request *simulate.CompareRequest) (*simulate.Comparison, error) {
			if err := against.apply(ctx, ws, subject{&request.Against, &request.AgainstDocument, &request.AgainstOverrides}); err != nil {
				return nil, err
			}
			return call(ctx, ws, author.Compare, request)
		},
		printText: render.Comparison,
		csv:       render.ComparisonCSV,
		finish: func(c *simulate.Comparison) error {
			return writePlot(flags.svg, func() string { return render.ComparisonSVG(c) })
		},
	}.build(cmd)
}

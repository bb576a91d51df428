package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/internal/playtest"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

const systemsHelp = "\nThe rules decide what is played: a fight of mercy strikes, or a pacifist encounter with a simulated player."

func simulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "simulate [FILE]",
		Short: "Play a fight many times, and say how it ends",
		Long: systemsHelp + `
It exits with 4 if that player finds no way at all.

A list of gear replaces the request's, and none empties it. In a sweep, join a list with +,
as in attacker.apparel=none,flak_vest+flak_pants.`,
		Example: `  rulesd simulate --melee 10 --weapon longsword --target human --death-on-downed 0.67
  rulesd simulate --melee 3 --melee 3 --melee 3 --target wolf --rules gentle.yaml
  rulesd simulate --rules rimworld --melee 14 --weapon longsword --target human --defender-melee 6 --defender-weapon club
  rulesd simulate --rules rimworld --melee 12 --weapon mace --target human --target-apparel flak_vest --sweep attacker.material=steel,uranium
  rulesd simulate --target human --sweep melee=0:20:2 --svg skill.svg
  rulesd simulate request.json --fight demo/17
  rulesd simulate kern --player slow --slips-per-minute 4 --attempts 3
  rulesd simulate kern --reaction 0.8,1.6 --solve 'choice.window: first_try=0.9'`,
	}
	f := addSystemFlags(cmd)
	f.plan.addExtras(cmd)
	return f.build(cmd, f.mercySimulation(), f.pacifistSimulation())
}

func (f *systemFlags) mercySimulation() labRunner {
	return labCommand[simulate.Request, simulate.Simulation]{
		explain: author.OnlyFor[simulate.Request, playtest.Request](rules.Pacifist, ""),
		amend: func(request *simulate.Request) error {
			varied, err := f.plan.amendSimulation(&request.Plan, &request.Extras)
			return cmp.Or(err, f.mercy.amend(&request.Experiment, varied))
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
			return writePlot(f.plan.svg, func() string { return render.SimulationSVG(s) })
		},
	}
}

func (f *systemFlags) pacifistSimulation() labRunner {
	var printFight func(*console.Writer)
	return labCommand[playtest.Request, playtest.Simulation]{
		explain: author.OnlyFor[playtest.Request, simulate.Request](rules.Mercy, ""),
		amend: func(request *playtest.Request) error {
			_, err := f.plan.amendSimulation(&request.Plan, &request.Extras)
			return cmp.Or(err, f.player.amend(&request.Setup))
		},
		subject: func(request *playtest.Request) subject { return subjectOf(&request.Subject) },
		run: func(ctx context.Context, ws *workspace, request *playtest.Request) (*playtest.Simulation, error) {
			s, err := call(ctx, ws, author.SimulateEncounter, request)
			if err == nil && s.Played != nil && !f.asJSON && !f.asCSV {
				printFight, err = tellFight(ctx, ws, s)
			}
			return s, err
		},
		printText: func(out *console.Writer, s *playtest.Simulation) {
			if printFight == nil {
				render.Playtest(out, s)
				return
			}
			render.PlaytestSolution(out, s)
			printFight(out)
		},
		csv: render.PlaytestCSV,
		finish: func(s *playtest.Simulation) error {
			outcomes := s.Outcomes()
			if s.Played != nil { // The fight is the answer.
				outcomes = nil
			}
			return cmp.Or(writePlot(f.plan.svg, func() string { return render.PlaytestSVG(s) }), f.failIfNoWay(outcomes))
		},
	}
}

// tellFight plays a simulation's events through advance, as a game would.
func tellFight(ctx context.Context, ws *workspace, s *playtest.Simulation) (func(*console.Writer), error) {
	request := &referee.AdvanceRequest{Rules: ws.play(s.Played), DryRun: true, Request: pacifist.Request{Start: s.Start, Assists: s.Assists, Events: s.Events}}
	reply, err := call(ctx, ws, operations.Advance, request)
	if err != nil {
		return nil, err
	}
	return tellEncounter(ctx, ws, request, reply)
}

// failIfNoWay is for an answer that has no figure at all. CSV has no place for the reason.
func (f *systemFlags) failIfNoWay(outcomes []playtest.Outcome) error {
	if len(outcomes) == 0 || slices.ContainsFunc(outcomes, func(o playtest.Outcome) bool { return o.NoWay == "" }) {
		return nil
	}
	exit := &exitError{code: exitTestsFailed}
	if f.asCSV {
		exit.err = errors.New(outcomes[0].NoWay)
	}
	return exit
}

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [FILE]",
		Short: "Play the same fights under two rule sets",
		Long:  "\nWithout --against, the baseline is the same rules without their overrides." + systemsHelp,
		Example: `  rulesd compare --rules mineuchi@1.0.2 --against mineuchi@1.0.0 --melee 10 --target squirrel
  rulesd compare --set kinds.human.damage_cap=3 --melee 10 --target human
  rulesd compare gentle.yaml --against mineuchi --target human --sweep melee=0:20:2 --svg gentle.svg
  rulesd compare kern --set choice.window=0.6 --sweep player.like=quick,typical,slow`,
	}
	f := addSystemFlags(cmd)
	f.against = addSubjectFlags(cmd, "against", "against-set", "the baseline's `name`, its file or - for standard input")
	return f.build(cmd, f.mercyComparison(), f.pacifistComparison())
}

func baselineOf(p *experiment.Pair) subject {
	return subject{&p.Against, &p.AgainstDocument, &p.AgainstOverrides}
}

func (f *systemFlags) mercyComparison() labRunner {
	return labCommand[simulate.CompareRequest, simulate.Comparison]{
		explain: author.OnlyFor[simulate.CompareRequest, playtest.CompareRequest](rules.Pacifist, ""),
		amend: func(request *simulate.CompareRequest) error {
			err := f.plan.amend(&request.Plan)
			return cmp.Or(err, f.mercy.amend(&request.Experiment, request.Sweep.Parameter))
		},
		subject:   func(request *simulate.CompareRequest) subject { return subjectOf(&request.Subject) },
		baseline:  func(request *simulate.CompareRequest) subject { return baselineOf(&request.Pair) },
		run:       calling(author.Compare),
		printText: render.Comparison,
		csv:       render.ComparisonCSV,
		finish: func(c *simulate.Comparison) error {
			return writePlot(f.plan.svg, func() string { return render.ComparisonSVG(c) })
		},
	}
}

func (f *systemFlags) pacifistComparison() labRunner {
	return labCommand[playtest.CompareRequest, playtest.Comparison]{
		explain: author.OnlyFor[playtest.CompareRequest, simulate.CompareRequest](rules.Mercy, ""),
		amend: func(request *playtest.CompareRequest) error {
			return cmp.Or(f.plan.amend(&request.Plan), f.player.amend(&request.Setup))
		},
		subject:   func(request *playtest.CompareRequest) subject { return subjectOf(&request.Subject) },
		baseline:  func(request *playtest.CompareRequest) subject { return baselineOf(&request.Pair) },
		run:       compareEncounters,
		printText: render.PlaytestComparison,
		csv:       render.PlaytestComparisonCSV,
		finish: func(c *playtest.Comparison) error {
			outcomes := slices.Concat(c.Outcomes())
			return cmp.Or(writePlot(f.plan.svg, func() string { return render.PlaytestComparisonSVG(c) }), f.failIfNoWay(outcomes))
		},
	}
}

// compareEncounters tells someone who gave assists and no baseline how to compare assists.
func compareEncounters(ctx context.Context, ws *workspace, request *playtest.CompareRequest) (*playtest.Comparison, error) {
	c, err := call(ctx, ws, author.CompareEncounters, request)
	if err == nil || request.Assists == (pacifist.Assists{}) {
		return c, err
	}
	return nil, fault.Reworded(err, func(mistake *fault.Field) {
		if mistake.Pointer == "/against" && strings.HasPrefix(mistake.Message, "is required") {
			mistake.Message += ". Assists apply to both sides; to compare them, use simulate --sweep assists.choice_scale=1,2"
		}
	})
}

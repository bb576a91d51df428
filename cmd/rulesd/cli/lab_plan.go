package cli

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/experiment"
)

// planFlags say how often a fight of either system is played, and what varies.
type planFlags struct {
	flags            *pflag.FlagSet
	fights           int
	seed, sweep, svg string
	// solve and fight are a simulation's alone.
	solve, fight string
}

func addPlanFlags(cmd *cobra.Command) *planFlags {
	f := &planFlags{flags: cmd.Flags()}
	f.flags.IntVar(&f.fights, "fights", 0, "how many fights to play (default 10000)")
	f.flags.StringVar(&f.seed, "seed", "", "the `text` that decides every roll (default a new one)")
	f.flags.StringVar(&f.sweep, "sweep", "", "repeat for each value, as `parameter=from:to:step` or parameter=a,b,c")
	f.flags.StringVar(&f.svg, "svg", "", "also draw a plot in this `file`")
	return f
}

func (f *planFlags) addExtras(cmd *cobra.Command) {
	f.flags.StringVar(&f.solve, "solve", "", "find the value that gives a figure, as `'parameter: figure=target'` or 'parameter=from:to: figure=target'")
	f.flags.StringVar(&f.fight, "fight", "", "show the one fight with this `seed`")
	cmd.MarkFlagsMutuallyExclusive("solve", "sweep")
	for _, other := range []string{"csv", "svg", "sweep"} {
		cmd.MarkFlagsMutuallyExclusive("fight", other)
	}
}

func (f *planFlags) amend(p *experiment.Plan) (err error) {
	if f.flags.Changed("fights") {
		p.Fights = &f.fights
	}
	p.Seed = cmp.Or(f.seed, p.Seed)
	if f.sweep != "" {
		p.Sweep, err = parseSweep(f.sweep)
	}
	return err
}

// amendSimulation returns the parameter that is swept or solved for, if any. Either flag replaces what the request asks.
func (f *planFlags) amendSimulation(p *experiment.Plan, x *experiment.Extras) (varied string, err error) {
	err = f.amend(p)
	if f.sweep != "" {
		x.Solve = nil
	}
	if err == nil && f.solve != "" {
		p.Sweep = experiment.Sweep{}
		x.Solve, err = parseSolve(f.solve)
	}
	switch {
	case err != nil:
		return "", err
	case f.svg != "" && p.Sweep.Parameter == "":
		return "", usageErrorf("--svg plots a sweep; add one, such as --sweep melee=0:20:2 or --sweep choice.window=0.5:2:0.25")
	case x.Fight != "" && f.sweep != "":
		return "", usageErrorf("the request's fight asks to see one fight; remove it from the file, or leave --sweep out")
	}
	x.Fight = cmp.Or(f.fight, x.Fight)
	if x.Solve != nil {
		return x.Solve.Parameter, nil
	}
	varied = p.Sweep.Parameter
	if f.fight != "" && !f.flags.Changed("json") { // Only that fight is shown.
		p.Fights, p.Sweep = new(1), experiment.Sweep{}
	}
	return varied, nil
}

func parseSweep(text string) (sweep experiment.Sweep, err error) {
	parameter, values, _ := strings.Cut(text, "=")
	sweep.Parameter = parameter
	bounds, fields := strings.Split(values, ":"), []*fixed.Micro{&sweep.From, &sweep.To, &sweep.Step}
	malformed := values == "" || len(bounds) > len(fields)
	if len(bounds) == 1 {
		for value := range strings.SplitSeq(values, ",") {
			sweep.Values = append(sweep.Values, flagValue(value))
		}
	}
	for i := 0; len(bounds) > 1 && i < len(bounds) && !malformed; i++ {
		*fields[i], err = parseDecimal[fixed.Micro](bounds[i])
		malformed = err != nil
	}
	if malformed {
		return sweep, usageErrorf("--sweep is %s; write it as melee=0:20:5 or target.body=human,wolf", names.Quote(text))
	}
	return sweep, nil
}

// solveForm is a parameter, a range of which either end may be empty, a figure and its target.
var solveForm = regexp.MustCompile(`^([^=]+?)\s*(?:=\s*([^:\s]*)\s*:\s*([^:\s]*)\s*)?:\s*([^:=\s]+)\s*=\s*(\S+)$`)

func parseSolve(text string) (*experiment.Solve, error) {
	parts := solveForm.FindStringSubmatch(strings.TrimSpace(text))
	malformed := parts == nil
	number := func(part int) *fixed.Micro {
		if malformed || parts[part] == "" {
			return nil
		}
		value, err := parseDecimal[fixed.Micro](parts[part])
		malformed = err != nil
		return &value
	}
	from, to, equals := number(2), number(3), number(5)
	if malformed {
		return nil, usageErrorf("--solve is %s; write it as 'choice.window: first_try=0.7', or with a range as 'melee=0:20: downed=0.5'", names.Quote(text))
	}
	return &experiment.Solve{Parameter: parts[1], Figure: parts[4], Equals: *equals, From: from, To: to}, nil
}

package experiment

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/lab"
)

const (
	// solveRuns is how many runs' worth of fights a solution may play, and counts as against the limit.
	solveRuns = 10
	// leastBudget lets a small run be solved, for which each pilot is a large part of the whole.
	leastBudget = 10_000
	// A pilot plays this part of a run, and at least leastPilot fights.
	pilotPart, leastPilot = 64, 32
	// maxValue is the largest number that any parameter takes.
	maxValue = 10_000_000_000 * fixed.One
)

// Solve asks for the value of a parameter at which a figure meets a target.
type Solve struct {
	Parameter string      `json:"parameter" read:"required"`
	Figure    string      `json:"figure" read:"required"`
	Equals    fixed.Micro `json:"equals" read:"required"`
	// From and To are the range to look in. One that is nil is chosen from the parameter's present value.
	From *fixed.Micro `json:"from,omitzero"`
	To   *fixed.Micro `json:"to,omitzero"`
}

// Solved answers a [Solve].
type Solved struct {
	Parameter string      `json:"parameter"`
	Figure    string      `json:"figure"`
	Equals    fixed.Micro `json:"equals"`
	// Value is the nearest to the crossing that was found to meet the target.
	Value fixed.Micro `json:"value"`
	// Low and High are the nearest values on each side at which the figure's interval was found to
	// leave the target out. Where there is none, it is that end of the range.
	Low  fixed.Micro `json:"low"`
	High fixed.Micro `json:"high"`
	// From and To are the range that was searched.
	From fixed.Micro `json:"from"`
	To   fixed.Micro `json:"to"`
}

func (s *Solve) check(r *validate.Report, p *Plan, figures []Figure, limits lab.Limits) {
	r.Name("/solve/parameter", s.Parameter)
	switch figure, known := s.figureAmong(figures); {
	case figure == nil:
		r.Unknown("/solve/figure", "figure", s.Figure, func() []string { return known })
	case figure.IsShare:
		r.Fraction("/solve/equals", s.Equals)
	default:
		validate.Range(r, "/solve/equals", s.Equals, 0, maxValue)
	}
	if s.From != nil {
		validate.Range(r, "/solve/from", *s.From, -maxValue, maxValue)
	}
	if s.To != nil {
		validate.Range(r, "/solve/to", *s.To, -maxValue, maxValue)
	}
	if s.From != nil && s.To != nil && *s.To <= *s.From {
		r.Addf("/solve/to", "is %v, and must be over from; give the highest value to try", *s.To)
	}
	if p.Sweep.Parameter != "" {
		r.Addf("/solve", "cannot be sent with sweep; ask for one at a time")
	}
	if p.fights() > limits.Fights/solveRuns {
		r.Addf("/fights", "is %d, and solving counts as %d runs, but one call plays at most %d; use %d or fewer", p.fights(), solveRuns, limits.Fights, limits.Fights/solveRuns)
	}
}

func (s *Solve) figureAmong(figures []Figure) (figure *Figure, known []string) {
	for _, f := range figures {
		known = append(known, f.Name)
	}
	if name, found := names.Among(s.Figure, known); found {
		figure = &figures[slices.Index(known, name)]
	}
	return figure, known
}

// solver tries values of a parameter, all on the same dice. A value far from the
// answer shows that in a few fights, so only those near it cost a whole run.
type solver[W Worker, O any] struct {
	*Solve
	runner    *Runner
	figure    Figure
	parameter Parameter[Fight[W, O]]
	// unit is the parameter's smallest step.
	unit fixed.Micro
	// budget is how many more fights may be played.
	budget int
	// best is the trial of the first probe that meets the target.
	best   *trial[W, O]
	probes probes
}

func solveFor[W Worker, O any](ctx context.Context, r *Runner, solve *Solve, fight Fight[W, O]) (*Simulation[W, O], error) {
	// A mistake in the fight as sent is no fault of the parameter's.
	if _, err := newTrial(ctx, r, fight); err != nil {
		return nil, err
	}
	parameter, err := fight.Vary(pathOf(solve.Parameter))
	if err != nil {
		return nil, decode.Under("/solve", err)
	}
	figure, _ := solve.figureAmong(fight.Figures())
	s := &solver[W, O]{Solve: solve, runner: r, figure: *figure, parameter: parameter, budget: max(solveRuns*r.run.Fights, leastBudget)}
	from, to, err := s.chooseRange(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.tryEnds(ctx, from, to); err != nil {
		return nil, err
	}
	if err := s.narrow(ctx); err != nil {
		return nil, err
	}
	if err := s.best.playTo(ctx, r.run.Fights); err != nil {
		return nil, err
	}

	low, high := s.probes.answer(shortEdge), s.probes.answer(farEdge)
	solved := &Solved{solve.Parameter, figure.Name, solve.Equals, s.probes.answer(crossing), min(low, high), max(low, high), from, to}
	return &Simulation[W, O]{Run: r.run, Fight: s.best.sides[0], Outcome: s.best.outcome(0), Solved: solved}, nil
}

// tryEnds puts the end that falls short first.
func (s *solver[W, O]) tryEnds(ctx context.Context, from, to fixed.Micro) (err error) {
	ends, trials := make(probes, 2), make([]*trial[W, O], 2)
	if ends[0], trials[0], err = s.try(ctx, from, "/solve/from"); err != nil {
		return err
	}
	if ends[1], trials[1], err = s.try(ctx, to, "/solve/to"); err != nil {
		return err
	}
	if min(ends[0].gap, ends[1].gap) == 0 { // A figure that only touches the target meets it from the other side.
		s.figure.MoreIsBetter = !s.figure.MoreIsBetter
		ends[0].gap, ends[1].gap = -ends[0].gap, -ends[1].gap
	}
	if ends[0].isPast(crossing) == ends[1].isPast(crossing) {
		return s.noCrossing(ctx, ends, trials)
	}
	if ends[0].isPast(crossing) {
		slices.Reverse(ends)
		slices.Reverse(trials)
	}
	s.probes, s.best = ends, trials[1]
	return nil
}

func (s *solver[W, O]) noCrossing(ctx context.Context, ends probes, trials []*trial[W, O]) error {
	var gave [2]string
	for i, t := range trials {
		if err := t.playTo(ctx, s.runner.run.Fights); err != nil {
			return err
		}
		gave[i] = fmt.Sprintf("%v at %v", t.result(0).Estimates[s.figure.Name].Mean, ends[i].value)
	}
	return fault.At(fault.InvalidRequest, "/solve", "%s does not cross %v in this range of %s: it is %s, and %s; give another range, or another parameter",
		s.figure.Name, s.Equals, names.Quote(s.Parameter), gave[0], gave[1])
}

// narrow closes in on the crossing and the two edges, until each is found or the budget is spent.
func (s *solver[W, O]) narrow(ctx context.Context) error {
	fights := s.runner.run.Fights
	searches := []*search{{level: crossing}, {level: shortEdge}, {level: farEdge}}
	// The best trial has yet to be played to its end.
	for s.budget >= fights+fights-s.best.played {
		next, value := s.probes.next(searches, s.unit)
		if next == nil {
			break
		}
		p, t, err := s.try(ctx, value, "/solve")
		if err != nil {
			return err
		}
		s.probes.add(p)
		next.note(p)
		if s.probes.answer(crossing) == value {
			s.best = t
		}
	}
	return nil
}

// try plays twice as many fights at each stage, until the figure is clearly on one side of the target or the run is whole.
func (s *solver[W, O]) try(ctx context.Context, value fixed.Micro, pointer string) (probe, *trial[W, O], error) {
	t, err := s.trialAt(ctx, value, pointer)
	if err != nil {
		return probe{}, nil, err
	}
	whole := s.runner.run.Fights
	for fights := s.pilot(); ; fights = min(2*fights, whole) {
		result, err := s.playTo(ctx, t, fights)
		if err != nil {
			return probe{}, nil, err
		}
		e, found := result.Estimates[s.figure.Name]
		if !found && fights == whole {
			return probe{}, nil, s.noFigure(pointer, value, result)
		}
		gap, margin := e.Mean-s.Equals, e.Mean-e.Low
		if gap < 0 {
			margin = e.High - e.Mean
		}
		doubt := 2 * margin // That is four standard errors.
		if !s.figure.IsShare {
			doubt += 4 * fixed.One / fixed.Micro(fights) // A mean's interval does not allow for what is too rare to have come up yet.
		}
		isClear := found && abs(gap) > doubt
		if !s.figure.MoreIsBetter {
			gap = -gap
		}
		if isClear || fights == whole {
			margin = fixed.Micro(float64(margin) * math.Sqrt(float64(fights)/float64(whole)))
			return probe{value, gap, margin}, t, nil
		}
	}
}

func (s *solver[W, O]) pilot() int {
	whole := s.runner.run.Fights
	return min(max((whole+pilotPart-1)/pilotPart, leastPilot), whole)
}

func (s *solver[W, O]) trialAt(ctx context.Context, value fixed.Micro, pointer string) (*trial[W, O], error) {
	t, err := trialAt(ctx, s.runner, value.Append(nil), s.parameter)
	if err != nil {
		return nil, cannotSet(pointer, s.Parameter, value.Append(nil), err)
	}
	return t, nil
}

func (s *solver[W, O]) playTo(ctx context.Context, t *trial[W, O], fights int) (Result, error) {
	s.budget -= fights - t.played
	err := t.playTo(ctx, fights)
	return t.result(0), err
}

func (s *solver[W, O]) noFigure(pointer string, value fixed.Micro, result Result) error {
	at := fmt.Sprintf("with %s at %v", names.Quote(s.Parameter), value)
	if result.NoWay != "" {
		return fault.At(fault.InvalidRequest, pointer, "%s the player finds no way, so there is no %s; give a range in which there is one. %s", at, s.figure.Name, result.NoWay)
	}
	return fault.At(fault.InvalidRequest, pointer, "%s is over %s, and %s there are none; give a range in which there are, or another figure", s.figure.Name, s.figure.Over, at)
}

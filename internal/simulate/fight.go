package simulate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

// fight is an experiment under one rule set.
type fight struct {
	*Experiment
	set *rules.Set
}

type anyFight = experiment.Fight[*worker, Outcome]

func (e *Experiment) under(set *rules.Set) anyFight { return fight{e, set} }

// AllAttackers lists the one attacker, or the several.
func (e *Experiment) AllAttackers() []mercy.Attacker {
	if e.Attacker != nil {
		return []mercy.Attacker{*e.Attacker}
	}
	return e.Attackers
}

type worker struct {
	fight   *mercy.Fight
	luck    dice.Dice
	isBrawl bool
	// byStrikes counts the fights of each length, up to the longest allowed.
	byStrikes []int
	// endings keep the strikes of their first fight.
	endings experiment.Endings[way, int]
}

// way is how a fight ended.
type way struct {
	lost, maimed bool
	status       mercy.Status
	cause        mercy.Cause
}

type ending = experiment.Ending[way, int]

func (f fight) NewWorker(run experiment.Run, stop func() error) (*worker, error) {
	request := mercy.FightRequest{
		Attackers: f.AllAttackers(), Defender: f.Defender, Target: f.Target.Target, Aim: f.Aim, HoursBetween: f.HoursBetween, DeathOnDowned: f.DeathOnDowned, Stop: stop,
	}
	if dodge := f.Target.DodgeChance; dodge != nil {
		request.Target.DodgeChance, request.NoDodge = *dodge, *dodge == 0
	}
	played, err := f.set.Mercy().NewFight(&request)
	if err != nil {
		return nil, f.asSent(err)
	}
	return &worker{fight: played, luck: dice.New(run.Stem()), isBrawl: f.Defender != nil, byStrikes: make([]int, f.maxStrikes()+1)}, nil
}

// asSent points the mistakes of a lone attacker at its own field.
func (e *Experiment) asSent(err error) error {
	if e.Attacker == nil {
		return err
	}
	return fault.Reworded(err, func(mistake *fault.Field) {
		if rest, found := strings.CutPrefix(mistake.Pointer, "/attackers/0"); found {
			mistake.Pointer = "/attacker" + rest
		}
	})
}

func (w *worker) Play(n int, into *experiment.Sample) error {
	result := w.fight.Play(w.luck.Fork(n), len(w.byStrikes)-1)
	sample(&result, w.isBrawl, into)
	w.byStrikes[result.Strikes]++
	w.endings.Add(ending{Way: way{result.Lost, result.Maimed, result.Status, result.Cause}, Detail: result.Strikes, First: n, Fights: 1})
	return nil
}

func (f fight) Outcome(run experiment.Run, workers []*worker, result experiment.Result) Outcome {
	o := Outcome{Figures: experiment.FiguresOf[Figures](result.Estimates), Ignored: f.ignoredBy(f.set)}
	for length := range f.maxStrikes() + 1 {
		bar := Bar{Strikes: length}
		for _, w := range workers {
			bar.Fights += w.byStrikes[length]
		}
		if bar.Fights > 0 {
			o.Histogram = append(o.Histogram, bar)
		}
	}

	var endings experiment.Endings[way, int]
	for _, w := range workers {
		endings.Add(w.endings...)
	}
	slices.SortFunc(endings, func(a, b ending) int {
		return cmp.Or(cmp.Compare(a.Way.status, b.Way.status), cmp.Compare(a.Way.cause, b.Way.cause), a.First-b.First)
	})
	var kinds []Cause
	for _, e := range endings {
		kind := Cause{Status: e.Way.status, Cause: e.Way.cause, Lost: e.Way.lost}
		o.Examples = append(o.Examples, Example{kind.Status, kind.Cause, kind.Lost, e.Way.maimed, e.Detail, run.SeedOf(e.First)})
		if !slices.Contains(kinds, kind) {
			kinds, o.Causes = append(kinds, kind), append(o.Causes, kind)
		}
		cause := &o.Causes[slices.Index(kinds, kind)]
		cause.Fights += e.Fights
		cause.Share = experiment.Share(cause.Fights, run.Fights)
	}
	slices.SortStableFunc(o.Causes, func(a, b Cause) int { return b.Fights - a.Fights })
	return o
}

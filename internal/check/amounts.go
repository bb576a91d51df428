package check

import (
	"cmp"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// luckySeed's first roll for an ending is 0, which any chance beats, and its next two are under 0.07.
const luckySeed = "lucky/166523178"

// winningAmount is nil, which counts as 1, if the next roll succeeds anyway.
// Otherwise it is the least whole amount that lifts the chance over that roll.
func winningAmount(chance *pacifist.Chance, v *view) *fixed.Milli {
	if chance == nil {
		return nil
	}
	roll := dice.New(luckySeed).Fork(v.rolls + 1).Roll("ending")
	weighted := int64(chance.FullHealth)*int64(v.BossHealth) + int64(chance.NoHealth)*v.hurt()
	if times := fixed.MulDivUp(v.StartHealth, roll+1, weighted); times > 1 {
		return new(min(times, validate.MaxAmount/fixed.Unit) * fixed.Unit)
	}
	return nil
}

// filler gives the amount with which an action or a source fills the first open meter that goes by amount, or 0.
func (f *foe) filler(cause string) func(*view) fixed.Milli {
	var helped []int
	for i, leaf := range f.leaves {
		if leaf.helpFrom(cause) > 0 {
			helped = append(helped, i)
		}
	}
	return func(v *view) fixed.Milli {
		for _, i := range helped {
			if v.Status == pacifist.StatusTracking && v.Nodes[i].Started && !v.Nodes[i].Met {
				return f.leaves[i].amountToFill(cause, v.Nodes[i].Value, v.now-v.Nodes[i].Since)
			}
		}
		return 0
	}
}

// helpOf gives, by folded name, how far an amount of 1 moves a meter that goes by amount toward its goal.
func (f *foe) helpOf(meter *pacifist.Meter) map[string]fixed.Milli {
	if meter == nil || !meter.ByAmount {
		return nil
	}
	help := map[string]fixed.Milli{}
	for name, change := range meter.Changes {
		for _, spelt := range []string{name, f.sources.named(name).name} {
			help[names.Fold(spelt)] = change * direction(meter)
		}
	}
	return help
}

func (l *leaf) helpFrom(cause string) fixed.Milli { return l.help[names.Fold(cause)] }

// amountToFill takes how far the meter had come, and how long it has drifted since.
func (l *leaf) amountToFill(cause string, travelled, age fixed.Milli) fixed.Milli {
	meter := l.rules.Meter
	span := (meter.To - meter.From) * direction(meter)
	drifted := min(fixed.MulDiv(meter.DriftPerSecond*direction(meter), age, fixed.Unit), span)
	// The core may round a drift the other way.
	left := min(span-travelled-max(drifted, -span)+fixed.Milli(bit(drifted != 0)), span)
	return min(fixed.MulDivUp(left, fixed.Unit, l.helpFrom(cause)), validate.MaxAmount)
}

func direction(meter *pacifist.Meter) fixed.Milli {
	return fixed.Milli(cmp.Compare(meter.To, meter.From))
}

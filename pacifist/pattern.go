package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// Pattern is the boss's attacks, which go on until there is a result.
type Pattern struct {
	// Every is the time between repeats, and 0 for none.
	Every   fixed.Milli `json:"every" solve:"above0"`
	Attacks []Attack    `json:"attacks"`
	// From is [FromAttempt] when empty.
	From PatternFrom `json:"from,omitzero"`
}

// Attack is timed from the start of its pattern.
type Attack struct {
	Name  string      `json:"name" read:"required"`
	At    fixed.Milli `json:"at"`
	Until fixed.Milli `json:"until"`
}

func (p *Pattern) validate(r *validate.Report) {
	r.Time("/every", p.Every)
	validate.OptionalOneOf(r, "/from", p.From)
	r.Length("/attacks", len(p.Attacks), maxAttacks)
	for i, attack := range p.Attacks {
		r.Item("/attacks", i, func() {
			r.Name("/name", attack.Name)
			r.Time("/at", attack.At)
			r.Time("/until", attack.Until)
			if attack.Until < attack.At {
				r.Addf("/until", "is %v, before the attack starts at %v; give the time at which it ends", attack.Until, attack.At)
			}
		})
	}
}

// AttacksBetween reports whether any attack is under way between two times, which count from the start of the pattern.
func (p *Pattern) AttacksBetween(start, end fixed.Milli) bool {
	return slices.ContainsFunc(p.Attacks, func(attack Attack) bool {
		var shift fixed.Milli // This leads to the first repeat that is not over by start.
		if p.Every > 0 && attack.Until < start {
			shift = fixed.MulDivUp(start-attack.Until, 1, p.Every) * p.Every
		}
		return attack.At+shift < end && attack.Until+shift >= start
	})
}

// pattern is the starts and ends of attacks, in their order within one repeat.
type pattern struct {
	period       fixed.Milli
	marks        []mark
	fromTracking bool
}

type mark struct {
	first  fixed.Milli // This is when it first falls.
	begun  fixed.Milli // For an end, this is when its attack first starts. For a start it is never.
	tie    int
	signal Signal
}

func compilePattern(rules *Pattern, boss string) pattern {
	// A pattern that plays once has a period that no clock reaches.
	p := pattern{period: cmp.Or(rules.Every, 2*maxTimer), fromTracking: rules.From == FromTracking}
	for _, attack := range rules.Attacks {
		start := Signal{Type: SignalBossAttack, Name: attack.Name, Key: "attack." + attack.Name, Caption: boss + " attacks."}
		end := Signal{Type: SignalBossAttackEnd, Name: attack.Name, Key: "attack_end." + attack.Name}
		// One attack ends before the next starts, but never before its own start.
		p.marks = append(p.marks, mark{attack.At, never, 0, start}, mark{attack.Until, attack.At, cmp.Compare(attack.At, attack.Until), end})
	}
	slices.SortStableFunc(p.marks, func(a, b mark) int {
		return cmp.Or(cmp.Compare(a.first%p.period, b.first%p.period), a.tie-b.tie)
	})
	return p
}

// count is how many times something that first falls at first has fallen by clock.
func (p *pattern) count(first, clock fixed.Milli) fixed.Milli {
	if clock < first {
		return 0
	}
	return (clock-first)/p.period + 1
}

// startsBetween counts the attacks that start later than from, and up to until.
func (p *pattern) startsBetween(from, until fixed.Milli) (starts int) {
	for i := range p.marks {
		if m := &p.marks[i]; m.begun == never {
			starts += int(p.count(m.first, until) - p.count(m.first, from))
		}
	}
	return starts
}

// after is the time of the first mark later than clock, or never.
func (p *pattern) after(clock fixed.Milli) fixed.Milli {
	next := never
	for i := range p.marks {
		first := p.marks[i].first
		if at := first + p.count(first, clock)*p.period; at <= maxTimer {
			next = earliest(next, at)
		}
	}
	return next
}

// backward offers keep the marks later than from and up to until, latest
// first, until a whole repeat passes in which keep takes none.
func (p *pattern) backward(from, until fixed.Milli, keep func(clock fixed.Milli, signal *Signal) bool) {
	latest := until - until%p.period
	for start := latest; start >= 0 && start+p.period > from; start -= p.period {
		kept := start == latest // That repeat may have barely begun.
		for i := len(p.marks) - 1; i >= 0; i-- {
			m := &p.marks[i]
			if at := start + m.first%p.period; at >= m.first && from < at && at <= until {
				kept = keep(at, &m.signal) || kept
			}
		}
		if !kept {
			return
		}
	}
}

func (f *foe) attacking() bool { return f.Result == "" && f.PatternStart != never }

func (f *foe) patternClock() fixed.Milli { return f.clock - f.PatternStart }

// startPattern plays the pattern from its beginning, and ends the attacks that this cuts short.
func (f *foe) startPattern() {
	for i := range f.pattern.marks {
		m := &f.pattern.marks[i]
		if f.attacking() && m.begun != never && f.pattern.count(m.begun, f.patternClock()) > f.pattern.count(m.first, f.patternClock()) {
			f.signal(&m.signal, "")
		}
	}
	f.PatternStart = f.clock
	if f.attacking() {
		f.signalAttacks(-1) // An attack at 0 comes before the clock first moves.
	}
}

// signalAttacks notes the marks of the pattern from just after a time on its clock until now.
func (f *foe) signalAttacks(after fixed.Milli) {
	f.fight.spend(visiting, len(f.pattern.marks))
	before := f.journal.size()
	f.journal.addAttacks(f.now, after, f.patternClock())
	f.fight.spend(attacking, f.journal.size()-before)
}

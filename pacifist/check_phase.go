package pacifist

import (
	"strconv"

	"github.com/rulesd/rulesd/base/validate"
)

type phaseCheck int

func compilePhase(r *validate.Report, phase int) question {
	validate.Range(r, "", phase, 1, maxCount)
	return phaseCheck(phase)
}

func (k phaseCheck) holds(f *foe, _ *input) bool { return f.Phase == int(k) }

func (k phaseCheck) hint(_ *foe, h *hint, wanted bool) {
	h.say(either(wanted, sayPhase, sayNotPhase), verbatim(strconv.Itoa(int(k))))
}

func (k phaseCheck) String() string { return "phase " + strconv.Itoa(int(k)) }

func (k phaseCheck) claim(*Profile) *claim { return equals(phaseFact{}, int64(k-1), maxCount) }

// phaseFact is the phase, less 1.
type phaseFact struct{}

func (phaseFact) value(f *foe) (int64, bool) { return int64(f.Phase - 1), true }

func (phaseFact) moves(m *mover, _ *bound, values []int64) []Move {
	return convert(values, func(value int64) Move {
		event := Event{Type: EventPhase, Phase: int(value) + 1, Target: m.target}
		return func(at *Position) (Event, bool) { return event, at.Phase != event.Phase }
	})
}

func (phaseFact) setAtStart(start *Start, _ *bound, value int64) { start.Phase = int(value) + 1 }

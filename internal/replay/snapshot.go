package replay

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// mover takes recorded snapshots to other rules. A snapshot knows its triggers and
// its drift by their places, which mean something else once a list has changed.
type mover struct {
	source lookup.Source
	to     *rules.Set
	// alignments spares the records of one version from lining up the same triggers again.
	alignments map[foeOfVersion][]rules.Pair
}

type foeOfVersion struct{ hash, foe string }

// moving is the part of a snapshot, or of one of its foes, that goes by places.
type moving struct {
	foe          string
	variables    *[]pacifist.VariableValue
	carry, spent *[]int
}

// move makes a snapshot look as if the new rules had made it. ref names the rules that did.
func (m *mover) move(ctx context.Context, s *pacifist.State, ref string) error {
	parts := []moving{{"", &s.Variables, &s.DriftCarry, &s.SpentTriggers}}
	for i := range s.Foes {
		f := &s.Foes[i]
		parts = append(parts, moving{f.Name, &f.Variables, &f.DriftCarry, &f.SpentTriggers})
	}
	if !lookup.Plays(m.to, s) && slices.ContainsFunc(parts, func(p moving) bool { return len(*p.variables)+len(*p.spent) > 0 }) {
		from, err := lookup.ByContent(ctx, m.source, ref, s)
		if err != nil {
			return err
		}
		if !lookup.Plays(from, s) {
			return fault.New(fault.RulesDiffer, "%s no longer has the content that made the recorded snapshot, so its variables and triggers cannot be told apart", from)
		}
		for _, part := range parts {
			// The core refuses a snapshot whose foes are not its own.
			if old, fresh := rulesOfFoe(from, part.foe), rulesOfFoe(m.to, part.foe); old != nil && fresh != nil {
				part.moveVariables(old, fresh)
				part.moveTriggers(m.alignment(foeOfVersion{from.Hash(), part.foe}, old, fresh))
			}
		}
	}
	s.RulesHash = m.to.Hash()
	return nil
}

// rulesOfFoe gives the whole section for an empty name, and nil for a foe that the set lacks.
func rulesOfFoe(set *rules.Set, name string) *pacifist.Rules {
	section := set.Document().Pacifist
	if name == "" {
		return section
	}
	if i := slices.IndexFunc(section.Foes, func(f pacifist.Foe) bool { return f.Name == name }); i >= 0 {
		return section.Foes[i].Pacifist
	}
	return nil
}

func (m *mover) alignment(key foeOfVersion, old, fresh *pacifist.Rules) []rules.Pair {
	if _, known := m.alignments[key]; !known {
		m.alignments[key] = rules.AlignTriggers(old.Triggers, fresh.Triggers)
	}
	return m.alignments[key]
}

// moveVariables drops those that are gone. It makes up no value for a new one, whose past nobody knows, so the core refuses that snapshot.
func (p moving) moveVariables(old, fresh *pacifist.Rules) {
	recorded, carries := *p.variables, *p.carry
	carryOf := map[string]int{}
	for _, v := range recorded {
		if old.Variables[v.Name].Drift != 0 && len(carries) > 0 {
			carryOf[v.Name], carries = carries[0], carries[1:]
		}
	}
	*p.variables, *p.carry = nil, nil
	for _, v := range recorded {
		kept, isKept := fresh.Variables[v.Name]
		if isKept {
			*p.variables = append(*p.variables, v)
		}
		if kept.Drift != 0 {
			*p.carry = append(*p.carry, carryOf[v.Name])
		}
	}
}

func (p moving) moveTriggers(pairs []rules.Pair) {
	recorded := *p.spent
	*p.spent = nil
	for _, pair := range pairs {
		if pair.To >= 0 && slices.Contains(recorded, pair.From) {
			*p.spent = append(*p.spent, pair.To)
		}
	}
}

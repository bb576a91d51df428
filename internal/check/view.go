package check

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// view is how one foe stands in a snapshot.
type view struct {
	pacifist.FoeState
	// now is the route's clock too, since no search interrupts it.
	now         fixed.Milli
	rolls       int
	alone, down bool
	// flags are folded and sorted, with the shared ones among them.
	flags []string
	story world
}

func (f *foe) in(s *pacifist.State) *view {
	v := &view{now: s.Now, rolls: s.Rolls, alone: true, down: s.Players[0].Down}
	v.FoeState = pacifist.FoeState{
		Status: s.Status, Result: s.Result, Ending: s.Ending, ResolvedAt: s.ResolvedAt, Disqualifier: s.Disqualifier,
		BossHealth: s.BossHealth, StartHealth: s.StartHealth, Phase: s.Phase, Flags: s.Flags, Timer: s.Timer, Nodes: s.Nodes,
	}
	for i := range s.Foes {
		if other := &s.Foes[i]; other.Name == f.name {
			v.FoeState = *other
		} else if other.Result == "" {
			v.alone = false
		}
	}
	v.flags = slices.Concat(v.Flags, v.SharedFlags)
	for i, flag := range v.flags {
		v.flags[i] = names.Fold(flag)
	}
	slices.Sort(v.flags)
	if f.storyAsked > 0 {
		v.story = world{}
		v.story.add(s.Story)
	}
	return v
}

func (v *view) hurt() int64 { return int64(v.StartHealth - v.BossHealth) }

// value knows every fact but the source of a blow, which is for the next move to choose.
func (v *view) value(about fact) (value int64, known bool) {
	switch about.topic {
	case aboutHurt:
		return v.hurt(), true
	case aboutFlag:
		_, set := slices.BinarySearch(v.flags, about.flag)
		return bit(set), true
	case aboutPhase:
		return int64(v.Phase - 1), true
	case aboutStory:
		return v.story[about], true
	case aboutAlone:
		return bit(v.alone), true
	case aboutStatus:
		return statusValue(v.Status), true
	}
	return 0, false
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// isMet reports whether the condition stands met, with the choice still to come.
func (v *view) isMet() bool {
	return v.Status == pacifist.StatusConditionComplete || v.Status == pacifist.StatusChoiceOffered
}

type fingerprint [sha256.Size]byte

// fingerprint is the same for foes with the same rules and the same future.
func (v *view) fingerprint() fingerprint {
	if v.Result != "" {
		return fingerprint{}
	}
	key := []byte(v.Status)
	for _, n := range [...]int64{int64(max(-1, v.Timer-v.now)), v.hurt(), int64(v.Phase), bit(v.alone), bit(v.down), int64(len(v.flags))} {
		key = binary.AppendVarint(key, n)
	}
	for _, flag := range v.flags {
		key = append(append(key, flag...), 0)
	}
	for _, node := range v.Nodes {
		age := v.now - node.Since
		if v.isMet() {
			age = node.Since
		}
		switch {
		case node.Met:
			key = append(key, 'm')
		case !node.Started:
			key = append(key, '-')
		case node.Waiting:
			key = append(key, 'w')
			fallthrough
		default:
			key = binary.AppendVarint(binary.AppendVarint(append(key, 'o'), int64(node.Value)), int64(age))
		}
	}
	return sha256.Sum256(key)
}

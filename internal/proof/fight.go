package proof

import (
	"context"
	"fmt"
	"math/big"
	"strconv"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// fight is one of a campaign's, with its rules.
type fight struct {
	campaign.Fight
	gate  campaign.Gate
	index int
	*boss
	// isClosed is set if the past has closed it. It then has no stage.
	isClosed bool
	// stage is the one in which it can open, or for an optional fight the first.
	stage int
	// place is a required fight's among those that are not closed, and awaited has a bit for that of each that it waits for, however indirectly.
	place   int
	awaited big.Int
	// shuts has the fights of its stage that it awaits and that have a when.
	shuts []*fight
	// closed is 1 once it can never open again. It is nil for a fight that always comes back.
	closed *counter
	// forgets has the counters that nothing asks about once it is finished.
	forgets []*counter
}

func (f *fight) awaits(other *fight) bool { return f.awaited.Bit(other.place) == 1 }

// boss is a pacifist set, which several fights may share, and what has been learnt of it.
type boss struct {
	set   *rules.Set
	gifts check.Gifts
	// asked has every flag of the story that it reads, as it spells them. They are read through questions, or else counted.
	asked     []string
	questions []*story.Check
	counted   []string
	// outcomes is keyed by all that it can tell of a story, and by "" for one that is not known.
	outcomes map[string]*check.Outcomes
}

func findFights(ctx context.Context, source lookup.Source, core *campaign.Core) ([]*fight, error) {
	fights, bosses := make([]*fight, len(core.Fights)), map[string]*boss{}
	for i, f := range core.Fights {
		set, err := source.Find(ctx, f.Rules)
		if err == nil {
			set, err = lookup.Prepare(ctx, set, rules.Pacifist, nil, lookup.Pointers{})
		}
		if fault.Is(err, fault.UnknownRules) || fault.Is(err, fault.InvalidRequest) {
			err = fault.At(fault.From(err).Code, "/rules", "the fight %s has no rules: %s", names.Quote(f.Name), fault.From(err).Message)
		}
		if err != nil {
			return nil, err
		}
		if bosses[set.String()] == nil {
			bosses[set.String()] = newBoss(set)
		}
		fights[i] = &fight{Fight: f, gate: core.Gates[i], index: i, boss: bosses[set.String()]}
	}
	return fights, nil
}

func newBoss(set *rules.Set) *boss {
	b := &boss{set: set, gifts: check.GiftsOf(set.Pacifist()), asked: set.Pacifist().AskedStory(), outcomes: map[string]*check.Outcomes{}}
	b.questions, b.counted = set.Pacifist().StoryQuestions()
	return b
}

// flagsAsked lists, folded, those that its when or its rules read.
func (f *fight) flagsAsked() []string {
	flags := flagsOf(f.gate.When)
	for _, flag := range f.asked {
		flags = append(flags, names.Fold(flag))
	}
	return flags
}

func flagsOf(when *story.Check) (flags []string) {
	for test := range when.Tests() {
		flags = append(flags, test.Flags...)
	}
	return flags
}

// outcomesIn searches once for all the stories that the boss cannot tell apart.
func (b *boss) outcomesIn(told story.Tally, search *check.OutcomeSearch) *check.Outcomes {
	key := []byte("in")
	for _, question := range b.questions {
		key = strconv.AppendBool(key, question.Holds(told))
	}
	for _, flag := range b.counted {
		key = fmt.Append(key, " ", told[flag])
	}
	switch {
	case b.outcomes[string(key)] != nil:
	case search.IsSpent():
		return b.outcomesInAnyStory(search)
	default:
		b.outcomes[string(key)] = search.In(b.set.Pacifist(), told)
	}
	return b.outcomes[string(key)]
}

func (b *boss) outcomesInAnyStory(search *check.OutcomeSearch) *check.Outcomes {
	if b.outcomes[""] == nil {
		b.outcomes[""] = search.InAnyStory(b.set.Pacifist())
	}
	return b.outcomes[""]
}

func (f *fight) choiceOf(o *check.Outcome) Choice { return Choice{f.Name, o.Result, o.Ending} }

// isEndedBy reports whether an outcome finishes the fight, if any is meant to.
func (f *fight) isEndedBy(o *check.Outcome) bool {
	return f.Repeat == campaign.Always || f.Repeat.IsFinishedBy(o.Result)
}

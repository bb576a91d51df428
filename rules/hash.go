package rules

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/pacifist"
)

// hashes identify a set's parameters, with their words for people and without.
// Snapshots hold both, so neither may change for a document that a release has read.
type hashes struct{ content, mechanics string }

func (d *Document) hashes() hashes {
	var content string
	switch {
	case d.Pacifist != nil:
		content = hashOf(withoutOrigins(*d.Pacifist))
	case d.Campaign != nil:
		content = hashOf(d.Campaign)
	default:
		content = hashOf(d.Mercy)
	}
	return hashes{content, d.mechanicsHash(content)}
}

func (d *Document) mechanicsHash(contentHash string) string {
	if d.Pacifist == nil {
		return contentHash
	}
	return hashOf(withoutOrigins(*withoutWords(*d.Pacifist)))
}

func hashOf(section any) string {
	sum := sha256.Sum256(encode.JSON(section))
	return hex.EncodeToString(sum[:16])
}

// withoutOrigins keeps a hash from depending on how a database has numbered the foes' versions.
func withoutOrigins(group pacifist.Rules) *pacifist.Rules {
	group.Foes = slices.Clone(group.Foes)
	for i := range group.Foes {
		group.Foes[i].Rules = ""
	}
	return &group
}

// withoutWords clears what only people read. A lone boss's name stays, since an event's target may use it.
func withoutWords(rules pacifist.Rules) *pacifist.Rules {
	rules.Captions, rules.Labels, rules.Condition = pacifist.Captions{}, nil, withoutMeterNames(rules.Condition)
	rules.Milestones, rules.Endings, rules.Foes = slices.Clone(rules.Milestones), slices.Clone(rules.Endings), slices.Clone(rules.Foes)
	for i := range rules.Milestones {
		rules.Milestones[i].Caption = ""
	}
	for i := range rules.Endings {
		rules.Endings[i].Consequence = ""
	}
	rules.Outcomes = pacifist.Outcomes{Spared: withoutConsequence(rules.Outcomes.Spared), Defeated: withoutConsequence(rules.Outcomes.Defeated)}
	for i, foe := range rules.Foes {
		if foe.Pacifist != nil {
			rules.Foes[i].Pacifist = withoutWords(*foe.Pacifist)
			rules.Boss.Name, rules.Foes[i].Pacifist.Boss.Name = "", ""
		}
	}
	return &rules
}

func withoutConsequence(outcome *pacifist.Outcome) *pacifist.Outcome {
	if outcome == nil {
		return nil
	}
	bare := *outcome
	bare.Consequence = ""
	return &bare
}

func withoutMeterNames(condition pacifist.Condition) pacifist.Condition {
	if condition.Meter != nil {
		condition.Meter = new(*condition.Meter)
		condition.Meter.Name = ""
	}
	for _, children := range []*[]pacifist.Condition{&condition.All, &condition.Any, &condition.Then} {
		*children = slices.Clone(*children)
		for i, child := range *children {
			(*children)[i] = withoutMeterNames(child)
		}
	}
	return condition
}

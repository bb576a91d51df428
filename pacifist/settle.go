package pacifist

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// This file turns the results of the foes into the result of the fight.

// settle tells the foes of each other's results, which may bring more, and ends the fight when all have one.
func (g *fight) settle() {
	for g.Result == "" {
		if g.resultOfFoes() != "" {
			g.conclude()
			break
		}
		told := g.announce()
		if !told {
			return
		}
		g.nextBatch()
		for _, f := range g.foes {
			f.considerOpening(nil)
			f.review(f.asksAlone || len(f.sharedFlags.names) > 0)
			f.runUntil(f.now)
		}
	}
	if g.Status == StatusResolving && !g.endingPlays() {
		g.enter(lastStatus(g.Result), "settled")
		g.openExit()
	}
}

// endingPlays is for a fight that has its result.
func (g *fight) endingPlays() bool {
	return slices.ContainsFunc(g.foes, func(f *foe) bool { return f.Timer != never })
}

// announce reports whether there was any new result to tell of.
func (g *fight) announce() (told bool) {
	for _, ended := range g.foes {
		if ended.Result == "" || ended.announced || ended.lastEvent != nil && ended.lastEvent.waiting != 0 {
			continue
		}
		ended.announced, told = true, true
		g.standing--
		for _, other := range g.foes {
			if other.Result == "" {
				other.shareFlags(ended.gives.StoryFlags)
			}
		}
	}
	return told
}

// resultOfFoes is empty until every foe has one.
func (g *fight) resultOfFoes() Result {
	result := g.foes[0].Result
	for _, f := range g.foes {
		switch f.Result {
		case "":
			return ""
		case result:
		default:
			result = Mixed
		}
	}
	return result
}

// statusOfFoes is the group's status, unless it has been reset after its result.
func (g *fight) statusOfFoes() Status {
	switch {
	case g.Result == "":
		return statusWhile(g.offered())
	case g.endingPlays():
		return StatusResolving
	}
	return lastStatus(g.Result)
}

func (g *fight) conclude() {
	g.describeResult()
	g.Interrupted = false
	g.enter(StatusResolving, "foes_resolved")
	g.endFight()
}

// describeResult derives the result from the foes', whatever a snapshot said. The last of them to end gives the claimant and the time.
func (g *fight) describeResult() {
	g.Result, g.Claimant, g.ResolvedAt, g.ResolutionID, g.Rewards, g.StoryFlags = g.resultOfFoes(), "", never, "", nil, nil
	g.Ending = ""
	if g.Result == "" {
		return
	}
	for _, f := range g.foes {
		if f.ResolvedAt >= g.ResolvedAt {
			g.Claimant, g.ResolvedAt = f.Claimant, f.ResolvedAt
		}
		g.Rewards, g.StoryFlags = append(g.Rewards, f.gives.Rewards...), append(g.StoryFlags, f.gives.StoryFlags...)
	}
	if end := g.ownEnding(); end != nil {
		g.Ending, g.Rewards, g.StoryFlags = end.Name, append(g.Rewards, end.Rewards...), append(g.StoryFlags, end.StoryFlags...)
	}
	g.ResolutionID = g.resolutionID()
}

// resolutionID must never change for a result, since ledgers and saves hold it.
func (g *fight) resolutionID() string {
	identity := []string{g.Playthrough, g.Encounter, g.Rules, string(g.Result), g.Claimant, g.ResolvedAt.String()}
	for _, f := range g.foes {
		if !g.core.lone {
			identity = append(identity, string(f.Result), f.Ending)
		} else if f.Ending != "" {
			identity = append(identity, f.Ending)
		}
	}
	if g.Ending != "" {
		identity = append(identity, g.Ending)
	}
	// No name holds a control character, so the join is unambiguous.
	sum := sha256.Sum256([]byte(strings.Join(identity, "\x00")))
	return "enc_" + hex.EncodeToString(sum[:16])
}

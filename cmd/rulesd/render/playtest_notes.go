package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/internal/playtest"
)

// addNotes explains the figures of one side. Each sentence is said once, after the values at which it holds.
func (r *results) addNotes(side string, outcomes []playtest.Outcome, askedAttempts, allowedAttempts int) {
	var sentences []string
	labels, bounded := map[string][]string{}, r.boundedNote(outcomes)
	for i, o := range outcomes {
		note := func(holds bool, sentence string) {
			if !holds {
				return
			}
			if labels[sentence] == nil {
				sentences = append(sentences, sentence)
			}
			labels[sentence] = append(labels[sentence], r.labels[i])
		}
		if r.sweeps("attempts") {
			askedAttempts, _ = strconv.Atoi(r.labels[i])
		}
		note(o.NoWay != "", o.NoWay)
		note(failuresOf(o, player.OutOfTime) > 0, "Some fights ran out of time: the player gives an attempt up after "+player.Patience+".")
		note(failuresOf(o, player.NoWayFound) > 0, bounded)
		note(askedAttempts > allowedAttempts && !r.sweepsRetries(), "The rules allow only "+counted(allowedAttempts, "attempt")+", fewer than were asked for.")
	}
	for _, sentence := range sentences {
		if where := strings.TrimSpace(side + " " + r.parameter + " " + strings.Join(labels[sentence], ", ")); where != "" {
			sentence = where + ": " + sentence
		}
		r.notes = append(r.notes, sentence)
	}
}

// boundedNote has the count of the worst outcome, so that a sweep needs one sentence.
func (r *results) boundedNote(outcomes []playtest.Outcome) string {
	most, upTo := 0, ""
	for _, o := range outcomes {
		most = max(most, failuresOf(o, player.NoWayFound))
	}
	if r.isSweep {
		upTo = "up to "
	}
	return fmt.Sprintf("In %s%s (%s) the search for a way met its bound, so the true share that reaches the goal may be that much higher.",
		upTo, counted(most, "fight"), percent(shareOf(most, r.run.Fights)))
}

func failuresOf(o playtest.Outcome, reason player.Reason) (fights int) {
	for _, e := range o.Examples {
		if e.Reason == reason {
			fights += e.Fights
		}
	}
	return fights
}

func (p page) notes(notes []string) {
	if len(notes) > 0 {
		p.gap()
	}
	for _, note := range notes {
		p.Linef("%s", note)
	}
}

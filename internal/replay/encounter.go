package replay

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// encounterFields are what happened. Wording may differ without changing any of it.
var encounterFields = []string{
	"state.result", "state.ending", "state.status", "state.claimant", "state.resolved_at", "state.boss_health", "state.rewards", "state.story_flags",
}

// encounterReplayer hands the recorded snapshot to a set, as if that had made it, unless the call upgraded it.
func encounterReplayer(ctx context.Context, source lookup.Source, set *rules.Set) replayer {
	core, snapshots := set.Pacifist(), &mover{source, set, map[foeOfVersion][]rules.Pair{}}
	type ending struct {
		State pacifist.State `json:"state"`
	}
	return func(record *ledger.Record) (string, []Change, error) {
		var request pacifist.Request
		var before ending
		if err := readBodies(record, &request, &before); err != nil {
			return "", nil, err
		}
		if request.State.Result != "" {
			return "", nil, fault.New(alreadyDecided, "the snapshot brought its result along, so the events that decided it are not in the record")
		}
		if (before.State.Clock == fixed.InTurns) != core.InTurns() {
			return "", nil, fault.New(fault.InvalidRequest, "the record and these rules have different clocks, one of turns and one of seconds; replay it under rules with its own")
		}
		request.Start.Story = recordedStory(&request, &before.State)
		playedUnder := pacifist.Origin{Hash: before.State.RulesHash, MechanicsHash: before.State.MechanicsHash}
		switch {
		case request.State.RulesHash == "":
			// The default seed is made from this name, whose own default is that of the rules.
			request.Start.Encounter = before.State.Encounter
		case request.Upgrade && !playedUnder.Plays(&request.State):
			// No core has this hash, so even the rules that the snapshot left start a new attempt.
			request.State.RulesHash, request.State.MechanicsHash = "upgraded", ""
		default:
			if err := snapshots.move(ctx, &request.State, record.Rules); err != nil {
				return "", nil, err
			}
			for _, flag := range core.AskedStory() { // The snapshot has none that only these rules ask about.
				request.State.Story = append(request.State.Story, story.Count{Flag: flag})
			}
		}
		after, err := core.Advance(&request)
		if fault.Is(err, fault.InvalidState) {
			place, _, _ := strings.Cut(err.Error(), ";") // The fix is for a game, not a designer.
			err = fault.New(fault.InvalidState, "these rules could not have made the recorded snapshot: %s", place)
		}
		if err != nil {
			return "", nil, err
		}
		changes := changesIn(encounterFields, &before, &ending{after.State})
		changes = append(changes, changesInVariables("state", before.State.Variables, after.State.Variables)...)
		return string(after.State.Result), append(changes, changesInFoes(before.State.Foes, after.State.Foes)...), nil
	}
}

// recordedStory is the story by which a call was judged. What a ledger gave is only in the reply.
func recordedStory(request *pacifist.Request, after *pacifist.State) []story.Count {
	if len(request.Start.Story) > 0 {
		return request.Start.Story
	}
	told := map[string]bool{}
	for _, c := range after.Story {
		if c.Count > 0 {
			told[names.Fold(c.Flag)] = true
		}
	}
	// An upgraded snapshot may have counts that its new rules did not keep.
	return slices.Concat(after.Story, slices.DeleteFunc(slices.Clone(request.State.Story), func(c story.Count) bool { return told[names.Fold(c.Flag)] }))
}

// changesInFoes pairs foes by name. One that a side lacks has null there.
func changesInFoes(before, after []pacifist.FoeState) (changes []Change) {
	var paths []string
	var fates [2]map[string]decode.Raw
	for side, foes := range [][]pacifist.FoeState{before, after} {
		fates[side] = map[string]decode.Raw{}
		for _, f := range foes {
			result, ending := "state.foes."+f.Name+".result", "state.foes."+f.Name+".ending"
			paths, fates[side][result], fates[side][ending] = append(paths, result, ending), encode.Value(f.Result), encode.Value(f.Ending)
		}
	}
	for _, path := range names.Distinct(paths) {
		if from, to := fates[0][path], fates[1][path]; !bytes.Equal(from, to) {
			changes = append(changes, Change{path, from, to})
		}
	}
	for _, f := range before {
		if i := slices.IndexFunc(after, func(other pacifist.FoeState) bool { return other.Name == f.Name }); i >= 0 {
			changes = append(changes, changesInVariables("state.foes."+f.Name, f.Variables, after[i].Variables)...)
		}
	}
	return changes
}

// changesInVariables leaves out one that a side lacks, or adding one would change every record.
func changesInVariables(owner string, before, after []pacifist.VariableValue) (changes []Change) {
	for _, was := range before {
		if i := slices.IndexFunc(after, func(v pacifist.VariableValue) bool { return v.Name == was.Name }); i >= 0 && after[i].Value != was.Value {
			changes = append(changes, Change{owner + ".variables." + was.Name, encode.Value(was.Value), encode.Value(after[i].Value)})
		}
	}
	return changes
}

// errDamagedRecord has a code that skips the record, and does not end the replay.
var errDamagedRecord = fault.New(fault.Unreadable, "the record is damaged")

func readBodies(record *ledger.Record, request, reply any) error {
	if cmp.Or(stored.ReadBody(record.Request, request), stored.ReadBody(record.Reply, reply)) != nil {
		return errDamagedRecord
	}
	return nil
}

func changesIn(paths []string, before, after any) (changes []Change) {
	old, fresh := encode.JSON(before), encode.JSON(after)
	if bytes.Equal(old, fresh) {
		return nil
	}
	from, to := flatten(old), flatten(fresh)
	for _, path := range paths {
		if !bytes.Equal(from[path], to[path]) {
			changes = append(changes, Change{path, from[path], to[path]})
		}
	}
	return changes
}

// flatten keys a reply's values, and those of its snapshot, by their dotted paths.
func flatten(reply decode.Raw) map[string]decode.Raw {
	values := decode.Members(reply)
	for _, snapshot := range []string{"target", "state"} {
		for name, value := range decode.Members(values[snapshot]) {
			values[snapshot+"."+name] = value
		}
	}
	return values
}

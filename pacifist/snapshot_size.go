package pacifist

import (
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// These are more than a snapshot's roster, a foe's fixed fields, and one of its nodes, votes or variables take in JSON.
const (
	rosterBytes = 2 * maxPlayers * 2 * names.MaxBytes // Each player may also be listed as eligible.
	foeBytes    = 4000
	entryBytes  = 120
)

// fitsInRequest reports whether the snapshot could be sent back. It counts only the lists that can make one too large.
func (g *fight) fitsInRequest() bool {
	size := rosterBytes + listBytes(g.Rewards) + listBytes(g.StoryFlags) + countsBytes(g.StoryFlags) + countsBytes(g.core.askedStory.names)
	for i := range g.StartVariables {
		size += names.JSONBytes(g.StartVariables[i].Name) + entryBytes
	}
	for _, f := range g.foes {
		size += listBytes(f.flags.names) + f.variablesBytes + len(f.triggers)*len("99,")
		if g.core.lone {
			break
		}
		size += foeBytes + listBytes(f.sharedFlags.names) + len(f.Nodes)*entryBytes
		for i := range f.players {
			size += 2*names.JSONBytes(f.players[i].Name) + entryBytes // Each may be eligible, and have a vote.
		}
	}
	return size <= validate.MaxSnapshotBytes
}

// countsBytes is for a list of counts with these flags.
func countsBytes(flags []string) int {
	return listBytes(flags) + len(flags)*len(`{"flag":,"count":1000000000}`)
}

func listBytes(list []string) (size int) {
	for _, name := range list {
		size += names.JSONBytes(name)
	}
	return size
}

package pacifist

import "slices"

// This file has the signals that a foe gives, and those that a group gives for itself.

var endOfFight = []Signal{
	{Type: SignalStopAttacks, Key: string(SignalStopAttacks)},
	{Type: SignalSettleProjectiles, Key: string(SignalSettleProjectiles)},
	{Type: SignalCancelCallbacks, Key: string(SignalCancelCallbacks)},
}

var exitOpens = Signal{Type: SignalOpenExit, Key: string(SignalOpenExit), Caption: "The way out is open."}

func (f *foe) signal(signal *Signal, cause string) {
	switch signal.Type {
	case SignalMilestone, SignalSay:
		f.fight.spend(repeating, 1)
	case SignalBossAttackEnd:
		f.fight.spend(repeating, 2) // This pays for the attack's start too.
	default:
		f.fight.spend(signalling, 1)
	}
	f.journal.add(f.now, signal, cause)
}

func (f *foe) endFight() {
	for i := range endOfFight {
		f.signal(&endOfFight[i], "")
	}
}

// openExit is for a lone boss that has come out alive, and has not won. A member of a group leaves it to the group.
func (f *foe) openExit() {
	if f.fight.core.lone && f.Result != Defeated && f.Result != Lost {
		f.signal(&exitOpens, "")
	}
}

// signal drops the group's own signals if its boss is lone, who gives the same ones.
func (g *fight) signal(signal *Signal, cause string) {
	if !g.core.lone {
		g.journal.add(g.Now, signal, cause)
	}
}

func (g *fight) enter(status Status, cause string) {
	g.Status = status
	g.signal(&g.core.own.wording.look(status, g.Result).signal, cause)
}

func (g *fight) endFight() {
	for i := range endOfFight {
		g.signal(&endOfFight[i], "")
	}
}

func (g *fight) openExit() {
	if g.Result != Defeated && !slices.ContainsFunc(g.foes, func(f *foe) bool { return f.Result == Lost }) {
		g.signal(&exitOpens, "")
	}
}

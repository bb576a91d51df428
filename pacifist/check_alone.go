package pacifist

// aloneCheck holds if whether the foe is alone is as it says.
type aloneCheck bool

func (c *foeRules) compileAlone(alone bool) question {
	c.asksAlone = true
	return aloneCheck(alone)
}

func (k aloneCheck) holds(f *foe, _ *input) bool { return f.isAlone() == bool(k) }

func (k aloneCheck) hint(_ *foe, h *hint, wanted bool) {
	h.say(either(wanted == bool(k), sayAlone, sayNotAlone))
}

func (k aloneCheck) String() string {
	if k {
		return "alone"
	}
	return "not alone"
}

func (k aloneCheck) claim(*Profile) *claim { return equals(aloneFact{}, bit(bool(k)), 1) }

// aloneFact is 1 if no other foe stands.
type aloneFact struct{}

func (f *foe) isAlone() bool { return f.fight.standing == 1 }

func (aloneFact) value(f *foe) (int64, bool) { return bit(f.isAlone()), true }

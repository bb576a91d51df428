package pacifist

import "github.com/rulesd/rulesd/base/names"

// flagList is flags as the game spelt them, looked up by key: the folded name.
type flagList struct {
	names []string
	// keys, which runs beside names, and set are made on first use.
	keys []string
	set  map[string]bool
}

func (l *flagList) has(key string) bool {
	if l.set == nil && len(l.names) > 0 {
		l.keys, l.set = convert(l.names, names.Fold), make(map[string]bool, len(l.names))
		for _, key := range l.keys {
			l.set[key] = true
		}
	}
	return l.set[key]
}

// add takes a flag that the list does not have.
func (l *flagList) add(name, key string) {
	if l.set == nil {
		l.set = map[string]bool{}
	}
	l.names, l.keys, l.set[key] = append(l.names, name), append(l.keys, key), true
}

// include adds a flag unless the list has it.
func (l *flagList) include(name string) {
	if key := names.Fold(name); !l.has(key) {
		l.add(name, key)
	}
}

// remove returns how many visits to a flag it took.
func (l *flagList) remove(key string) (visits int) {
	if !l.has(key) {
		return 1
	}
	kept := 0
	for i := range l.keys {
		if l.keys[i] != key {
			l.names[kept], l.keys[kept] = l.names[i], l.keys[i]
			kept++
		}
	}
	l.names, l.keys = l.names[:kept], l.keys[:kept]
	delete(l.set, key)
	return 2 * kept
}

func (f *foe) hasFlag(key string) bool {
	return f.flags.has(key) || f.sharedFlags.has(key) || f.isGroup && f.fight.anyHasFlag(key)
}

func (f *foe) setFlag(name string) refusal {
	switch key := names.Fold(name); {
	case f.flags.has(key):
	case !f.hasRoomFor(key):
		return refuse(LimitReached, "an encounter holds at most %d flags, counting all that its triggers can set", maxNames)
	default:
		f.flags.add(name, key)
		f.considerOpening(nil)
	}
	return refusal{}
}

// hasRoomFor keeps a place for each flag that a trigger may yet set.
func (f *foe) hasRoomFor(key string) bool {
	room := maxNames - len(f.flags.names)
	if room > len(f.triggerFlags.keys) {
		return true
	}
	f.fight.spend(visiting, len(f.triggerFlags.keys))
	for _, kept := range f.triggerFlags.keys {
		if kept != key && !f.flags.has(kept) {
			room--
		}
	}
	return room > 0
}

func (f *foe) clearFlag(key string) {
	visits := f.flags.remove(key) + f.sharedFlags.remove(key)
	f.fight.spend(visiting, visits)
	f.flagsMet = 0
}

// shareFlags takes the story flags of another foe's result.
func (f *foe) shareFlags(storyFlags []string) {
	for _, name := range storyFlags {
		f.fight.spend(filing, 1)
		f.fight.spend(folding, len(name))
		f.sharedFlags.include(name)
	}
}

// hasRequiredFlags looks at no flag twice until one is cleared.
func (f *foe) hasRequiredFlags() bool {
	for f.flagsMet < len(f.requiredFlags) && f.hasFlag(f.requiredFlags[f.flagsMet]) {
		f.fight.spend(visiting, 1)
		f.flagsMet++
	}
	return f.flagsMet == len(f.requiredFlags)
}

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

// remove returns the work that it took.
func (l *flagList) remove(key string) (work int) {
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

func (e *encounter) hasFlag(key string) bool { return e.flags.has(key) || e.sharedFlags.has(key) }

func (e *encounter) setFlag(name string) refusal {
	switch key := names.Fold(name); {
	case e.flags.has(key):
	case len(e.flags.names) == maxNames:
		return refuse(LimitReached, "an encounter holds at most %d flags", maxNames)
	default:
		e.flags.add(name, key)
		e.considerOpening(nil)
	}
	return refusal{}
}

func (e *encounter) clearFlag(key string) {
	e.work += e.flags.remove(key) + e.sharedFlags.remove(key)
	e.flagsMet = 0
}

// shareFlags takes the story flags of another foe's result.
func (e *encounter) shareFlags(storyFlags []string) {
	for _, name := range storyFlags {
		e.work += flagWork + len(name)/bytesPerWork
		if key := names.Fold(name); !e.sharedFlags.has(key) {
			e.sharedFlags.add(name, key)
		}
	}
}

// hasRequiredFlags looks at no flag twice until one is cleared.
func (e *encounter) hasRequiredFlags() bool {
	for ; e.flagsMet < len(e.requiredFlags) && e.hasFlag(e.requiredFlags[e.flagsMet]); e.flagsMet++ {
		e.work++
	}
	return e.flagsMet == len(e.requiredFlags)
}

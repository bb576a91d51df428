package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// use is what an item does to one foe.
type use struct {
	trigger
	foe    *foe
	isBlow bool
	// worst is the most that it does to the route, by the failed roll of an ending if that is set.
	worst      pacifist.Effect
	failedRoll *namedEnding
	// fatal is an ending that the action always takes, and that does not spare.
	fatal *namedEnding
}

func (f *foe) triggersFor(item *Item) triggers {
	if item.Action != "" {
		return f.actions
	}
	return f.sources
}

func (f *foe) useOf(item *Item) (u use, known bool) {
	u = use{foe: f, isBlow: item.Action == ""}
	u.trigger, known = names.Find(f.triggersFor(item), cmp.Or(item.Action, item.Source))
	if u.worst, u.failedRoll = u.worstEffect(); !slices.Contains(f.harmful(), u.worst) {
		u.worst, u.failedRoll = pacifist.Neutral, nil
	}
	if len(u.endings) > 0 && u.endings[0].When == nil && u.endings[0].Result != pacifist.Spared {
		u.fatal = u.endings[0]
	}
	return u, known
}

// harm orders uses, and is 0 for one that leaves the route alone.
func (u *use) harm() int {
	if u.fatal != nil {
		return len(effects) + severity(u.worst)
	}
	return severity(u.worst)
}

// finding goes by the foes that the item harms most.
func (item *Item) finding(r *validate.Report, e *encounter) Finding {
	r.OptionalName("/name", item.Name)
	f := Finding{CanDisable: item.CanDisable, Foes: []string{}, Remedies: []Remedy{}}
	var uses []use
	for _, foe := range e.foes {
		if u, known := foe.useOf(item); known {
			uses = append(uses, u)
		}
	}
	what, canonical := "source", &f.Source
	if item.Action != "" {
		what, canonical = "action", &f.Action
	}
	switch {
	case (item.Source == "") == (item.Action == ""):
		r.Addf("", "needs exactly one of source and action; list an item that does both twice")
		return f
	case len(uses) == 0:
		r.Unknown("/"+what, what, cmp.Or(item.Action, item.Source), func() (known []string) {
			for _, foe := range e.foes {
				known = append(known, foe.triggersFor(item).all()...)
			}
			return names.Distinct(known)
		})
		return f
	}

	worst := slices.MaxFunc(uses, func(a, b use) int { return a.harm() - b.harm() })
	for _, u := range uses {
		if e.isGroup() && u.harm() == worst.harm() {
			f.Foes = append(f.Foes, u.foe.name)
		}
	}
	f.Name, *canonical, f.Effect = cmp.Or(item.Name, worst.name), worst.name, worst.worst
	f.Blocks, f.Message = worst.harm() > 0 && !item.CanDisable, fmt.Sprintf("The %s %s %s", what, worst.name, worst.verb())
	if len(f.Foes) > 0 {
		f.Message += " for " + listed(f.Foes)
	}
	switch {
	case f.Blocks:
		f.Message, f.Remedies = f.Message+", and the player cannot turn it off.", worst.remedies(f.Name)
	case worst.harm() > 0:
		f.Message += ", so the player must turn it off."
	default:
		f.Message += "."
	}
	f.Message += remarksOn(uses)
	return f
}

var verbs = map[pacifist.Effect]string{
	pacifist.Neutral: "leaves the route alone", pacifist.Reset: "resets progress", pacifist.Close: "shuts the route",
}

func (u *use) verb() string {
	switch {
	case u.fatal != nil && u.fatal.Chance != nil:
		return fmt.Sprintf("may end the fight as %s", u.fatal.Result)
	case u.fatal != nil:
		return fmt.Sprintf("ends the fight as %s", u.fatal.Result)
	case u.failedRoll != nil:
		return verbs[u.worst] + " when its roll fails"
	}
	return verbs[u.worst]
}

func (u *use) remedies(item string) []Remedy {
	mend := fmt.Sprintf("Set actions.%s to neutral.", u.name)
	switch {
	case u.fatal != nil:
		mend = fmt.Sprintf("Give the ending %s a when, and leave the action neutral.", u.fatal.Name)
	case u.failedRoll != nil:
		mend = fmt.Sprintf("Set chance.on_fail of the ending %s to neutral.", u.failedRoll.Name)
	case u.isBlow:
		mend = fmt.Sprintf("Set damage.%s to neutral.", u.name)
	}
	return []Remedy{
		{"class_neutral", mend},
		{"lend_replacement", fmt.Sprintf("Lend the player something in place of %s for this fight.", item)},
		{"warn_before_entry", fmt.Sprintf("Tell the player before entry that %s rules out sparing.", item)},
	}
}

// remarksOn gives a sentence, after a space, for each other thing that an item does to some foe.
func remarksOn(uses []use) (text string) {
	remark := func(applies func(use) bool, sentence string) {
		if slices.ContainsFunc(uses, applies) {
			text += " " + sentence
		}
	}
	remark(func(u use) bool { return u.nonlethal }, "It is nonlethal.")
	remark(func(u use) bool { return u.movesMeter(1) }, "It moves a meter toward its goal, by its amount.")
	remark(func(u use) bool { return u.movesMeter(-1) }, "It moves a meter away from its goal, by its amount.")
	remark(func(u use) bool { return u.isBlow && u.foe.woundsLock }, "Enough of it can shut a route, through lock_when.")

	var endings []string
	for _, u := range uses {
		for _, end := range u.endings {
			endings = append(endings, end.Name)
		}
		endings = append(endings, u.killEndings...)
	}
	if len(endings) > 0 {
		text += fmt.Sprintf(" It can bring the ending %s.", listed(names.Distinct(endings)))
	}
	return text
}

// movesMeter takes 1 for toward the goal, and -1 for away from it.
func (u *use) movesMeter(direction int) bool {
	key := names.Fold(u.name)
	return slices.ContainsFunc(u.foe.leaves, func(l leaf) bool { return cmp.Compare(l.help[key], 0) == direction })
}

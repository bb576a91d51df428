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
	pacifist.Input
	foe    *inputs
	isBlow bool
	// fatal is an ending that the action always takes, and that does not spare.
	fatal *pacifist.Ending
}

func (f *inputs) choicesFor(item *Item) map[string]*pacifist.Input {
	if item.Action != "" {
		return f.actions
	}
	return f.sources
}

func (f *inputs) useOf(item *Item) (u use, known bool) {
	in, known := names.Find(f.choicesFor(item), cmp.Or(item.Action, item.Source))
	if !known {
		return u, false
	}
	u = use{Input: *in, foe: f, isBlow: item.Action == ""}
	if !f.isHarmful(u.Worst) {
		u.Worst, u.FailedRoll, u.ByTrigger = pacifist.Neutral, "", false
	}
	if u.Always != nil && u.Always.Result != pacifist.Spared {
		u.fatal = u.Always
	}
	return u, true
}

// harm orders uses, and is 0 for one that leaves the route alone.
func (u *use) harm() int {
	if u.fatal != nil {
		return pacifist.Close.Severity() + 1 + u.Worst.Severity()
	}
	return u.Worst.Severity()
}

// finding goes by the foes that the item harms most.
func (item *Item) finding(r *validate.Report, foes []*inputs) Finding {
	r.OptionalName("/name", item.Name)
	f := Finding{CanDisable: item.CanDisable, Foes: []string{}, Remedies: []Remedy{}}
	var uses []use
	for _, foe := range foes {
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
			for _, foe := range foes {
				known = append(known, namesWhere(foe.choicesFor(item), func(*pacifist.Input) bool { return true })...)
			}
			return names.Distinct(known)
		})
		return f
	}

	worst := slices.MaxFunc(uses, func(a, b use) int { return a.harm() - b.harm() })
	for _, u := range uses {
		if u.foe.Name != "" && u.harm() == worst.harm() {
			f.Foes = append(f.Foes, u.foe.Name)
		}
	}
	f.Name, *canonical, f.Effect = cmp.Or(item.Name, worst.Name), worst.Name, worst.Worst
	f.Blocks, f.Message = worst.harm() > 0 && !item.CanDisable, fmt.Sprintf("The %s %s %s", what, worst.Name, worst.verb())
	if len(f.Foes) > 0 {
		f.Message += " for " + names.Few(f.Foes)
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
	case u.FailedRoll != "":
		return verbs[u.Worst] + " when its roll fails"
	case u.ByTrigger:
		return verbs[u.Worst] + " when it fires a trigger"
	}
	return verbs[u.Worst]
}

func (u *use) remedies(item string) []Remedy {
	mend := fmt.Sprintf("Set actions.%s to neutral.", u.Name)
	switch {
	case u.fatal != nil:
		mend = fmt.Sprintf("Give the ending %s a when, and leave the action neutral.", u.fatal.Name)
	case u.FailedRoll != "":
		mend = fmt.Sprintf("Set chance.on_fail of the ending %s to neutral.", u.FailedRoll)
	case u.ByTrigger:
		mend = fmt.Sprintf("Take the effect off the trigger by %s.", u.Name)
	case u.isBlow:
		mend = fmt.Sprintf("Set damage.%s to neutral.", u.Name)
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
	remark(func(u use) bool { return u.Nonlethal }, "It is nonlethal.")
	remark(func(u use) bool { return u.Helps }, "It moves a meter toward its goal, by its amount.")
	remark(func(u use) bool { return u.Hinders }, "It moves a meter away from its goal, by its amount.")
	remark(func(u use) bool { return u.isBlow && u.foe.woundsLock || u.Locks }, "Enough of it can shut a route, through lock_when or a trigger.")

	var changes, endings []string
	for _, u := range uses {
		changes, endings = append(changes, u.Changes...), append(endings, u.Endings...)
	}
	if len(changes) > 0 {
		text += fmt.Sprintf(" It can change %s.", names.Few(names.Distinct(changes)))
	}
	if len(endings) > 0 {
		text += fmt.Sprintf(" It can bring the ending %s.", names.Few(names.Distinct(endings)))
	}
	return text
}

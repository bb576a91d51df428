package pacifist

import "github.com/rulesd/rulesd/base/names"

// This file lists what players can be shown. It exports functions, and no method, so that the linker leaves it out of a game.

// Text is some English that replies can hold, and where.
type Text struct{ English, Use string }

// Phrases gives the English of every part of a hint, with its key as the use.
func Phrases() []Text {
	return convert(allPhrases, func(p *phrase) Text { return Text{p.text, p.key} })
}

// Patterns gives every join and frame of a hint's part.
func Patterns() []Text {
	return []Text{
		{listComma, "Adds the next name, {1}, to a list, {0}."},
		{listAnd, "Adds the last name, {1}, to a list, {0}."},
		{listOr, "Adds the last name, {1}, to a list of choices, {0}."},
		{frameSpaced, "Adds a sentence or a clause, {1}, to a hint, {0}. Leave the space out if your language has none."},
		{frameSpacedStop, "Adds the last clause of a sentence, {1}, to a hint, {0}, and ends the sentence."},
		{frameClose, "Starts a hint, or adds a phrase that brings its own comma, {1}, to a hint, {0}."},
		{frameCloseStop, "Adds a last clause that brings its own comma, {1}, to a hint, {0}, and ends the sentence."},
	}
}

// Texts gives the captions, consequences and words of hints that a core's replies can hold. It may repeat one, and list one that never shows.
func Texts(c *Core) []Text {
	var list textList
	if !c.lone {
		list.addShared(c.own)
		for _, foe := range c.foes {
			list.addWord(c.own.wordFor(foe.name), "foe")
		}
	}
	for _, foe := range c.foes {
		list.addFoe(foe)
		list.addShared(foe)
		for _, end := range c.own.endings {
			if end.Chance != nil { // When a group's ending fails, each foe tells of it in its own words.
				list.addWord(foe.wordFor(end.By), "action")
			}
		}
	}
	list.add(exitOpens.Caption, "The caption when the way out opens.")
	return list
}

type textList []Text

func (l *textList) add(english, use string) {
	if english != "" {
		*l = append(*l, Text{english, use})
	}
}

func (l *textList) addWord(w word, kind string) {
	l.add(w.english, "What hints call the "+kind+" "+w.value+".")
}

// addShared takes what a group has as well as a foe.
func (l *textList) addShared(c *foeRules) {
	for _, style := range c.rules.Captions.styles() {
		use := "The caption for " + c.wording.looks[style.status].signal.Key + "."
		l.add(c.wording.looks[style.status].signal.Caption, use)
		if hopeless := c.wording.hopeless[style.status]; hopeless != nil && !c.isGroup {
			l.add(hopeless.signal.Caption, use)
		}
	}
	for _, end := range c.endings {
		l.add(end.outcome.Consequence, "What follows from the ending "+end.Name+".")
		l.add(end.failed.Caption, "The caption when an ending that needs luck fails.")
	}
	for _, action := range sortedInputs(c.actions) {
		l.addWord(action.word, "action")
	}
	for _, name := range names.Sorted(c.rules.Labels) {
		l.add(c.rules.Labels[name], "The label of "+name+".")
	}
}

func (l *textList) addFoe(c *foeRules) {
	l.add(c.wording.boss.english, "The name of a foe, in hints.")
	l.add(c.rules.Outcomes.Spared.Consequence, "What follows from sparing "+c.rules.Boss.Name+".")
	l.add(c.rules.Outcomes.Defeated.Consequence, "What follows from defeating "+c.rules.Boss.Name+".")
	for _, m := range c.milestones {
		l.add(m.signal.Caption, "The caption for "+m.signal.Key+".")
	}
	for _, mark := range c.pattern.marks {
		l.add(mark.signal.Caption, "The caption when the foe attacks.")
	}
	glosses := map[string]string{"dot": "Damage over time, as from poison.", "counter": "A counterattack.", "summon": "A summoned creature."}
	for _, source := range sortedInputs(c.sources) {
		l.addWord(source.word, "source of damage")
		if gloss := glosses[source.name]; gloss != "" {
			l.add(source.word.english, gloss)
		}
	}
	for _, flag := range c.rules.Requires.Flags {
		l.addWord(c.wordFor(flag), "flag")
	}
	l.addCheck(c, c.opensWhen)
	l.addCheck(c, c.lockWhen)
	for _, n := range c.leaves {
		asked := n.leaf.describe()
		l.addCheck(c, asked.asks)
		l.addWord(c.wordFor(asked.protects), "ally")
		if m, isMeter := n.leaf.(*meter); isMeter {
			l.addWord(m.name, "meter")
		}
	}
	for _, t := range c.triggers {
		l.addTrigger(c, t)
	}
}

func (l *textList) addTrigger(c *foeRules, t *trigger) {
	l.addCheck(c, t.when)
	for _, does := range t.reactions() {
		if does.say != nil {
			l.add(does.say.Caption, "The caption for "+does.say.Key+".")
		}
		if does.effect != Neutral || does.ending != nil && does.ending.Chance != nil {
			l.addWord(c.wordFor(t.cause), "setback")
		}
	}
}

func (l *textList) addCheck(c *foeRules, k *check) {
	if k == nil {
		return
	}
	switch q := k.question.(type) {
	case *flagCheck:
		l.addWord(q.word, "flag")
	case *storyCheck:
		l.addWord(q.word, "story flag")
	case *valueCheck:
		l.addWord(q.word, "value")
	case actorCheck:
		l.addWord(c.wordFor(q.name), "player")
	}
	for _, child := range k.children {
		l.addCheck(c, child)
	}
}

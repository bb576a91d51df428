package pacifist

import (
	"cmp"
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// phrase is a hint part's key and its English.
type phrase struct {
	key, text string
	// lastJoin adds the last value to a list.
	lastJoin string
	// around is the text, cut at its placeholders.
	around []string
}

var allPhrases []*phrase

func newPhrase(key, text string) *phrase {
	p := &phrase{key: key, text: text, lastJoin: listAnd, around: strings.Split(text, "{")}
	for i := 1; i < len(p.around); i++ {
		p.around[i] = p.around[i][len("0}"):]
	}
	allPhrases = append(allPhrases, p)
	return p
}

// withOr makes the phrase's list one of alternatives.
func (p *phrase) withOr() *phrase {
	p.lastJoin = listOr
	return p
}

// word is a value of a hint, and its English. It has none if it is the same in every language.
type word struct{ value, english string }

func verbatim(value string) word { return word{value: value} }

func (c *foeRules) compileLabels(r *validate.Report) {
	r.Length("/labels", len(c.rules.Labels), maxNames)
	c.labels = validate.Entries(r, "/labels", c.rules.Labels, func(_, label string) string {
		r.Name("", label)
		return label
	})
}

// wordFor gives a name of the rules its label.
func (c *foeRules) wordFor(name string) word {
	if label, labelled := names.Find(c.labels, name); labelled {
		return word{name, label}
	}
	return word{name, strings.ReplaceAll(name, "_", " ")}
}

// hint is a hint being written, in English and in parts.
type hint struct {
	english []byte
	parts   []HintPart
	// lists has the values, words and joins of all the parts, end to end.
	lists []string
}

// begin empties the hint.
func (h *hint) begin() *hint {
	h.english, h.parts, h.lists = emptied(h.english), emptied(h.parts), emptied(h.lists)
	return h
}

func (h *hint) say(p *phrase, words ...word) {
	frame, first, slots := frameClose, len(h.lists), len(p.around)-1
	if len(h.parts) > 0 && p.text[0] != ',' {
		frame, h.english = frameSpaced, append(h.english, ' ')
	}
	for _, w := range words {
		h.lists = append(h.lists, w.value)
	}
	for _, w := range words {
		h.lists = append(h.lists, w.english)
	}
	for i, w := range words {
		if i < slots {
			h.english = append(h.english, p.around[i]...)
		} else {
			h.join(either(i < len(words)-1, listComma, p.lastJoin))
		}
		h.english = append(h.english, cmp.Or(w.english, w.value)...)
	}
	h.english = append(h.english, p.around[slots]...)
	own, n := h.lists[first:], len(words)
	h.parts = append(h.parts, HintPart{Key: p.key, Values: own[:n], Text: p.text, Words: own[n : 2*n], Joins: own[2*n:], Frame: frame})
}

func (h *hint) join(pattern string) {
	h.lists = append(h.lists, pattern)
	h.english = append(h.english, pattern[len("{0}"):len(pattern)-len("{1}")]...)
}

func (h *hint) endSentence() {
	last := &h.parts[len(h.parts)-1]
	last.Frame = either(last.Frame == frameSpaced, frameSpacedStop, frameCloseStop)
	h.english = append(h.english, '.')
}

// finish copies the hint out. All its lists share one allocation.
func (h *hint) finish() (english string, parts []HintPart) {
	parts, lists := cloned(h.parts), cloned(h.lists)
	take := func(size int) (list []string) {
		list, lists = lists[:size:size], lists[size:]
		return list
	}
	for i := range parts {
		part := &parts[i]
		part.Values, part.Words, part.Joins = take(len(part.Values)), take(len(part.Words)), take(len(part.Joins))
	}
	return string(h.english), parts
}

// clauseList puts a joining phrase between clauses.
type clauseList struct {
	hint  *hint
	join  *phrase
	begun bool
}

func (h *hint) clauses(join *phrase) *clauseList { return &clauseList{hint: h, join: join} }

func (l *clauseList) next() *hint {
	if l.begun {
		l.hint.say(l.join)
	}
	l.begun = true
	return l.hint
}

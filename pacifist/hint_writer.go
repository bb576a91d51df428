package pacifist

import (
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// phrase is a hint part's key, and the English around its values.
type phrase struct {
	key             string
	before          []string // One of these comes before each value.
	lastJoin, after string
}

func newPhrase(key, english string) *phrase {
	p := &phrase{key: key, lastJoin: " and "}
	if strings.Contains(english, "{or}") {
		english, p.lastJoin = strings.Replace(english, "{or}", "{}", 1), " or "
	}
	pieces := strings.Split(english, "{}")
	p.before, p.after = pieces[:len(pieces)-1], pieces[len(pieces)-1]
	return p
}

// word is a value of a hint, and how its English shows it.
type word struct{ value, shown string }

func verbatim(value string) word { return word{value, value} }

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
	// values has those of all the parts, end to end.
	values []string
}

// begin empties the hint.
func (h *hint) begin() *hint {
	h.english, h.parts, h.values = emptied(h.english), emptied(h.parts), emptied(h.values)
	return h
}

func (h *hint) say(p *phrase, words ...word) {
	first := len(h.values)
	for i, w := range words {
		h.values = append(h.values, w.value)
		switch {
		case i < len(p.before):
			h.english = append(h.english, p.before[i]...)
		case i < len(words)-1:
			h.english = append(h.english, ", "...)
		default:
			h.english = append(h.english, p.lastJoin...)
		}
		h.english = append(h.english, w.shown...)
	}
	h.english, h.parts = append(h.english, p.after...), append(h.parts, HintPart{p.key, h.values[first:]})
}

func (h *hint) endSentence() { h.english = append(h.english, '.') }

// finish copies the hint out.
func (h *hint) finish() (english string, parts []HintPart) {
	parts, values := make([]HintPart, len(h.parts)), cloned(h.values)
	for i, part := range h.parts {
		size := len(part.Values)
		parts[i], values = HintPart{part.Key, values[:size:size]}, values[size:]
	}
	return strings.TrimPrefix(string(h.english), " "), parts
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

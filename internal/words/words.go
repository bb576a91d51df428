// Package words gathers the texts that players can be shown, and writes them out for translators.
package words

import (
	"strings"
	"unicode"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// Entry is one text to translate.
type Entry struct {
	English string
	// Notes say how it is used, and Places which documents use it.
	Notes, Places []string
	// HasPlaceholders is set for a phrase or a pattern of a hint. Braces in any other text are only text.
	HasPlaceholders bool
}

// Source is a rule set, and where a translator can find it.
type Source struct {
	Place string
	Set   *rules.Set
}

// Check refuses a set with a text that gettext, Godot or a terminal would not take as text.
func Check(set *rules.Set) error {
	isControl := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	for _, text := range textsOf(set) {
		if strings.ContainsFunc(text.English, isControl) {
			return fault.New(fault.InvalidRules, "the text %s holds a control character, which no translation can be looked up by; remove it", names.Quote(text.English))
		}
	}
	return nil
}

// Gather lists each text once: those of the sets in order, and then the phrases of hints. A mercy set has none.
func Gather(sources ...Source) []*Entry {
	c := catalog{byEnglish: map[string]*Entry{}, noted: map[remark]bool{}}
	hasHints := false
	for _, source := range sources {
		hasHints = hasHints || source.Set.Pacifist() != nil
		for _, text := range textsOf(source.Set) {
			entry := c.add(text)
			c.appendOnce(&entry.Places, source.Place)
		}
	}
	if hasHints {
		for _, text := range append(describedPhrases(), pacifist.Patterns()...) {
			entry := c.add(text)
			entry.HasPlaceholders = strings.Contains(text.English, "{")
		}
	}
	return c.entries
}

func textsOf(set *rules.Set) (texts []pacifist.Text) {
	if core := set.Pacifist(); core != nil {
		return pacifist.Texts(core)
	}
	if game := set.Document().Campaign; game != nil {
		for _, ending := range game.Endings {
			if ending.Caption != "" {
				texts = append(texts, pacifist.Text{English: ending.Caption, Use: "The caption for the game's ending " + ending.Name + "."})
			}
		}
	}
	return texts
}

type catalog struct {
	entries   []*Entry
	byEnglish map[string]*Entry
	noted     map[remark]bool
}

// remark is a line in an entry's notes or places.
type remark struct {
	list *[]string
	line string
}

func (c *catalog) add(text pacifist.Text) *Entry {
	entry := c.byEnglish[text.English]
	if entry == nil {
		entry = &Entry{English: text.English}
		c.entries, c.byEnglish[text.English] = append(c.entries, entry), entry
	}
	c.appendOnce(&entry.Notes, text.Use)
	return entry
}

// appendOnce also puts the remark on one line, since a file's name or a formula may have several.
func (c *catalog) appendOnce(list *[]string, line string) {
	line = strings.Join(strings.FieldsFunc(line, unicode.IsControl), " ")
	if key := (remark{list, line}); !c.noted[key] {
		c.noted[key], *list = true, append(*list, line)
	}
}

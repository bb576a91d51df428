package rimworld

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/names"
)

// aim is what some operations would change, as far as their text shows. It decides whether a note on them is an aside.
type aim struct {
	keys []key
	// path is the first xpath, which stands for keys where there are none.
	path string
	// fights is set if they name a field that changes a fight.
	fights bool
	// elsewhere is set if some of what they aim at may not be here.
	elsewhere bool
	// onlyElsewhere is set for a note that does not bear on the definitions that are here.
	onlyElsewhere bool
}

var pathWord = regexp.MustCompile(`\w+`)

func (a aim) String() string {
	switch {
	case len(a.keys) > 0:
		return quoteKeys(a.keys)
	case a.path != "":
		return names.Quote(a.path)
	}
	return "no definition"
}

func quoteKeys(keys []key) string {
	var all []string
	for _, k := range keys {
		all = append(all, names.Quote(k.value))
	}
	return strings.Join(all, ", ")
}

// ownOnly is for a note that matters only to a definition that is here.
func (a aim) ownOnly() aim {
	a.elsewhere = false
	return a
}

// unless makes a note an aside.
func (a aim) unless(aside bool) aim {
	if aside {
		a.elsewhere, a.onlyElsewhere = false, true
	}
	return a
}

// aimOf reads operations, with all that is inside them. A mod's own class may name its definition in a defName.
func (p *patcher) aimOf(operations ...*element) (a aim) {
	seen := map[key]bool{}
	for _, operation := range operations {
		operation.walk(func(e *element) {
			p.steps += 10
			var keys []key
			a.fights = a.fights || isFightTag(e.tag)
			switch {
			case strings.EqualFold(e.tag, "xpath"):
				p.steps += 10 * len(e.text)
				keys, a.path = keysIn(e.text), cmp.Or(a.path, e.text)
				a.fights = a.fights || slices.ContainsFunc(pathWord.FindAllString(literals.ReplaceAllString(e.text, ""), -1), isFightTag)
				a.elsewhere = a.elsewhere || len(keys) == 0
			case e.tag == "defName":
				keys = []key{{"defName", e.text}}
			}
			for _, k := range keys {
				if !seen[k] {
					seen[k], a.keys = true, append(a.keys, k)
				}
			}
		})
	}
	for _, k := range a.keys {
		a.fights = a.fights || slices.Contains(fightStats, k.value)
		a.elsewhere = a.elsewhere || !p.isUsersKey(k)
	}
	return a
}

// isUsersKey stops at the first, since thousands of definitions may have one ParentName.
func (p *patcher) isUsersKey(k key) bool {
	return p.steps <= maxPatchSteps && slices.ContainsFunc(p.index[k], func(e *element) bool {
		owner := p.ownerOf(k, e)
		return owner != nil && owner.parent == p.root && p.isUsers(owner)
	})
}

func (p *patcher) definitionsWith(k key) []*element {
	return slices.DeleteFunc(p.withKey(k), func(e *element) bool { return e.parent != p.root })
}

// pathAim is the aim of an operation's own xpath.
func (p *patcher) pathAim(e *element) aim { return p.aimOf(cmp.Or(e.child("xpath"), new(element))) }

// mayBeInGame reports whether a path that matches nothing here could match in the game, of which only an extract is built in.
func (p *patcher) mayBeInGame(a aim) bool { return p.Game == "" && a.elsewhere }

// notePatch is noteIf for a patch. All that is said of the game's own is an aside.
func (p *patcher) notePatch(at Place, bears func() bool, format string, args ...any) {
	if !p.mods[p.mod].wanted {
		bears = never
	}
	p.noteIf(bears, at, format, args...)
}

// noteOn puts the aim for format's first verb.
func (p *patcher) noteOn(at Place, a aim, format string, args ...any) {
	bears := func() bool {
		return a.fights && a.elsewhere || !a.onlyElsewhere && slices.ContainsFunc(a.keys, func(k key) bool { return p.isRead(readKey{k, a.fights}) })
	}
	p.notePatch(at, bears, format, append([]any{a}, args...)...)
}

// readKey picks the user's definitions with a key, and perhaps the game's too.
type readKey struct {
	key
	orGames bool
}

// isRead reports whether something imported has read one of them. It is for when all has been read.
func (p *patcher) isRead(k readKey) bool {
	if _, asked := p.read[k]; !asked {
		p.read[k] = slices.ContainsFunc(p.definitionsWith(k.key), func(e *element) bool { return p.used[e] && (k.orGames || p.isUsers(e)) })
	}
	return p.read[k]
}

func expectsFailure(e *element) bool {
	return strings.EqualFold(e.childText("success"), "Always") || strings.EqualFold(e.childText("success"), "Invert")
}

// noteNoMatch reports whether there was anything to say: that nothing matched, or that a definition which the path names is not here.
func (p *patcher) noteNoMatch(e *element, matches []target) bool {
	path := p.pathAim(e)
	if len(matches) == 0 {
		p.noteOn(e.Place, p.aimOf(e).unless(expectsFailure(e) && !p.mayBeInGame(path)), "the patch of %s matches nothing: %s", p.whyNoMatch(path, nil))
		return true
	}
	if !p.mayBeInGame(path) || path.keys == nil {
		return false
	}
	if why := p.whyNoMatch(path, matches); why != "" {
		missed := p.aimOf(e)
		missed.onlyElsewhere = true
		p.noteOn(e.Place, missed, "the patch of %s is applied in part: %s", why)
	}
	return false
}

// whyNoMatch ends with the fix. It is empty if there are matches, and no sign that the game would have more.
func (p *patcher) whyNoMatch(path aim, matches []target) string {
	matched := map[*element]bool{}
	for _, match := range matches {
		top, _ := match.definition(p.root)
		matched[top] = true
	}
	var unknown, builtin []key
	hint := "check its xpath, which sees a definition without what it inherits"
	for _, k := range path.keys {
		switch found := p.definitionsWith(k); {
		case len(p.withKey(k)) == 0:
			unknown = append(unknown, k)
		case len(found) == 1 && p.origins[found[0]].mod == 0 && !matched[found[0]]:
			builtin = append(builtin, k)
		case len(found) == 1 && !strings.Contains(path.path, found[0].tag) && !strings.Contains(path.path, "/*"):
			hint = fmt.Sprintf("its xpath must call %s by its own class, %s", names.Quote(k.value), names.Quote(found[0].tag))
		}
	}
	switch {
	case len(unknown) > 0:
		return fmt.Sprintf("no definition of %s is known; %s", quoteKeys(unknown), p.whereToFind())
	case len(builtin) > 0:
		return fmt.Sprintf("only an extract of %s is built in, and the game may have more; give --game", quoteKeys(builtin))
	case len(matches) > 0:
		return ""
	case p.mayBeInGame(path):
		return "only an extract of the game is built in; give --game"
	}
	return hint
}

// noteRest says what became of the steps of a sequence after one that failed, or that was only taken to succeed.
func (p *patcher) noteRest(step *element, rest []*element, last outcome, mayFail bool) {
	a := p.aimOf(rest...)
	switch {
	case last.ok:
		p.noteOn(step.Place, a.ownOnly().unless(!a.fights), "the sequence goes on to patch %s, as if this step had worked on %s", p.aimOf(step))
	case last.guessed && step.child("xpath") == nil && step.child("operations") == nil:
		p.noteOn(step.Place, a, "the sequence does not go on to patch %s, since %s cannot be run here", names.Quote(step.attribute("Class")))
	case last.guessed:
		p.noteOn(step.Place, a, "the sequence does not go on to patch %s, though this step may pass in the game; %s", p.whereToFind())
	default:
		isGuard := mayFail && step.child("value") == nil
		p.noteOn(step.Place, a.unless(isGuard), "the sequence does not go on to patch %s, since this step fails")
	}
}

func (p *patcher) noteNotFor(e *element, mods string) {
	p.noteOn(e.Place, p.aimOf(e).unless(true), "skipped the patch of %s: it is only for use with %s", names.Quote(mods))
}

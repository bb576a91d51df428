package check

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// planner knows how the foes of an encounter bear on each other, which decides the orders that are worth trying.
type planner struct {
	*encounter
	// plain plays the whole encounter.
	plain *pacifist.Core
	cast  []*role
	// asked has, folded, the story flags that another foe's checks ask about.
	asked map[string]bool
	// asksAlone is whether any foe does, and hurried whether one's fate can be settled while the others are played.
	asksAlone, hurried bool
}

// role is a foe among the others.
type role struct {
	*foe
	stage *stage
	// kind is the same for foes with the same rules.
	kind int
	// goals are all its ways out: the plain kill, any route, and the endings in order.
	goals []*goal
	// watches is the foes whose results its checks ask about, and watched whether any asks about its story flags.
	watches []*role
	watched bool
}

func newPlanner(rules *pacifist.Rules, assists pacifist.Assists) (*planner, error) {
	core, err := pacifist.Compile(*rules, pacifist.Origin{})
	if err != nil {
		return nil, err
	}
	e, err := encounterOf(rules, core)
	if err != nil {
		return nil, err
	}
	e.assists = assists
	p := &planner{encounter: e, asked: map[string]bool{}}
	if p.plain, err = pacifist.Compile(*plain(*e.rules), pacifist.Origin{}); err != nil {
		return nil, err
	}
	var texts [][]byte
	for _, f := range e.foes {
		r := &role{foe: f, goals: f.goals()}
		if r.stage, err = newStage(f); err != nil {
			return nil, err
		}
		texts = append(texts, encode.JSON(f.rules))
		r.kind = slices.IndexFunc(texts, func(text []byte) bool { return bytes.Equal(text, texts[len(texts)-1]) })
		p.cast, p.hurried = append(p.cast, r), p.hurried || e.isGroup() && f.hurries()
	}
	for _, r := range p.cast {
		p.link(r)
	}
	return p, nil
}

func (f *foe) goals() []*goal {
	goals := []*goal{f.plainGoal(byKill, pacifist.Defeated)}
	if f.hasRoute() {
		goals = append(goals, f.routeGoal())
	}
	for _, end := range f.endings {
		goals = append(goals, f.endingGoal(end))
	}
	// The route may end in a named spare, whose story flags are not the plain one's.
	if slices.ContainsFunc(f.endings, func(end *namedEnding) bool { return end.By == bySpare }) {
		goals = append(goals, f.plainGoal(bySpare, pacifist.Spared))
	}
	return goals
}

// hurries reports whether time alone can take the foe past the point of no return.
func (f *foe) hurries() bool {
	return f.hasRoute() && f.rules.Start.Action == "" && (f.isAutomatic() || f.hasDeadline() && f.rules.Choice.OnExpiry == pacifist.Close)
}

// link finds the foes that r watches.
func (p *planner) link(r *role) {
	claims := r.claims()
	asked, asksAlone := claims.thresholds(), claims.asks(aboutAlone)
	p.asksAlone = p.asksAlone || asksAlone
	for _, other := range p.cast {
		if other == r {
			continue
		}
		gives := false
		for _, flag := range other.storyFlags() {
			if key := names.Fold(flag); asked[fact{aboutFlag, key}] != nil {
				p.asked[key], other.watched, gives = true, true, true
			}
		}
		if gives || asksAlone {
			r.watches = append(r.watches, other)
		}
	}
}

func (p *planner) roleOf(f *foe) *role { return p.cast[slices.Index(p.foes, f)] }

// concerned lists a foe, those whom it watches, and so on.
func (p *planner) concerned(r *role) []*role {
	list := []*role{r}
	for i := 0; i < len(list); i++ {
		for _, other := range list[i].watches {
			if !slices.Contains(list, other) {
				list = append(list, other)
			}
		}
	}
	return list
}

// news is the same for results whose story flags mean the same to the other foes.
func (p *planner) news(storyFlags []string) string {
	var heard []string
	for _, flag := range storyFlags {
		if key := names.Fold(flag); p.asked[key] {
			heard = append(heard, key)
		}
	}
	slices.Sort(heard)
	return strings.Join(slices.Compact(heard), "\x00")
}

// newsOf is the news of a foe's result.
func (p *planner) newsOf(r *role, v *view) string {
	if i := slices.IndexFunc(r.endings, func(end *namedEnding) bool { return end.Name == v.Ending }); i >= 0 {
		return p.news(r.endings[i].StoryFlags)
	}
	return p.news(r.outcome(v.Result).StoryFlags)
}

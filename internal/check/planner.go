package check

import (
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// planner knows how the foes of an encounter bear on each other, which decides the orders that are worth trying.
type planner struct {
	*encounter
	// quiet plays the whole encounter.
	quiet *pacifist.Core
	roles []*role
	// ownRole is that of the group as one foe, or nil.
	ownRole *role
	// asked has, folded, the story flags that another foe's checks ask about.
	asked map[string]bool
	// asksAlone is whether any foe does, and hurried whether one's fate can be settled while the others are played.
	asksAlone, hurried bool
}

// role is a foe among the others.
type role struct {
	*pacifist.Profile
	// kind is the same for foes with the same rules.
	kind int
	// goals are all its ways out: the plain kill, any route, and the endings in order.
	goals []*pacifist.Goal
	// route is among them, or nil.
	route *pacifist.Goal
	// watches is the foes whose results its checks ask about, and watched whether any asks about its story flags.
	watches []*role
	watched bool
}

// canBeSpared goes by its route, for the spares that follow from that, and otherwise by its endings.
func (r *role) canBeSpared() bool {
	return slices.ContainsFunc(r.goals, func(g *pacifist.Goal) bool { return g.Spares() && (r.route == nil || g.IsRoute || g.By != r.route.By) })
}

func newPlanner(core *pacifist.Core, assists pacifist.Assists) *planner {
	p := &planner{encounter: encounterOf(core), quiet: core.Quiet(), asked: map[string]bool{}}
	p.assists = assists
	var texts []string
	for _, f := range p.foes {
		text := string(encode.JSON(f.Rules))
		texts = append(texts, text)
		r := &role{Profile: f, goals: f.Goals(), kind: slices.Index(texts, text)}
		if i := slices.IndexFunc(r.goals, func(g *pacifist.Goal) bool { return g.IsRoute }); i >= 0 {
			r.route = r.goals[i]
		}
		p.roles, p.hurried = append(p.roles, r), p.hurried || p.isGroup() && f.EndsUnattended()
	}
	for _, r := range p.roles {
		p.link(r)
	}
	if p.own != nil {
		p.ownRole = &role{Profile: p.own, goals: p.own.Goals(), kind: -1}
		p.link(p.ownRole)
	}
	return p
}

// link finds the foes that r watches.
func (p *planner) link(r *role) {
	asked, asksAlone := map[string]bool{}, r.AsksAlone()
	for _, flag := range r.AskedFlags() {
		asked[names.Fold(flag)] = true
	}
	p.asksAlone = p.asksAlone || asksAlone
	for _, other := range p.roles {
		if other == r {
			continue
		}
		gives := false
		for _, flag := range other.StoryFlags() {
			if key := names.Fold(flag); asked[key] {
				p.asked[key], other.watched, gives = true, true, true
			}
		}
		if gives || asksAlone {
			r.watches = append(r.watches, other)
		}
	}
}

func (p *planner) roleOf(f *pacifist.Profile) *role {
	if f == p.own {
		return p.ownRole
	}
	return p.roles[slices.Index(p.foes, f)]
}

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

// askedAmong joins those of a result's story flags that another foe asks about. Results that give the same mean the same to the others.
func (p *planner) askedAmong(storyFlags []string) string {
	var heard []string
	for _, flag := range storyFlags {
		if key := names.Fold(flag); p.asked[key] {
			heard = append(heard, key)
		}
	}
	slices.Sort(heard)
	return strings.Join(slices.Compact(heard), "\x00")
}

package campaign

import (
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// The limits of a campaign.
const (
	MaxFights  = 1000
	maxEndings = 100
	// maxNameBytes leaves room in an encounter's id for the number of a rematch.
	maxNameBytes = names.MaxBytes - 10
)

// rematchMark stands between a fight's name and the number of a later encounter.
const rematchMark = "#"

// Core is a campaign that has been checked. It is safe for concurrent use. Do not change it.
type Core struct {
	Rules
	// Gates is by the index of each fight, and EndingChecks by that of each ending. A nil check always holds.
	Gates        []Gate
	EndingChecks []*story.Check
	// Order has the index of each fight, after all those that it waits for.
	Order []int

	// byName is keyed by folded name.
	byName map[string]int
}

// Gate is what opens a fight.
type Gate struct {
	After []int
	When  *story.Check
}

// Compile checks rules that have their defaults, and reports all of their mistakes in one [fault.Error].
func Compile(rules Rules) (*Core, error) {
	c := &Core{Rules: rules, byName: map[string]int{}}
	var r validate.Report
	var checks pacifist.StoryCompiler
	if len(c.Fights) == 0 {
		r.Addf("/fights", "is required; list the game's fights, such as [{name: kern}]")
	}
	if r.Length("/fights", len(c.Fights), MaxFights) {
		c.compileFights(&r, &checks)
	}
	if r.Length("/endings", len(c.Endings), maxEndings) {
		c.compileEndings(&r, &checks)
	}
	if err := r.Err(fault.InvalidRules); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Core) compileFights(r *validate.Report, checks *pacifist.StoryCompiler) {
	for i, f := range slices.Backward(c.Fights) {
		c.byName[names.Fold(f.Name)] = i
	}
	c.Gates = make([]Gate, len(c.Fights))
	var nearest []int
	for i, f := range c.Fights {
		r.Item("/fights", i, func() {
			r.Name("/name", f.Name)
			switch {
			case len(f.Name) > maxNameBytes:
				r.Addf("/name", "is %d bytes long; shorten it to at most %d", len(f.Name), maxNameBytes)
			case strings.Contains(f.Name, rematchMark):
				r.Addf("/name", "holds %s, which marks a rematch; leave it out", rematchMark)
			case c.byName[names.Fold(f.Name)] != i:
				r.Addf("/name", "%s names an earlier fight too; give each its own name, and the same rules", names.Quote(f.Name))
			}
			validate.OneOf(r, "/repeat", f.Repeat)
			c.Gates[i] = Gate{c.compileAfter(r, f.After), checks.Compile(r, "/when", f.When)}
		})
		if f.After == nil {
			c.Gates[i].After = nearest
		}
		if !f.Optional {
			nearest = []int{i}
		}
	}
	if r.OK() {
		c.sort(r)
	}
}

func (c *Core) compileAfter(r *validate.Report, awaited []string) (after []int) {
	if !r.Length("/after", len(awaited), MaxFights) {
		return nil
	}
	for i, name := range awaited {
		r.Item("/after", i, func() {
			other, known := c.byName[names.Fold(name)]
			switch {
			case !known:
				validate.UnknownKey(r, "", "fight", name, c.byName)
			case c.Fights[other].Optional:
				r.Addf("", "%s is optional, so nothing can wait for it; ask about one of its story flags under when", names.Quote(name))
			}
			after = append(after, other)
		})
	}
	return after
}

// sort fills in Order, or reports the first loop.
func (c *Core) sort(r *validate.Report) {
	seen, sorted := make([]bool, len(c.Fights)), make([]bool, len(c.Fights))
	var trail []string
	var visit func(fight int)
	visit = func(fight int) {
		name := c.Fights[fight].Name
		switch {
		case !seen[fight]:
			seen[fight], trail = true, append(trail, name)
			for _, other := range c.Gates[fight].After {
				visit(other)
			}
			sorted[fight], trail, c.Order = true, trail[:len(trail)-1], append(c.Order, fight)
		case !sorted[fight] && r.OK():
			r.Item("/fights", fight, func() {
				r.Addf("/after", "makes a loop of fights that wait for each other (%s); a fight with no after waits for the one above it, so give one of them after: []",
					names.Few(trail[slices.Index(trail, name):]))
			})
		}
	}
	for fight := range c.Fights {
		visit(fight)
	}
}

func (c *Core) compileEndings(r *validate.Report, checks *pacifist.StoryCompiler) {
	for i, end := range c.Endings {
		r.Item("/endings", i, func() {
			r.Name("/name", end.Name)
			if slices.ContainsFunc(c.Endings[:i], func(other Ending) bool { return names.Fold(other.Name) == names.Fold(end.Name) }) {
				r.Addf("/name", "%s names an earlier ending too; give each its own name", names.Quote(end.Name))
			}
			r.Text("/caption", end.Caption)
			c.EndingChecks = append(c.EndingChecks, checks.Compile(r, "/when", end.When))
		})
	}
}

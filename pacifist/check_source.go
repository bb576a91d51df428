package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/validate"
)

type sourceCheck struct{ source *input }

func (c *foeRules) compileSource(r *validate.Report, name string, place checkPlace) question {
	source := c.useSource(r, name)
	if !slices.Contains(c.askedSources, source) {
		c.askedSources = append(c.askedSources, source)
	}
	c.requireFoesEnding(r, place)
	return sourceCheck{source}
}

func (k sourceCheck) holds(_ *foe, blow *input) bool { return blow == k.source }

// hint says nothing, since no hint tells of an ending's check.
func (sourceCheck) hint(*foe, *hint, bool) {}

func (k sourceCheck) String() string { return "source " + k.source.name }

func (k sourceCheck) claim(p *Profile) *claim {
	return p.sourceIs(int64(slices.Index(p.blows, k.source)))
}

// sourceFact is an index of a profile's blows, or [Profile.noBlow].
type sourceFact struct{}

// value is never known, since the source is for the next move to choose.
func (sourceFact) value(*foe) (int64, bool) { return 0, false }

func (p *Profile) noBlow() int64 { return int64(len(p.blows)) }

func (p *Profile) sourceIs(index int64) *claim { return equals(sourceFact{}, index, p.noBlow()) }

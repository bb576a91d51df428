package rules

import (
	"cmp"
	"fmt"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/campaign"
)

func mergeCampaign(patch decode.Raw, base *campaign.Rules) (*campaign.Rules, error) {
	merged := *cmp.Or(base, new(campaign.Rules))
	err := decode.Merge(patch, &merged, new(campaign.Rules))
	return new(merged.WithDefaults()), err
}

// maxUnfound bounds the look-ups, and the error, for a campaign whose fights are missing throughout.
const maxUnfound = 20

// requireFights does nothing unless the document is a campaign. Unlike a group, that keeps only the
// names of its fights' sets, so that a boss can be patched by itself.
func (d *Document) requireFights(found *mistakes, find finder) error {
	if d.Campaign == nil || len(d.Campaign.Fights) > campaign.MaxFights {
		return nil
	}
	asked := map[string]bool{"": true} // A fight with no name has been reported.
	for i, fight := range d.Campaign.Fights {
		if asked[fight.Rules] || len(found.fields) >= maxUnfound {
			continue
		}
		asked[fight.Rules] = true
		pointer := fmt.Sprintf("/campaign/fights/%d/rules", i)
		if _, _, err := SplitRef(fight.Rules); err != nil && fight.Rules == fight.Name {
			found.fields = append(found.fields, fault.Field{Pointer: pointer, Message: "is required, since " + names.Quote(fight.Name) + " cannot be a rule set's name; name the fight's pacifist set"})
			continue
		}
		switch set, err := find(fight.Rules); {
		case fault.Is(err, fault.UnknownRules) || fault.Is(err, fault.InvalidRequest):
			found.addUnfound(pointer, fault.From(err))
		case err != nil:
			return err
		case set.System() != Pacifist:
			found.fields = append(found.fields, fault.Field{Pointer: pointer, Message: notPacifist(set)})
		}
	}
	return nil
}

func notPacifist(set *Set) string {
	return fmt.Sprintf("%s is %s; name a pacifist set", set, set.System().Noun())
}

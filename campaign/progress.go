package campaign

import (
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// maxEnded is about as many as fit in a request.
const maxEnded = 20_000

// Past is what has happened in a game, as the reply about a playthrough's story has it.
type Past struct {
	// Story, if it is empty, is the sum of the endings' gains.
	Story   []story.Count `json:"story,omitzero"`
	Endings []Ended       `json:"endings,omitzero"`
}

// Ended is how one encounter ended.
type Ended struct {
	Encounter string          `json:"encounter" read:"required"`
	Result    pacifist.Result `json:"result" read:"required"`
	// Gain, if it is empty, is the flag of its result, such as result:defeated.
	Gain []story.Count `json:"story_gain,omitzero"`

	// These are not read. They let a story's reply be sent as it is.
	Rules        string `json:"rules,omitzero"`
	Ending       string `json:"ending,omitzero"`
	ResolutionID string `json:"resolution_id,omitzero"`
	Payee        string `json:"payee,omitzero"`
}

func (e *Ended) gain() []story.Count {
	if len(e.Gain) > 0 || e.Result == pacifist.Mixed {
		return e.Gain
	}
	return story.Gain(nil, []string{string(e.Result)})
}

// Resume returns the game that a past leads to. A mistake in the past gives a [fault.Error].
func (c *Core) Resume(past *Past) (*Game, error) {
	var r validate.Report
	story.Validate(&r, "/story", past.Story, story.MaxFlags)
	g := c.NewGame()
	g.Story.Add(past.Story...)
	if r.Length("/endings", len(past.Endings), maxEnded) {
		for i, ended := range past.Endings {
			r.Item("/endings", i, func() {
				r.Name("/encounter", ended.Encounter)
				validate.OneOf(&r, "/result", ended.Result)
				story.Validate(&r, "/story_gain", ended.Gain, story.MaxFlags)
			})
			g.Record(ended.Encounter, ended.Result)
			if len(past.Story) == 0 {
				g.Story.Add(ended.gain()...)
			}
		}
	}
	if err := r.Err(fault.InvalidRequest); err != nil {
		return nil, err
	}
	return g, nil
}

// Progress is where a game stands.
type Progress struct {
	// Open is in the document's order, and is empty once the game is over.
	Open []OpenFight `json:"open"`
	Over bool        `json:"over"`
	// Ending and its Caption are empty until the game is over, and if no ending holds.
	Ending  string `json:"ending"`
	Caption string `json:"caption"`
}

// OpenFight is a fight that can be had now.
type OpenFight struct {
	Name  string `json:"name"`
	Rules string `json:"rules"`
	// Encounter is the id to start it under.
	Encounter string `json:"encounter"`
}

// Progress says what is open, or else how the game has ended.
func (g *Game) Progress() Progress {
	p := Progress{Open: []OpenFight{}}
	for _, fight := range g.Open() {
		f := &g.core.Fights[fight]
		p.Open = append(p.Open, OpenFight{f.Name, f.Rules, g.NextEncounter(fight)})
	}
	p.Over = len(p.Open) == 0
	if !p.Over {
		return p
	}
	if i := g.Ending(); i >= 0 {
		p.Ending, p.Caption = g.core.Endings[i].Name, g.core.Endings[i].Caption
	}
	return p
}

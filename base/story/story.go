// Package story counts what the endings of a saved game have given.
//
// A story is a list of counts, with its flags in the order in which they first
// appeared. Each ending has a gain, and the story is the sum of those.
package story

import "github.com/rulesd/rulesd/base/validate"

const (
	// MaxCount is where a count stops.
	MaxCount = 1_000_000_000
	// MaxFlags limits the story that a request gives.
	MaxFlags = 10_000
)

// Count is how often a flag has been given.
type Count struct {
	Flag  string `json:"flag" read:"required"`
	Count int    `json:"count" read:"required"`
}

// Validate checks a list of at most so many counts.
func Validate(r *validate.Report, pointer string, counts []Count, most int) {
	if !r.Length(pointer, len(counts), most) {
		return
	}
	for i, c := range counts {
		r.Item(pointer, i, func() {
			r.Name("/flag", c.Flag)
			validate.Range(r, "/count", c.Count, 0, MaxCount)
		})
	}
}

// Gain is what an ending adds to a story: its story flags, and then a flag such
// as "result:spared" for the result of each of its foes.
func Gain(flags, results []string) []Count {
	var gain Sum
	for _, flag := range flags {
		gain.Add(Count{flag, 1})
	}
	for _, result := range results {
		gain.Add(Count{"result:" + result, 1})
	}
	return gain.Counts()
}

// Sum adds counts up, by their flags' exact spelling. The zero value is an empty story.
type Sum struct {
	counts []Count
	places map[string]int
}

// Add adds each of counts.
func (s *Sum) Add(counts ...Count) {
	if s.places == nil {
		s.places = map[string]int{}
	}
	for _, c := range counts {
		place, seen := s.places[c.Flag]
		if !seen {
			place = len(s.counts)
			s.places[c.Flag], s.counts = place, append(s.counts, Count{Flag: c.Flag})
		}
		s.counts[place].Count = min(s.counts[place].Count+c.Count, MaxCount)
	}
}

// Counts returns the story so far, which is never nil. A later Add may change it.
func (s *Sum) Counts() []Count {
	if s.counts == nil {
		return []Count{}
	}
	return s.counts
}

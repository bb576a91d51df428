package history

import (
	"context"

	"github.com/rulesd/rulesd/referee/lookup"
)

// Stats is outcomes by rule version.
type Stats struct {
	Versions []VersionStats `json:"versions"`
}

// VersionStats counts one version's records of one kind.
type VersionStats struct {
	Rules   string        `json:"rules"`
	Kind    string        `json:"kind"`
	Records int64         `json:"records"`
	Results []ResultCount `json:"results"`
}

// ResultCount counts the records with one result.
type ResultCount struct {
	Result  string `json:"result"`
	Records int64  `json:"records"`
}

// Stats counts the records that a filter chooses.
func (s *Search) Stats(ctx context.Context, request *lookup.Filter) (*Stats, error) {
	filter, err := request.Parse()
	if err != nil {
		return nil, err
	}
	tallies, err := s.store.Tallies(ctx, filter)
	if err != nil {
		return nil, err
	}
	var versions []VersionStats
	for i, tally := range tallies {
		if i == 0 || tally.Rules != tallies[i-1].Rules || tally.Kind != tallies[i-1].Kind {
			versions = append(versions, VersionStats{Rules: tally.Rules, Kind: tally.Kind})
		}
		last := &versions[len(versions)-1]
		last.Records += tally.Count
		last.Results = append(last.Results, ResultCount{tally.Result, tally.Count})
	}
	return &Stats{Versions: versions}, nil
}

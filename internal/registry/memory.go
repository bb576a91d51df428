package registry

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
)

// memory is a [Store] that lasts as long as the process. Nothing may be added while it is being read.
type memory struct {
	// byName has each name's versions, in the order of publishing.
	byName map[string][]stored.Version
}

func newMemory() *memory { return &memory{map[string][]stored.Version{}} }

func (s *memory) place(name, version string) int {
	return slices.IndexFunc(s.byName[name], func(v stored.Version) bool { return v.Version == version })
}

func (s *memory) Version(_ context.Context, name, version string) (stored.Version, bool, error) {
	if i := s.place(name, version); i >= 0 {
		return s.byName[name][i], true, nil
	}
	return stored.Version{}, false, nil
}

func (s *memory) CurrentVersion(_ context.Context, name string) (string, bool, error) {
	if i := slices.IndexFunc(s.byName[name], isCurrent); i >= 0 {
		return s.byName[name][i].Version, true, nil
	}
	return "", false, nil
}

func isCurrent(v stored.Version) bool { return v.Current }

func (s *memory) Versions(_ context.Context, name string) ([]stored.Version, error) {
	return slices.Clone(s.byName[name]), nil
}

func (s *memory) CurrentVersions(context.Context) (currents []stored.Version, err error) {
	for _, name := range names.Sorted(s.byName) {
		versions := s.byName[name]
		currents = append(currents, versions[slices.IndexFunc(versions, isCurrent)])
	}
	return currents, nil
}

func (s *memory) AddVersion(ctx context.Context, v stored.Version, makeCurrent bool) (kept stored.Version, added bool, err error) {
	isFirst, i := len(s.byName[v.Name]) == 0, s.place(v.Name, v.Version)
	added = i < 0
	if added {
		// What is in memory came with a game, so all of it is released.
		v.PublishedAt, v.Current, v.Released = stored.Timestamp(v.PublishedAt), false, true
		i, s.byName[v.Name] = len(s.byName[v.Name]), append(s.byName[v.Name], v)
	}
	if isFirst || makeCurrent && s.byName[v.Name][i].Hash == v.Hash {
		_, err = s.Promote(ctx, v.Name, v.Version)
	}
	return s.byName[v.Name][i], added, err
}

func (s *memory) Promote(_ context.Context, name, version string) (found bool, err error) {
	if s.place(name, version) < 0 {
		return false, nil
	}
	for i := range s.byName[name] {
		v := &s.byName[name][i]
		v.Current = v.Version == version
	}
	return true, nil
}

package registry

import (
	"context"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/stored"
)

// memory is a [Store] that lasts as long as the process. Nothing may be added while it is being read.
type memory struct {
	// all is in the order of publishing.
	all []stored.Version
}

func (s *memory) place(name, version string) int {
	return slices.IndexFunc(s.all, func(v stored.Version) bool { return v.Name == name && v.Version == version })
}

func (s *memory) where(wanted func(stored.Version) bool) []stored.Version {
	return slices.DeleteFunc(slices.Clone(s.all), func(v stored.Version) bool { return !wanted(v) })
}

func (s *memory) Version(_ context.Context, name, version string) (stored.Version, bool, error) {
	if i := s.place(name, version); i >= 0 {
		return s.all[i], true, nil
	}
	return stored.Version{}, false, nil
}

func (s *memory) CurrentVersion(_ context.Context, name string) (string, bool, error) {
	if i := slices.IndexFunc(s.all, func(v stored.Version) bool { return v.Name == name && v.Current }); i >= 0 {
		return s.all[i].Version, true, nil
	}
	return "", false, nil
}

func (s *memory) Versions(_ context.Context, name string) ([]stored.Version, error) {
	return s.where(func(v stored.Version) bool { return v.Name == name }), nil
}

func (s *memory) CurrentVersions(context.Context) ([]stored.Version, error) {
	currents := s.where(func(v stored.Version) bool { return v.Current })
	slices.SortFunc(currents, func(a, b stored.Version) int { return strings.Compare(a.Name, b.Name) })
	return currents, nil
}

func (s *memory) AddVersion(ctx context.Context, v stored.Version, makeCurrent bool) (kept stored.Version, added bool, err error) {
	_, hasCurrent, _ := s.CurrentVersion(ctx, v.Name)
	i := s.place(v.Name, v.Version)
	added = i < 0
	if added {
		// What is in memory came with a game, so all of it is released.
		v.PublishedAt, v.Current, v.Released = stored.Timestamp(v.PublishedAt), false, true
		i, s.all = len(s.all), append(s.all, v)
	}
	if !hasCurrent || makeCurrent && s.all[i].Hash == v.Hash {
		_, err = s.Promote(ctx, v.Name, v.Version)
	}
	return s.all[i], added, err
}

func (s *memory) Promote(_ context.Context, name, version string) (found bool, err error) {
	if s.place(name, version) < 0 {
		return false, nil
	}
	for i := range s.all {
		if v := &s.all[i]; v.Name == name {
			v.Current = v.Version == version
		}
	}
	return true, nil
}

package storage

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
)

func firstVersionWins(t *testing.T, location string) {
	s := open(t, location)
	before := time.Now().Truncate(time.Microsecond)
	want := version("gentle", "1", "a")
	first, added := add(t, s, want, false)
	if !added || first.PublishedAt.Before(before) || first.PublishedAt.After(time.Now()) || first.PublishedAt.Location() != time.UTC {
		t.Errorf("added %t at %v, want now in UTC", added, first.PublishedAt)
	}
	want.PublishedAt, want.Current, want.Released = first.PublishedAt, true, true
	same(t, "the first write", first, want)

	second, added := add(t, s, version("gentle", "1", "b"), false)
	same(t, "added again", added, false)
	same(t, "the second write", second, want)

	fetched, found, err := open(t, location).Version(t.Context(), "gentle", "1")
	same(t, "from another store", []any{fetched, found, err}, []any{want, true, nil})
	fetched, found, err = s.Version(t.Context(), "gentle", "2")
	same(t, "an unknown version", []any{fetched, found, err}, []any{stored.Version{}, false, nil})
}

func whichVersionIsCurrent(t *testing.T, location string) {
	s, other := open(t, location), open(t, location)
	wantCurrent := func(why, want string) {
		t.Helper()
		got, found, err := other.CurrentVersion(t.Context(), "gentle")
		same(t, why, []any{got, found, err}, []any{want, want != "", nil})
	}
	wantCurrent("before publishing", "")
	for _, step := range []struct {
		why, version, hash string
		makeCurrent        bool
		want               string
	}{
		{"the first is current", "1", "a", false, "1"},
		{"a later one is not", "2", "b", false, "1"},
		{"other content does not promote", "2", "x", true, "1"},
		{"the same content does", "2", "b", true, "2"},
		{"the first again is not current", "1", "a", false, "2"},
		{"a new one, when asked", "3", "c", true, "3"},
		{"other content does not demote", "3", "x", true, "3"},
	} {
		stored, _ := add(t, s, version("gentle", step.version, step.hash), step.makeCurrent)
		same(t, step.why, stored.Current, step.version == step.want)
		wantCurrent(step.why, step.want)
	}
	add(t, s, version("harsh", "9", "z"), false)
	for _, step := range []struct {
		name, version string
		found         bool
	}{{"gentle", "1", true}, {"gentle", "1", true}, {"gentle", "9", false}, {"other", "1", false}} {
		found, err := s.Promote(t.Context(), step.name, step.version)
		same(t, fmt.Sprint("promoting ", step), []any{found, err}, []any{step.found, nil})
		wantCurrent("after rolling back", "1")
	}
}

func released(t *testing.T, s *Store) (numbers []string) {
	t.Helper()
	versions, err := s.Versions(t.Context(), "gentle")
	check(t, err)
	for _, v := range versions {
		if v.Released {
			numbers = append(numbers, v.Version)
		}
	}
	return numbers
}

func versionStaysReleased(t *testing.T, location string) {
	s := open(t, location)
	for _, number := range []string{"first", "published", "promoted", "never", "last"} {
		add(t, s, version("gentle", number, number), number == "published")
	}
	add(t, s, version("gentle", "never", "other content"), true)
	for _, number := range []string{"promoted", "last"} {
		_, err := s.Promote(t.Context(), "gentle", number)
		check(t, err)
	}
	copied := open(t, newFile(t))
	_, err := Copy(t.Context(), s, copied)
	check(t, err)
	want := []string{"first", "published", "promoted", "last"}
	same(t, "the released versions, and those of a copy", [][]string{released(t, s), released(t, copied)}, [][]string{want, want})
}

func nameKeepsItsSystem(t *testing.T, location string) {
	s := open(t, location)
	first, _ := add(t, s, version("gentle", "1", "a"), false)
	for _, number := range []string{"1", "2"} {
		v := version("gentle", number, "b")
		v.System = "pacifist"
		_, _, err := s.AddVersion(t.Context(), v, true)
		wantFault(t, err, fault.InvalidRules, "another name")
	}
	first.Document = nil
	all, err := s.Versions(t.Context(), "gentle")
	same(t, "what is stored", []any{all, err}, []any{[]stored.Version{first}, nil})
}

func versionsAreListedInOrder(t *testing.T, location string) {
	s := open(t, location)
	var want []stored.Version
	// Neither the numbers nor the times are in the order of publishing.
	for i, number := range []string{"9", "10", "1.1"} {
		v := version("ab", number, number)
		v.PublishedAt = noon.Add(-time.Duration(i) * time.Hour)
		add(t, s, v, number == "10")
		v.Document, v.Current, v.Released = nil, number == "10", number != "1.1"
		want = append(want, v)
	}
	for _, name := range []string{"a_z", "a0", "a.z", "a-z"} {
		add(t, s, version(name, "1", name), false)
	}
	got, err := s.Versions(t.Context(), "ab")
	same(t, "a name's versions", []any{got, err}, []any{want, nil})

	current, err := s.CurrentVersions(t.Context())
	check(t, err)
	var names []string
	for _, v := range current {
		names = append(names, v.Name)
	}
	same(t, "names", names, []string{"a-z", "a.z", "a0", "a_z", "ab"})
	same(t, "the last name's version", current[len(current)-1], want[1])
}

func rivalVersions(t *testing.T, location string) {
	stores := []*Store{open(t, location), open(t, location)}
	for round := range 5 {
		var wins atomic.Int64
		told := make([]stored.Version, 8)
		together(len(told), func(i int) {
			stored, added, err := stores[i%2].AddVersion(t.Context(), version(fmt.Sprint("name", round), "1", fmt.Sprint(i)), true)
			same(t, "error", err, nil)
			told[i] = stored
			if added {
				wins.Add(1)
			}
		})
		same(t, "winners", wins.Load(), 1)
		for _, v := range told {
			same(t, "what a rival is told", v, told[0])
		}
	}
}

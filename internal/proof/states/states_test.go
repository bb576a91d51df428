package states

import (
	"math/rand/v2"
	"testing"
)

// Three counters have a top of 3. A model has the states up to 5, so that those above the top are looked at too.
const top, values = 3, 6

type (
	state [3]int
	model map[state]bool
)

func where(test func(state) bool) model {
	m := model{}
	for i := range values * values * values {
		s := state{i % values, i / values % values, i / values / values}
		m[s] = test(s)
	}
	return m
}

func (s state) clipped() state { return state{min(s[0], top), min(s[1], top), min(s[2], top)} }

func TestEachOperationAgreesWithAListOfStates(t *testing.T) {
	random, space := rand.New(rand.NewPCG(1, 2)), NewSpace()
	sets := []Set{Empty, All}
	models := map[Set]model{Empty: where(func(state) bool { return false }), All: where(func(state) bool { return true })}
	for round := range 600 {
		a, b := sets[random.IntN(len(sets))], sets[random.IntN(len(sets))]
		counter, low := random.IntN(3), random.IntN(top+1)
		rises := []Rise{{counter, 1 + random.IntN(4), top}, {(counter + 1) % 3, 1, top}}[:1+random.IntN(2)]
		change := space.NewChange(rises)
		image := func(of func(s state, r Rise) int, s state) state {
			for _, r := range rises {
				s[r.Counter] = of(s, r)
			}
			return s.clipped()
		}
		raise, zero := func(s state, r Rise) int { return s[r.Counter] + r.By }, func(state, Rise) int { return 0 }
		raised, zeroed := model{}, model{}
		for s, has := range models[a] {
			raised[image(raise, s)] = raised[image(raise, s)] || has
			zeroed[image(zero, s)] = zeroed[image(zero, s)] || has
		}
		high := []int{Unbounded, low}[min(top-low, random.IntN(2))]

		for name, c := range map[string]struct {
			got  Set
			want func(state) bool
		}{
			"Between": {space.Between(counter, low, high), func(s state) bool { return low <= s[counter] && s[counter] <= high }},
			"And":     {space.And(a, b), func(s state) bool { return models[a][s] && models[b][s] }},
			"Or":      {space.Or(a, b), func(s state) bool { return models[a][s] || models[b][s] }},
			"Minus":   {space.Minus(a, b), func(s state) bool { return models[a][s] && !models[b][s] }},
			"After":   {space.After(a, change), func(s state) bool { return raised[s.clipped()] }},
			"Before":  {space.Before(a, change), func(s state) bool { return models[a][image(raise, s)] }},
			"Forget":  {space.Forget(a, change), func(s state) bool { return zeroed[image(zero, s)] }},
		} {
			want := where(c.want)
			for s, has := range want {
				if space.Has(c.got, s[:]) != has {
					t.Fatalf("round %d: %s of %v: want %v for %v", round, name, rises, has, s)
				}
			}
			if picked := space.Pick(c.got); c.got != Empty && !want[state{picked[0], picked[1], picked[2]}] {
				t.Fatalf("round %d: picked %v, which is not in the set", round, picked)
			}
			models[c.got] = want
		}
		sets = append(sets, []Set{space.Between(counter, low, high), space.Or(a, b), space.Minus(a, b), space.After(a, change)}[round%4])
		if space.Or(space.And(a, b), space.Minus(a, b)) != a {
			t.Fatalf("round %d: one set has two names", round)
		}
	}
}

// pairs is the states in which some counter and its partner, n places on, are both above 0. It has 2ⁿ nodes.
func pairs(space *Space, n int) (set Set) {
	for i := range n {
		set = space.Or(set, space.And(space.Between(i, 1, Unbounded), space.Between(n+i, 1, Unbounded)))
	}
	return set
}

func TestAFullSpaceGoesOnAfterARelease(t *testing.T) {
	space := NewSpace()
	kept, mark := pairs(space, 3), space.Mark()
	pairs(space, 40)
	if !space.IsFull() {
		t.Fatal("2⁴⁰ nodes fitted")
	}
	space.Release(mark)
	if space.IsFull() || pairs(space, 3) != kept || !space.Has(kept, []int{0, 1, 0, 0, 1, 0}) || space.Has(kept, []int{0, 1, 0, 1, 0, 0}) {
		t.Error("the set from before the mark did not last")
	}
}

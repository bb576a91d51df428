package dice_test

import (
	"testing"

	"github.com/rulesd/rulesd/base/dice"
)

// The vectors come from a separate implementation of the documented function.
func TestVectors(t *testing.T) {
	for _, v := range []struct {
		seed, label string
		want        int64
	}{
		{"demo", "hit", 680744},
		{"demo", "part", 185296},
		{"42", "hit", 432434},
		{"42", "variance", 447297},
		{"峰打ち", "death", 630843},
		{"demo/3/12", "hit", 341004},
	} {
		if got := dice.New(v.seed).Roll(v.label); got != v.want {
			t.Errorf("seed %q, label %q rolls %d, want %d", v.seed, v.label, got, v.want)
		}
	}
}

func TestForkIsTheLongerSeed(t *testing.T) {
	if dice.New("demo").Fork(3).Fork(12) != dice.New("demo/3/12") {
		t.Error("forking demo by 3 and 12 is not the seed demo/3/12")
	}
}

func TestLabelsAreUniformAndIndependentOverCountingSeeds(t *testing.T) {
	const seeds, bins = 100_000, 10
	var grid [bins][bins]float64
	for n := range seeds {
		d := dice.New("s").Fork(n)
		grid[d.Roll("hit")*bins/dice.Sides][d.Roll("part")*bins/dice.Sides]++
	}
	const expected = seeds / bins / bins
	var chiSquared float64
	for _, row := range grid {
		for _, count := range row {
			chiSquared += (count - expected) * (count - expected) / expected
		}
	}
	// Fair dice pass 148.2 once in a thousand, at 99 degrees of freedom.
	if chiSquared > 148.2 {
		t.Errorf("χ² = %.1f", chiSquared)
	}
}

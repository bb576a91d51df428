package proof_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

// chain is a game whose every fight has its own boss, who cannot be spared once the one that he asks about is dead.
// Its endings are for no kills, for sparing the middle one, and for anything else.
func chain(t testing.TB, fights int, after string, asks func(fight int) int) *world {
	bosses := map[string]string{}
	var list []string
	for i := range fights {
		name := fmt.Sprint("f", i)
		bosses[name], list = boss(name), append(list, "{name: "+name+after+"}")
		if other := asks(i); other >= 0 && other != i {
			bosses[name] = boss(name, fmt.Sprintf("lock_when: {story: {flag: f%d_killed}}", other))
		}
	}
	return newWorld(t, fmt.Sprintf(`{fights: [%s], endings: [{name: peace, when: {story: {flag: "result:defeated", at_most: 0}}}, `+
		`{name: middle, when: {story: {flag: f%d_spared}}}, {name: other}]}`, strings.Join(list, ", "), fights/2), bosses)
}

// shapes say which fight each asks about. In a line it is an earlier one.
var shapes = []struct {
	name, after string
	asks        func(fight int) int
	sizes       []int
}{
	{"line/last", "", func(i int) int { return i - 1 }, []int{100, 1000}},
	{"line/tenth-last", "", func(i int) int { return i - 10 }, []int{100, 1000}},
	{"line/halfway", "", func(i int) int { return i / 2 }, []int{100, 1000}},
	{"line/random", "", func(i int) int { return rand.New(rand.NewPCG(uint64(i), 0)).IntN(max(i, 1)) }, []int{100, 1000}},
	{"any-order", ", after: []", func(i int) int { return (5*i + 3) % 12 }, []int{12, 50}},
}

// compiled keeps every set, where a registry would have room for 100 and not for 1,000.
type compiled struct {
	*registry.Registry
	sets map[string]*rules.Set
}

func (c *compiled) Find(ctx context.Context, ref string) (set *rules.Set, err error) {
	if c.sets[ref] == nil {
		c.sets[ref], err = c.Registry.Find(ctx, ref)
	}
	return c.sets[ref], err
}

func BenchmarkProof(b *testing.B) {
	for _, shape := range shapes {
		for _, size := range shape.sizes {
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				l := lab.New(&compiled{chain(b, size, shape.after, shape.asks).Registry, map[string]*rules.Set{}}, nil, lab.Options{})
				b.ReportAllocs()
				for b.Loop() {
					if report, err := proof.Campaign(b.Context(), l, &proof.Request{Subject: lab.Subject{Rules: "game"}}); err != nil || !report.OK || !report.Complete {
						b.Fatal(report, err)
					}
				}
			})
		}
	}
}

// BenchmarkProgress asks before the last of 100 fights.
func BenchmarkProgress(b *testing.B) {
	w := chain(b, 100, "", shapes[0].asks)
	var past campaign.Past
	for i := range 99 {
		name := fmt.Sprint("f", i)
		past = after(past, name, &pacifist.State{Result: pacifist.Spared, StoryGain: story.Gain([]string{name + "_spared"}, []string{"spared"})})
	}
	ref := referee.New(w.Registry, new(ledger.Memory))
	b.ReportAllocs()
	for b.Loop() {
		w.progress(b, ref, past)
	}
}

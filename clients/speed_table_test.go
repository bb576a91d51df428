package clients_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/test/testkit"
)

// BenchmarkInterfaces prints a row for each work: its time in Go, and each interface's as a multiple of that.
// Go and an interface take turns, so that a busy machine slows both. Run it with -benchtime 1x.
func BenchmarkInterfaces(b *testing.B) {
	const turns, turnLength = 7, 40 * time.Millisecond
	inGo, others, works := startInterfaces(b)
	table := "\n| Work | Go |"
	for _, other := range others {
		table += " " + other.name + " |"
	}
	table += "\n|" + strings.Repeat("---|", 2+len(others))
	for _, w := range works {
		b.Run(w.name, func(b *testing.B) {
			// The first calls compile the rules, and warm a runtime's own compiler.
			warm := func(time timer) (times int) {
				for range 3 {
					times = 1 + int(turnLength/time(b, w, max(times, 1)))
				}
				return times
			}
			var ours []float64
			cells, ourTimes := "", warm(inGo)
			for _, other := range others {
				if !other.offers(w) {
					cells += " |"
					continue
				}
				var ratios []float64
				theirTimes := warm(other.time)
				for range turns {
					our := inGo(b, w, ourTimes).Seconds()
					ours, ratios = append(ours, our), append(ratios, other.time(b, w, theirTimes).Seconds()/our)
				}
				cells += " " + figure(median(ratios)) + " |"
			}
			table += fmt.Sprintf("\n| %s | %s |%s", w.name, span(median(ours)), cells)
		})
	}
	fmt.Println(table)
}

// A timer fails if its work is refused, so this keeps the benchmark able to run.
func TestEachInterfaceDoesItsSmallWork(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	_, others, works := startInterfaces(t)
	for _, w := range works {
		for _, other := range others {
			if !w.isLarge && other.offers(w) && other.time(t, w, 1) <= 0 {
				t.Errorf("%s took no time through %s", w.name, other.name)
			}
		}
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func figure(value float64) string {
	if value < 9.95 {
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

func span(seconds float64) string {
	if seconds < 1e-3 {
		return figure(seconds*1e6) + " µs"
	}
	return figure(seconds*1e3) + " ms"
}

package main

import (
	"fmt"
	"slices"
)

// figure is one number out of a turn.
type figure struct {
	name, unit string
	of         func(result) float64
}

var (
	rate = figure{"rate", "/s", func(r result) float64 { return r.Requests / r.Micros * 1e6 }}
	p99  = figure{"p99", " µs", func(r result) float64 { return r.P99Micros }}
)

// turn loads one side once.
type turn func() (result, error)

// compare has two sides take turns, and prints a row for each figure.
func compare(name string, ours, theirs turn, figures ...figure) error {
	var results [2][]result
	for round := range *rounds {
		for i := range 2 {
			side := (round + i) % 2 // neither always goes first
			r, err := [2]turn{ours, theirs}[side]()
			if err != nil {
				return err
			}
			results[side] = append(results[side], r)
		}
	}
	for _, f := range figures {
		var our, their, ratios []float64
		for round := range *rounds {
			a, b := f.of(results[0][round]), f.of(results[1][round])
			our, their, ratios = append(our, a), append(their, b), append(ratios, a/b)
		}
		fmt.Printf("| %s: %s | %.0f%s | %.0f%s | %.2f (%.2f to %.2f) |\n",
			name, f.name, median(our), f.unit, median(their), f.unit, median(ratios), slices.Min(ratios), slices.Max(ratios))
	}
	return nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

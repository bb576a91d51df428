package testkit

import (
	"os"
	"slices"
	"testing"
)

// longVariable asks for the long form of every test when it is not empty. CI sets it.
const longVariable = "RULESD_TEST_LONG"

// Long skips a test that has no short form, unless RULESD_TEST_LONG is set.
func Long(t testing.TB) {
	t.Helper()
	if !Size(false, true) {
		t.Skipf("this test is slow; set %s=1 to run it", longVariable)
	}
}

// Size returns long if RULESD_TEST_LONG is set, and short otherwise.
func Size[T any](short, long T) T {
	if os.Getenv(longVariable) != "" {
		return long
	}
	return short
}

// Sample returns all the cases if RULESD_TEST_LONG is set, and otherwise the first of every oneIn.
func Sample[T any](cases []T, oneIn int) (chosen []T) {
	for group := range slices.Chunk(cases, Size(oneIn, 1)) {
		chosen = append(chosen, group[0])
	}
	return chosen
}

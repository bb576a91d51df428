// Package cost holds every play route to a budget of work and memory, whatever body it is sent, and the
// server to a bound on memory, whatever crowd of small requests or connections it meets.
//
// Work is the statements run, as counted by a build with coverage, so no test
// here is timed. To try other bodies than those of every run:
//
//	RULESD_TEST_LONG=1 go test ./test/cost -seed 7 -v
package cost

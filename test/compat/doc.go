// Package compat tests that the last release's routes, fields and flags are
// still there, so that none is broken by accident. Go names and client methods
// are held by the manual's own examples: see package manual.
//
// The baselines are in testdata, so the tests need no git history. To make a
// break on purpose, edit the baseline with it; if the manual showed what broke,
// give the upgrade step in CHANGELOG.md. To record the baselines for a new
// release, which the old ones must pass first:
//
//	go test ./test/compat -release
package compat

// Package compat tests that all that the last release offered is still there:
// exported Go names, routes and fields, flags, and the clients' methods.
//
// The baselines are in testdata, so the tests need no git history. To record
// them for a new release, which the old ones must pass first:
//
//	go test ./internal/dev/compat -release
package compat

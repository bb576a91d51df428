package check_test

import (
	"testing"

	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/test/labtest"
)

// BenchmarkKern is nearly all races, since his route is found at once.
func BenchmarkKern(b *testing.B) {
	for b.Loop() {
		if report, err := check.Rules(b.Context(), labtest.Server, &check.Request{Subject: lab.Subject{Rules: "kern"}}); err != nil || !report.OK {
			b.Fatal(report, err)
		}
	}
}

package registry

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/jsonmatch"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// testSeed stands in for a test's missing seed, so that a document passes always or never.
const testSeed = "test"

// maxFailures bounds the error for a document whose tests are wrong throughout.
const maxFailures = 100

// TestResult is how one of a document's tests went.
type TestResult struct {
	Name string
	// Failures point into the document, and are none if the test passed.
	Failures []fault.Field
}

// Test runs a draft's tests. It stores nothing.
func (r *Registry) Test(ctx context.Context, d *Draft) ([]TestResult, error) {
	tests := d.Document().Tests
	results := make([]TestResult, len(tests))
	for i, test := range tests {
		if err := lookup.Stopped(ctx); err != nil {
			return nil, err
		}
		results[i].Name = test.Name
		if err := r.runTest(ctx, d.Set, test); err != nil {
			results[i].Failures = fault.From(d.file.Locate(decode.Under("/tests/"+strconv.Itoa(i), err))).Fields
		}
	}
	return results, nil
}

// runTest plays on an empty ledger. Its error always has fields, which point into the test.
func (r *Registry) runTest(ctx context.Context, set *rules.Set, test rules.Test) error {
	request := test.Request
	if decode.IsEmpty(request) {
		request = decode.Raw("{}")
	}
	reply, err := plays[set.System()](ctx, referee.New(lookup.WithDraft(r, set), new(ledger.Memory)), set, request)
	if err != nil {
		refusal := fault.From(err)
		if len(refusal.Fields) == 0 {
			refusal = fault.At(refusal.Code, "", "%s", refusal.Message)
		}
		return decode.Under("/request", refusal)
	}
	if failures := jsonmatch.Subset(test.Expect, encode.JSON(reply)); len(failures) > 0 {
		return decode.Under("/expect", fault.In(fault.TestsFailed, failures...))
	}
	return nil
}

// plays has the call that the tests of each system make.
var plays = map[rules.System]func(context.Context, *referee.Referee, *rules.Set, []byte) (any, error){
	rules.Mercy: playStrike, rules.Pacifist: playAdvance, rules.Campaign: playProgress,
}

func playStrike(ctx context.Context, r *referee.Referee, set *rules.Set, body []byte) (any, error) {
	var request referee.StrikeRequest
	if err := cmp.Or(decode.Read(body, &request), requireOwnRules(&request.Rules, set)); err != nil {
		return nil, err
	}
	request.Seed = cmp.Or(request.Seed, testSeed)
	return r.Strike(ctx, &request)
}

func playAdvance(ctx context.Context, r *referee.Referee, set *rules.Set, body []byte) (any, error) {
	var request referee.AdvanceRequest
	if err := cmp.Or(decode.Read(body, &request), requireOwnRules(&request.Rules, set)); err != nil {
		return nil, err
	}
	if lookup.NeedsSeed(set, &request.Request) {
		request.Start.Seed = cmp.Or(request.Start.Seed, testSeed)
	}
	return r.Advance(ctx, &request)
}

func playProgress(ctx context.Context, r *referee.Referee, set *rules.Set, body []byte) (any, error) {
	var request referee.ProgressRequest
	if err := cmp.Or(decode.Read(body, &request), requireOwnRules(&request.Rules, set)); err != nil {
		return nil, err
	}
	return r.Progress(ctx, &request)
}

// requireOwnRules refuses a test of other rules, which would pass whatever its own document said.
func requireOwnRules(ref *string, set *rules.Set) error {
	if *ref != "" && !lookup.Matches(*ref, set) {
		return fault.At(fault.InvalidRequest, "/rules", "is %s, but a test plays its own document; leave rules out", names.Quote(*ref))
	}
	*ref = set.String()
	return nil
}

func (r *Registry) requirePassing(ctx context.Context, d *Draft) error {
	results, err := r.Test(ctx, d)
	var failures []fault.Field
	for _, result := range results {
		for _, failure := range result.Failures {
			failure.Message = fmt.Sprintf("test %s: %s", names.Quote(result.Name), failure.Message)
			failures = append(failures, failure)
		}
	}
	if len(failures) > 0 {
		return fault.In(fault.TestsFailed, failures[:min(len(failures), maxFailures)]...)
	}
	return err
}

package tagcheck_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/tagcheck"
)

type Keys struct {
	Play []string `json:"play_key" validate:"dive,key"`
}

type settings struct {
	Keys
	Limit *int   `json:"limit,omitzero" validate:"omitnil,min=1,max=10"`
	Level string `json:"level" validate:"oneof=info warn"`
}

func TestEachFailureNamesItsFieldAndItsFix(t *testing.T) {
	if err := tagcheck.Struct(&settings{Level: "info"}); err != nil {
		t.Errorf("sound settings are refused: %v", err)
	}
	got := fault.From(tagcheck.Struct(&settings{Keys: Keys{[]string{"fine", "sé-cret"}}, Limit: new(11), Level: "wran"})).Fields
	want := []fault.Field{
		{Pointer: "/play_key/1", Message: "is blank, or holds a character that an HTTP header cannot carry; use printable ASCII"},
		{Pointer: "/limit", Message: "is 11; use at most 10"},
		{Pointer: "/level", Message: `unknown value "wran"; did you mean "warn"?`},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestARangeTakesItsBoundsFromTheTagOrFromTheLimits(t *testing.T) {
	type request struct {
		Count *int        `json:"count" validate:"omitnil,range=1 Most"`
		Step  fixed.Micro `json:"step" validate:"range=0 2"`
	}
	for _, test := range []struct {
		request request
		most    int
		want    string
	}{
		{request{}, 5, ""},
		{request{new(5), 2 * fixed.One}, 5, ""},
		{request{new(5), 0}, 4, "count: is 5; use a number from 1 to 4"},
		{request{new(0), 0}, 5, "count: is 0; use a number from 1 to 5"},
		{request{new(1), 2*fixed.One + 1}, 5, "step: is 2.000001; use a number from 0 to 2"},
	} {
		var r validate.Report
		tagcheck.Report(&r, &test.request, struct{ Most int }{test.most})
		got := ""
		if err := r.Err(fault.InvalidRequest); err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

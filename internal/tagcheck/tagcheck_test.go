package tagcheck_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/tagcheck"
)

type Keys struct {
	Play []string `json:"play_key" validate:"dive,key"`
}

type settings struct {
	Keys
	Limit *int   `json:"limit,omitzero" validate:"omitnil,min=1,max=10"`
	Level string `json:"level" validate:"oneof=info warn"`
	own   error
}

func (s *settings) Validate() error { return s.own }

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

func TestAValidateMethodComesBeforeTheTags(t *testing.T) {
	own := errors.New("its own")
	if err := tagcheck.Struct(&settings{own: own}); !errors.Is(err, own) {
		t.Errorf("got %v", err)
	}
}

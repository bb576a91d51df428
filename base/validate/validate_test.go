package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

type suit string

func (suit) Values() []string { return []string{"hearts", "spades"} }

func mistakes(r *validate.Report) (list []string) {
	if err := r.Err(fault.InvalidRules); err != nil {
		for _, field := range fault.From(err).Fields {
			list = append(list, field.Pointer+" "+field.Message)
		}
	}
	return list
}

func checkSoundValues(r *validate.Report) {
	r.In("/a", func() {
		r.Item("/b", 7, func() {
			validate.Range(r, "/x", 3, 3, 3)
			r.Fraction("/x", 0)
			r.Fraction("/x", fixed.One)
			r.Time("/x", validate.MaxTime)
			r.Amount("/x", validate.MaxAmount)
			r.Length("/x", 2, 2)
			r.Name("/x", "峰打ち")
			r.OptionalName("/x", "")
			r.Text("/x", "A sentence.")
		})
	})
}

func TestSoundValuesPassWithoutAllocating(t *testing.T) {
	var r validate.Report
	if allocations := testing.AllocsPerRun(10, func() { checkSoundValues(&r) }); allocations > 0 {
		t.Errorf("checking allocated %v times", allocations)
	}
	validate.OneOf(&r, "/x", suit("spades"))
	validate.OptionalOneOf(&r, "/x", suit(""))
	r.Names("/x", []string{strings.Repeat("n", 200)}, 1)
	r.Text("/x", strings.Repeat("t", 1000))
	if err := r.Err(fault.InvalidRules); err != nil || !r.OK() {
		t.Errorf("sound values gave %v", err)
	}
}

func TestEachMistakeGivesItsPlaceAndMend(t *testing.T) {
	for want, check := range map[string]func(*validate.Report){
		"/x is 2; use a number from 3 to 5":                               func(r *validate.Report) { validate.Range(r, "/x", 2, 3, 5) },
		"/x is -0.000001; use a number from 0 to 1":                       func(r *validate.Report) { r.Fraction("/x", -1) },
		"/x is 40, but must be a fraction from 0 to 1; for 40% write 0.4": func(r *validate.Report) { r.Fraction("/x", 40*fixed.One) },
		"/x is 101; use a number from 0 to 1":                             func(r *validate.Report) { r.Fraction("/x", 101*fixed.One) },
		"/x is 10000000000.001; use a number from 0 to 10000000000":       func(r *validate.Report) { r.Time("/x", validate.MaxTime+1) },
		"/x is 1000000000.001; use a number from 0 to 1000000000":         func(r *validate.Report) { r.Amount("/x", validate.MaxAmount+1) },
		"/x has 2 entries; send at most 1":                                func(r *validate.Report) { r.Names("/x", []string{"", ""}, 1) },
		"/x/1 is required":                                                func(r *validate.Report) { r.Names("/x", []string{"a", " "}, 2) },
		"/x is 201 bytes long":                                            func(r *validate.Report) { r.Name("/x", strings.Repeat("n", 201)) },
		"/x holds a control character":                                    func(r *validate.Report) { r.OptionalName("/x", "a\x1b") },
		"/x is 1001 bytes long":                                           func(r *validate.Report) { r.Text("/x", strings.Repeat("t", 1001)) },
		"/x is required; use one of: hearts, spades":                      func(r *validate.Report) { validate.OneOf(r, "/x", suit("")) },
		`/x unknown value "spade"; did you mean "spades"?`:                func(r *validate.Report) { validate.OptionalOneOf(r, "/x", suit("spade")) },
		`/x unknown card "100%d"`:                                         func(r *validate.Report) { validate.UnknownKey(r, "/x", "card", "100%d", map[string]int{}) },
	} {
		var r validate.Report
		check(&r)
		if got := mistakes(&r); len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPointersNest(t *testing.T) {
	var r validate.Report
	r.Addf("/first", "one")
	r.In("/outer", func() {
		r.Item("/list", 0, func() {})
		r.Item("/list", 1, func() { r.Addf("/field", "two") })
		r.Addf("", "three")
	})
	if diff := cmp.Diff([]string{"/first one", "/outer/list/1/field two", "/outer three"}, mistakes(&r)); diff != "" {
		t.Error(diff)
	}
	if err := r.Err(fault.InvalidState); !fault.Is(err, fault.InvalidState) {
		t.Errorf("%v lost its code", err)
	}
}

func TestEntriesAreCheckedInOrderAndFolded(t *testing.T) {
	var r validate.Report
	made := validate.Entries(&r, "/m", map[string]int{"wolf": 1, "a/b": 9, "Wolf": 2, "Cat": 3}, func(name string, n int) string {
		validate.Range(&r, "/n", n, 0, 5)
		return fmt.Sprint(name, n)
	})
	if diff := cmp.Diff(map[string]string{"a/b": "a/b9", "cat": "Cat3", "wolf": "wolf1"}, made); diff != "" {
		t.Error(diff)
	}
	want := []string{"/m/a~1b/n is 9; use a number from 0 to 5", "/m/wolf differs from another name only in case or spacing; keep one"}
	if diff := cmp.Diff(want, mistakes(&r)); diff != "" {
		t.Error(diff)
	}
}

func TestAReportStopsAtAHundredMistakes(t *testing.T) {
	var r validate.Report
	for i := range 150 {
		if r.Full() != (i >= 100) {
			t.Fatalf("after %d mistakes, Full is %v", i, r.Full())
		}
		r.Addf("/x", "is wrong")
	}
	if r.Count() != 100 || r.Length("/x", 3, 2) {
		t.Errorf("a full report holds %d mistakes, or calls a long list safe to walk", r.Count())
	}
}

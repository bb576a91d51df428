package formula_test

import (
	"math/rand/v2"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
)

func TestASpanHoldsEveryValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range []formula.Text{"a + b", "a - b", "-a * b", "a / b", "floor(a / 3) * (b - a)", "min(a, 2) / max(b, -1)", "a * 900000000000 * b"} {
		f, err := formula.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		for range 300 {
			var spans [2]formula.Span
			for i := range spans {
				spans[i].Low = fixed.Micro(random.IntN(9)-4) * fixed.One
				spans[i].High = spans[i].Low + fixed.Micro(random.IntN(4))*fixed.One
			}
			got, _ := f.EvalSpan(func(i int) formula.Span { return spans[i] })
			for a := spans[0].Low; a <= spans[0].High; a += fixed.One / 2 {
				for b := spans[1].Low; b <= spans[1].High; b += fixed.One / 2 {
					if value := f.Eval(func(i int) fixed.Micro { return []fixed.Micro{a, b}[i] }); value < got.Low || value > got.High {
						t.Fatalf("%s over %v gives %v, but is %v at %v, %v", text, spans, got, value, a, b)
					}
				}
			}
			if spans[0].Low == spans[0].High && spans[1].Low == spans[1].High && got.Low != got.High {
				t.Fatalf("%s at %v gives the span %v", text, spans, got)
			}
		}
	}
}

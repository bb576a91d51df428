package fixed_test

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
)

func TestReadingRoundsTheWrittenDigitsHalfAwayFromZero(t *testing.T) {
	for text, want := range map[string]fixed.Milli{
		"0": 0, "-0.0": 0, "2.05": 2050, "+3": 3000, ".5": 500, "5.": 5000, "007": 7000,
		"0.41999998688697815": 420, "2.5999999046325684": 2600,
		"1.0005": 1001, "1.00049999": 1000, "-1.0005": -1001, "0.0005": 1, "0.00005": 0,
		"1e10": 1e13, "25E-1": 2500, "5e-4": 1, "1e-999999999999": 0, "0e999999999999": 0,
	} {
		var got fixed.Milli
		if err := got.UnmarshalJSON([]byte(text)); err != nil || got != want {
			t.Errorf("%s reads as %d thousandths (%v), want %d", text, got, err, want)
		}
	}
}

func TestReadingRefuses(t *testing.T) {
	for text, want := range map[string]error{
		"": strconv.ErrSyntax, "-": strconv.ErrSyntax, ".": strconv.ErrSyntax, "1e": strconv.ErrSyntax,
		"0,4": strconv.ErrSyntax, "nan": strconv.ErrSyntax, "1.2.3": strconv.ErrSyntax, "0x10": strconv.ErrSyntax,
		"1.00001e12": strconv.ErrRange, "-1e400": strconv.ErrRange, "99999999999999999999": strconv.ErrRange,
	} {
		if err := new(fixed.Micro).UnmarshalJSON([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%q gives %v, want %v", text, err, want)
		}
	}
}

func TestWritingIsShortest(t *testing.T) {
	for value, want := range map[fixed.Micro]string{
		0: "0", 1: "0.000001", 600_000: "0.6", 10 * fixed.One: "10", -1_050_000: "-1.05", -500: "-0.0005",
	} {
		if got := value.String(); got != want {
			t.Errorf("%d millionths print as %s, want %s", value, got, want)
		}
	}
}

func TestMulDivRoundings(t *testing.T) {
	for _, c := range []struct{ a, b, d, nearest, trunc, up int64 }{
		{5, 1, 2, 3, 2, 3},
		{-5, 1, 2, -3, -2, -3},
		{4, 1, 3, 1, 1, 2},
		{6, -1, 3, -2, -2, -2},
		{math.MaxInt64, 4, 2, math.MaxInt64, math.MaxInt64, math.MaxInt64},
	} {
		got := [3]int64{fixed.MulDiv(c.a, c.b, c.d), fixed.MulDivTrunc(c.a, c.b, c.d), fixed.MulDivUp(c.a, c.b, c.d)}
		if want := [3]int64{c.nearest, c.trunc, c.up}; got != want {
			t.Errorf("%d × %d / %d = %v, want %v", c.a, c.b, c.d, got, want)
		}
	}
}

func TestMulDivAgreesWithBigRationals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a, b, d := random.Int64N(2e15)-1e15, random.Int64N(1e12), 1e10+random.Int64N(1e12)
		exact := new(big.Rat).Mul(big.NewRat(a, d), big.NewRat(b, 1))
		if got, want := strconv.FormatInt(fixed.MulDiv(a, b, d), 10), exact.FloatString(0); got != want {
			t.Fatalf("%d × %d / %d = %s, want %s", a, b, d, got, want)
		}
	}
}

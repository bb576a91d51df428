package formula_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
)

func parse(t *testing.T, text string) *formula.Formula {
	t.Helper()
	f, err := formula.Parse(formula.Text(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

// evaluate gives each name the value of its length in bytes.
func evaluate(f *formula.Formula) fixed.Micro {
	return f.Eval(func(i int) fixed.Micro { return fixed.Micro(len(f.Inputs[i].Name)) * fixed.One })
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"7": "7", ".5": "0.5", "2.": "2", "1e3": "1000", "010": "10", "0.0000005": "0.000001", "0.00000049": "0",
		"1 + 2 * 3": "7", "(1 + 2) * 3": "9", "8 - 3 - 2": "3", "8 / 4 / 2": "1", "-2 * -3": "6", "+4": "4", "- -4": "4",
		"min(3, 1, 2)": "1", "max(-3, -1)": "-1", "MAX(1, Floor(2.5))": "2", "floor(2.999999)": "2", "floor(-0.000001)": "-1", "floor(-3)": "-3",
		"abc * 2 + ab": "8", `story("four") * 2`: "8", "1 +\n2\n": "3", "1\n+ 2": "3",

		// Each step is rounded, half away from zero.
		"2 / 3": "0.666667", "1 / 3 * 3": "0.999999", "0.000001 / 2": "0.000001", "0.000001 / -2": "-0.000001", "-0.001 * 0.0005": "-0.000001",
		"5 / 0": "0", "0 / 0": "0", "1 + 5 / (2 - 2)": "1",

		// Each step stops at the limit.
		"1e12 + 1 - 1": "999999999999", "1e12 * 1e12": "1000000000000", "-1e12 / 0.000001": "-1000000000000", "-1e12 - 1e12": "-1000000000000",
		"1e400 / 2": "500000000000", "1000000000000.000001": "1000000000000",
	} {
		if got := evaluate(parse(t, text)).String(); got != want {
			t.Errorf("%s = %s, want %s", text, got, want)
		}
	}
}

func TestAnyWordIsAName(t *testing.T) {
	for _, name := range []string{"type", "range", "if", "go", "map", "func", "default", "chan", "struct", "interface", "nil", "true", "e3", "Trust", "größe", "恐怖", "a_1"} {
		f := parse(t, fmt.Sprintf("%s + 2 * %[1]s", name))
		if want := []formula.Input{{Name: name}}; !slices.Equal(f.Inputs, want) || evaluate(f) != fixed.Micro(3*len(name))*fixed.One {
			t.Errorf("%s reads %v and gives %v", name, f.Inputs, evaluate(f))
		}
	}
}

func TestAFlagOfTheStoryIsReadAsWritten(t *testing.T) {
	f := parse(t, `story("result:spared") + story("a//b /* (c") + story("\u00e9 \"d\"") + story("x") + x`)
	want := []formula.Input{{Name: "result:spared", IsStory: true}, {Name: "a//b /* (c", IsStory: true}, {Name: `é "d"`, IsStory: true}, {Name: "x", IsStory: true}, {Name: "x"}}
	if !slices.Equal(f.Inputs, want) {
		t.Errorf("the inputs are %v, want %v", f.Inputs, want)
	}
}

func TestIsOneInput(t *testing.T) {
	for text, want := range map[string]bool{"x": true, " ((x)) ": true, `story("x")`: true, "1": false, "-x": false, "x + 0": false, "floor(x)": false} {
		if got := parse(t, text).IsOneInput(); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		" ": "is empty", "1 +": "ends too soon", "min(a": "lacks a closing bracket", "a)": `from ")"`, "2 x": `from "x"`, "1,5": "decimal point", "a; b": "cannot be read",
		"a // 2": "write floor(a / b)", "a /* b */": "has // or /*", "a % 2": "operator %", "a ^ 2": "operator ^", "a > 2": "operator >", "a ** 2": `cannot hold "* 2"`,
		"!a": `cannot hold "!a"`, "a.b": `cannot hold "a.b"`, "a[0]": "cannot hold", "2 × 3": "cannot be read", "50%": "ends too soon",
		"0x10": "no plain number", "1_000": "no plain number", "2i": `from "i"`, `"a"`: "no plain number",
		"flor(a)": `"floor"`, "floor(a, b)": "give it one", "min(a)": "two or more", "max()": "two or more", "min(a, b...)": "cannot hold ...",
		"story(a)": "double quotes", "story()": "double quotes", `story("a", "b")`: "double quotes",
		strings.Repeat(" ", 500) + "1": "501 bytes",
	} {
		if _, err := formula.Parse(formula.Text(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestTheLongestFormulas(t *testing.T) {
	for text, want := range map[string]fixed.Micro{
		strings.Repeat("1+", 249) + "11":                            260,
		strings.Repeat("(", 249) + "11" + strings.Repeat(")", 249):  11,
		"min(" + strings.Repeat("2,", 247) + "1)":                   1,
		strings.Repeat("-(", 166) + "11" + strings.Repeat(")", 166): 11,
	} {
		if got := evaluate(parse(t, text)); len(text) != formula.MaxBytes || got != want*fixed.One {
			t.Errorf("%s, of %d bytes, gives %v, want %d", text, len(text), got, want)
		}
	}
}

// draw gives a random formula, and its value by the rules in exact arithmetic.
func draw(random *rand.Rand, depth int) (string, *big.Rat) {
	if depth == 0 {
		value := big.NewRat(random.Int64N([]int64{2, 10, 1e7, 1e13, 1e18}[random.IntN(5)]), 1e6)
		return value.FloatString(6), value
	}
	a, x := draw(random, depth-1)
	b, y := draw(random, random.IntN(depth))
	text, exact := "", new(big.Rat)
	switch random.IntN(8) {
	case 0:
		text, exact = "("+a+"+"+b+")", exact.Add(x, y)
	case 1:
		text, exact = "("+a+"- "+b+")", exact.Sub(x, y)
	case 2:
		text, exact = "("+a+"*"+b+")", exact.Mul(x, y)
	case 3:
		text = "(" + a + "/" + b + ")"
		if y.Sign() != 0 {
			exact.Quo(x, y)
		}
	case 4:
		text, exact = "min("+a+","+b+")", slices.MinFunc([]*big.Rat{x, y}, (*big.Rat).Cmp)
	case 5:
		text, exact = "max("+a+","+b+")", slices.MaxFunc([]*big.Rat{x, y}, (*big.Rat).Cmp)
	case 6:
		text, exact = "floor("+a+")", exact.SetInt(new(big.Int).Div(x.Num(), x.Denom()))
	default:
		text, exact = "(-"+a+")", exact.Neg(x)
	}
	rounded, _ := new(big.Rat).SetString(exact.FloatString(6)) // FloatString rounds half away from zero.
	return text, slices.SortedFunc(slices.Values([]*big.Rat{big.NewRat(-1e12, 1), rounded, big.NewRat(1e12, 1)}), (*big.Rat).Cmp)[1]
}

func TestAgreesWithBigRationals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text, want := draw(random, 1+random.IntN(4))
		if got := evaluate(parse(t, text)); big.NewRat(int64(got), 1e6).Cmp(want) != 0 {
			t.Fatalf("%s = %v, want %s", text, got, want.FloatString(6))
		}
	}
}

// FuzzParse holds that text is either refused, or gives a value within the limit that brackets round it do not change.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"1", "a * (b - 2.5) / -c", `min(type, floor(story("x") / 3), 1e400)`, "a // b", "func(){}", "story(`a\r`)", "[]a{1}", "\ufeffa"} {
		f.Add(text, int64(formula.Limit))
	}
	f.Fuzz(func(t *testing.T, text string, input int64) {
		parsed, err := formula.Parse(formula.Text(text))
		if err != nil {
			return
		}
		read := func(int) fixed.Micro { return min(max(fixed.Micro(input), -formula.Limit), formula.Limit) }
		value := parsed.Eval(read)
		if value < -formula.Limit || value > formula.Limit {
			t.Fatalf("%q gives %v", text, value)
		}
		if bracketed, err := formula.Parse(formula.Text("-(" + text + ")")); err == nil && bracketed.Eval(read) != -value {
			t.Fatalf("%q gives %v, and its opposite %v", text, value, bracketed.Eval(read))
		}
	})
}

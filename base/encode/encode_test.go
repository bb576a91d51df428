package encode_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

func byLibrary(t testing.TB, value any) []byte {
	line, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err != nil {
		t.Fatal(err)
	}
	return append(line, '\n')
}

var awkwardTexts = []string{"left_leg", `"a" \ b`, "tab\there\x00\x7f", "<é> \u2028 🗡", "\xffbroken"}

// fill leaves some of v zero, and gives the rest awkward values.
func fill(random *rand.Rand, texts []string, v reflect.Value, depth int) {
	if !v.CanSet() || depth > 8 || depth > 1 && random.IntN(4) == 0 {
		return
	}
	switch v.Interface().(type) {
	case decode.Raw:
		v.SetBytes([]byte(`{ "a": [1.0, "\u00e9"] }`))
		return
	case time.Time:
		v.Set(reflect.ValueOf(time.UnixMicro(random.Int64N(1 << 52)).UTC()))
		return
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(texts[random.IntN(len(texts))])
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int, reflect.Int64:
		v.SetInt(random.Int64()>>random.IntN(63) - 1000)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(random, texts, v.Elem(), depth+1)
	case reflect.Slice:
		n := random.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(random, texts, v.Index(i), depth+1)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(random, texts, field, depth+1)
		}
	}
}

func TestPlainTypesGetTheLibrarysBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var samples []any
	for _, op := range slices.Concat(operations.Play(), author.Operations()) {
		if op != operations.GetRules { // Its reply is sent as a document.
			samples = append(samples, op.NewRequest(), op.NewReply())
		}
	}
	for _, sample := range append(samples, new(rules.Document)) {
		for range 200 {
			v := reflect.New(reflect.TypeOf(sample).Elem())
			fill(random, awkwardTexts, v.Elem(), 0)
			if got, want := string(encode.JSON(v.Interface())), string(byLibrary(t, v.Interface())); got != want {
				t.Fatalf("%T:\n got %s\nwant %s", sample, got, want)
			}
		}
	}
}

// One field that is not plain would hand its whole struct to the library, which allocates.
func TestRepliesOfPlayArePlainThroughout(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, sample := range []any{referee.StrikeReply{}, referee.RoundReply{}, referee.AdvanceReply{}} {
		for range 20 {
			v := reflect.New(reflect.TypeOf(sample))
			fill(random, []string{"left_leg"}, v.Elem(), 0)
			fewest := math.Inf(1)
			for range 20 { // The race detector empties pools at random.
				fewest = min(fewest, testing.AllocsPerRun(1, func() { encode.WithJSON(v.Interface(), func([]byte) {}) }))
			}
			if fewest > 0 {
				t.Fatalf("writing a %T allocates %v times", sample, fewest)
			}
		}
	}
}

func TestYAMLKeepsTextAsText(t *testing.T) {
	type document struct {
		Version string   `json:"version"`
		Words   []string `json:"words"`
	}
	want := document{"1.10", []string{"null", "true", "a: b", " padded", "#", "line\nbreak", "<<", "\u0085\u007f"}}
	var text strings.Builder
	var got document
	if err := encode.YAML(&text, want); err != nil {
		t.Fatal(err)
	}
	if err := decode.Read([]byte(text.String()), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s\nreads as %q, %v", &text, got, err)
	}
}

func TestALargeValueIsWrittenInPiecesAndReadsBack(t *testing.T) {
	type shelf struct {
		Rows  [][]string          `json:"rows"`
		Named map[string][]string `json:"named"`
	}
	large := slices.Repeat([]string{"a: b", "two\nlines", "x\u2028y"}, 2000)
	want := shelf{[][]string{{"small"}, large}, map[string][]string{"# a": large, "b": {"c"}, strings.Repeat("k", 200): large}}
	var text strings.Builder
	var got shelf
	if err := encode.YAML(&text, want); err != nil {
		t.Fatal(err)
	}
	if err := decode.Read([]byte(text.String()), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%.300s\nreads as something else: %v", &text, err)
	}
}

func BenchmarkAdvanceReply(b *testing.B) {
	reply, err := referee.New(referee.Sets(), new(ledger.Memory)).Advance(b.Context(), &referee.AdvanceRequest{Rules: "kern"})
	if err != nil {
		b.Fatal(err)
	}
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			encode.JSON(reply)
		}
	})
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			byLibrary(b, reply)
		}
	})
}

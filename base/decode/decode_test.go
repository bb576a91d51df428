package decode_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
)

type edge string

func (edge) Values() []string { return []string{"blunt", "very_sharp"} }

type tool struct {
	Name  string      `json:"name" read:"required"`
	Edge  edge        `json:"edge,omitzero"`
	Power fixed.Milli `json:"power,omitzero"`
}

// pawn has a field of every shape.
type pawn struct {
	ID         string          `json:"id,omitzero"`
	Version    string          `json:"version,omitzero" read:"literal"`
	BossHealth fixed.Milli     `json:"boss_health,omitzero"`
	Pain       *fixed.Micro    `json:"pain,omitzero"`
	Phase      int             `json:"phase,omitzero"`
	Drafted    *bool           `json:"drafted,omitzero"`
	Held       tool            `json:"held,omitzero"`
	Spare      *tool           `json:"spare,omitzero" read:"replace"`
	Tools      []tool          `json:"tools,omitzero"`
	Stash      map[string]tool `json:"stash,omitzero"`
	Motto      string          `json:"motto,omitzero" read:"text"`
	Later      decode.Raw      `json:"later,omitzero"`
}

func wantRead(t *testing.T, input string, want pawn) {
	t.Helper()
	var got pawn
	if err := decode.Read([]byte(input), &got); err != nil {
		t.Errorf("%.200q: %v", input, err)
	} else if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%.200q (-want +got):\n%s", input, diff)
	}
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// wrappings are what engines, shells and editors do to a whole body.
var wrappings = map[string]func(string) string{
	"none":              func(s string) string { return s },
	"BOM":               func(s string) string { return "\ufeff" + s },
	"NULs":              func(s string) string { return s + "\x00\x00" },
	"CRLF":              func(s string) string { return "\r\n" + s + "\r\n" },
	"UTF-16LE":          func(s string) string { return inUTF16("\ufeff"+s+"\r\n", binary.LittleEndian) },
	"UTF-16BE":          func(s string) string { return inUTF16("\ufeff"+s, binary.BigEndian) },
	"UTF-16 with a NUL": func(s string) string { return inUTF16("\ufeff"+s+"\x00", binary.LittleEndian) },
	"encoded BOM":       func(s string) string { return url.QueryEscape("\ufeff" + s + "\x00") },
	"form-encoded":      url.QueryEscape,
	"path-encoded":      func(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") },
	"comments":          func(s string) string { return "// a \"note\"\n/* {, */" + s + " // end" },
	"trailing comma":    func(s string) string { return strings.TrimSuffix(s, "}") + ", /* last */ }" },
}

func TestEveryWrappingLeavesTextInStringsAlone(t *testing.T) {
	const text = `a+b %20 100% // c /* d */ # e ,} ,] "f" \ ü 🗡`
	clean := fmt.Sprintf(`{"id": %q, "boss_health": 2.5}`, text)
	for name, wrap := range wrappings {
		t.Run(name, func(t *testing.T) { wantRead(t, wrap(clean), pawn{ID: text, BossHealth: 2500}) })
	}
}

func TestUTF16WithoutItsMarkIsRefused(t *testing.T) {
	for _, text := range []string{`{"id": "a"}`, "{}", "id: a\n", "# mine\r\nid: a", "// mine\n{}", "a-secret"} {
		for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
			data := []byte(inUTF16(text, order))
			_, textErr := decode.Text(data)
			for _, err := range []error{decode.Read(data, new(pawn)), textErr} {
				if !fault.Is(err, fault.Unreadable) || !strings.Contains(err.Error(), "byte order mark") {
					t.Errorf("%q in %v: got %v", text, order, err)
				}
			}
		}
	}
}

func TestEnginesFormsReadAsTheCleanOne(t *testing.T) {
	for _, c := range []struct {
		want   pawn
		inputs []string
	}{
		{pawn{BossHealth: 10_000}, []string{`{"bossHealth": 10}`, `{"BossHealth": 10.0}`, `{"BOSS_HEALTH": "10"}`, `{"boss-health": 1e1}`, `{"boss_health": " 10 "}`, "boss_health: 10", `{boss_health: 10}`}},
		{pawn{BossHealth: 2600}, []string{`{"boss_health": 2.5999999046325684}`, `{"boss_health": 2.5995}`, `{"boss_health": 26E-1}`}},
		{pawn{Phase: 3}, []string{`{"phase": 3.0}`, `{"phase": "3"}`}},
		{pawn{ID: "42"}, []string{`{"id": 42}`, `{"id": 42.0}`, `{"id": "42"}`, `{"id": 4.2e1}`}},
		{pawn{ID: "9007199254740992"}, []string{`{"id": 9007199254740992}`}},
		{pawn{ID: "412345678901234"}, []string{`{"id": 412345678901234}`, `{"id": 4.12345678901234e+14}`, `{"id": 412345678901234.0}`}},
		{pawn{ID: "1000"}, []string{`{"id": 1e3}`}},
		{pawn{ID: "1000000"}, []string{`{"id": 1000000}`, `{"id": 1.000000e6}`}},
		{pawn{ID: " Tavi "}, []string{`{"id": " Tavi "}`}},
		{pawn{Version: "1.10"}, []string{"version: 1.10", `{"version": 1.10}`}},
		{pawn{Version: "1.0"}, []string{"version: 1.0"}},
		{pawn{Drafted: new(true)}, []string{`{"drafted": 1}`, `{"drafted": 1.0}`, `{"drafted": "true"}`, `{"drafted": "True"}`, "drafted: yes"}},
		{pawn{Drafted: new(false)}, []string{`{"drafted": 0}`, `{"drafted": 0.0}`, `{"drafted": "false"}`, `{"drafted": false}`}},
		{pawn{Pain: new(fixed.Micro(0))}, []string{`{"pain": 0}`, `{"pain": 0.0000004}`, `{"pain": -0.0}`}},
		{pawn{Pain: new(fixed.Micro(500_000))}, []string{"pain: .5"}},
		{pawn{Held: tool{Name: "a", Edge: "very_sharp"}}, []string{`{"held": {"edge": " Very_Sharp", "name": "a"}}`, `{"held": {"name": "a", "edge": "VerySharp"}}`}},
		{pawn{Tools: []tool{{Name: "a"}, {Name: "a", Power: 1000}}}, []string{`{"tools": [{"name": "a",}, {"name": "a", "power": 1},]}`, "tools:\n- &a {name: a}\n- {<<: *a, power: 1}"}},
	} {
		for _, input := range c.inputs {
			wantRead(t, input, c.want)
		}
	}
}

func TestAnyEmptyValueLeavesAnOptionalFieldOut(t *testing.T) {
	for _, field := range []string{"id", "boss_health", "pain", "phase", "drafted", "held", "spare", "tools"} {
		for _, empty := range []string{`null`, `""`, `[]`, `{}`, `{ }`} {
			wantRead(t, fmt.Sprintf(`{%q: %s}`, field, empty), pawn{})
		}
	}
}

func TestWhatCannotBeMeantIsRefusedWithItsCause(t *testing.T) {
	const unreadable, invalid = fault.Unreadable, fault.InvalidRequest
	for _, c := range []struct {
		input   string
		code    fault.Code
		message string
	}{
		{``, unreadable, "empty"},
		{`[1]`, unreadable, "not an object"},
		{"```json\n{}\n```", unreadable, "code fence"},
		{"{\"id\":\u00a01}", unreadable, "no-break space"},
		{"id:\u00a0a\nphase: 1", unreadable, "no-break space"},
		{`{"id": "a"`, unreadable, "ends too soon"},
		{`{"id": "a"} {"id": "b"}`, unreadable, "send one object"},
		{"id: a\n---\nid: b", unreadable, "second YAML document"},
		{"{\"id\": \"\xff\"}", unreadable, "UTF-8"},
		{"\xff\xfe{\x00\x00\xd8", unreadable, "UTF-16"},
		{"\xff\xfe{\x00\x00\xdc}\x00", unreadable, "UTF-16"},
		{"\xff\xfe{\x00}\x00 ", unreadable, "UTF-16"},
		{`{"phase": 1, "Phase": 1}`, unreadable, "phase: is a duplicate key"},
		{`{"stash": {"a": {"name": "a"}, "A": {"name": "a"}}}`, unreadable, "duplicate key"},
		{"phase: 1\nphase: 2", unreadable, "duplicate key"},
		{`{"pain": 0,4}`, unreadable, "decimal comma"},
		{`{"pain": "0,4"}`, invalid, "decimal comma"},
		{`{pain: 0,4}`, invalid, "decimal comma"},
		{`{"pain": inf}`, unreadable, "inf or nan"},
		{`{"pain": -Infinity}`, unreadable, "inf or nan"},
		{`{"pain": "NaN"}`, invalid, "inf or nan"},
		{`pain: .nan`, invalid, "inf or nan"},
		{`{"pain": "40%"}`, invalid, "fraction"},
		{`{"pain": 1e99999}`, invalid, "too large"},
		{`{"drafted": True}`, unreadable, "write true"},
		{`{"drafted": 2}`, invalid, "true or false"},
		{`{"phase": 1.5}`, invalid, "whole number"},
		{`{"id": 9007199254740993}`, invalid, "as a string"},
		{`{"id": 4.1234567890123e+14}`, invalid, "lacks its last digits"},
		{`{"id": -1e+14}`, invalid, "lacks its last digits"},
		{`id: 1.23457e+06`, invalid, "lacks its last digits"},
		{"--b\r\nContent-Disposition: form-data; name=\"id\"\r\n\r\n1\r\n--b--\r\n", unreadable, "multipart form"},
		{"\r\n--b\r\nContent-Type: image/png\r\nContent-disposition: form-data; name=\"a\"\r\n\r\n\x89PNG\r\n--b--", unreadable, "multipart form"},
		{"id=a&phase=1", unreadable, "name=value"},
		{"json=%7B%22id%22%3A1%7D", unreadable, "name=value"},
		{`{"id": true}`, invalid, "text"},
		{`{"held": {"name": "a", "edge": 1}}`, invalid, "held.edge: is a number; send the enum's name"},
		{`{"held": {"name": null, "power": 1}}`, invalid, "held.name: is required"},
		{`{"tools": [{"name": "a"}, {}]}`, invalid, "tools.1.name: is required"},
		{`{"tools": [null]}`, invalid, "tools.0: is empty"},
		{`{"tools": {"name": "a"}}`, invalid, "give a list"},
		{`{"bos_health": 1}`, invalid, `did you mean "boss_health"`},
		{`'{id:a}'`, unreadable, "quotes"},
		{`{id:a}`, unreadable, "quotes"},
		{`{\"id\":1}`, unreadable, "quotes"},
		{`{'id': 'a'}`, unreadable, "quotes"},
		{`{“id”: 1}`, unreadable, "quotes"},
		{`System.Collections.Hashtable`, unreadable, "ConvertTo-Json"},
		{`{"held": "System.Collections.Hashtable"}`, invalid, "-Depth"},
		{`{"tools": ["@{name=a}"]}`, invalid, "-Depth"},
	} {
		err := decode.Read([]byte(c.input), new(pawn))
		if !fault.Is(err, c.code) || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%q: got %v (%s), want %s with %q", c.input, err, fault.From(err).Code, c.code, c.message)
		}
	}
}

func TestNestingStopsAt32(t *testing.T) {
	for _, format := range []string{`{"later": %s1%s}`, `later: %s1%s`} {
		nested := func(depth int) []byte {
			return fmt.Appendf(nil, format, strings.Repeat("[", depth-1), strings.Repeat("]", depth-1))
		}
		if err := decode.Read(nested(32), new(pawn)); err != nil {
			t.Errorf("%s at depth 32: %v", format, err)
		}
		for _, depth := range []int{33, 100_000} {
			if err := decode.Read(nested(depth), new(pawn)); !fault.Is(err, fault.Unreadable) {
				t.Errorf("%s at depth %d: %v", format, depth, err)
			}
		}
	}
}

func TestAliasesCountAtTheirExpandedSize(t *testing.T) {
	repeated := func(times int) []byte {
		return []byte("id: &a " + strings.Repeat("x", 1<<10) + "\nlater: [" + strings.Repeat("*a,", times) + "]")
	}
	if err := decode.Read(repeated(1020), new(pawn)); err != nil {
		t.Errorf("just under 1 MiB: %v", err)
	}
	if err := decode.Read(repeated(1024), new(pawn)); !fault.Is(err, fault.TooLarge) {
		t.Errorf("just over 1 MiB: %v", err)
	}
	if err := decode.Read([]byte("later: &a [*a]"), new(pawn)); err == nil {
		t.Error("an alias inside itself was accepted")
	}
}

func TestEveryMistakeGetsItsLine(t *testing.T) {
	want := []fault.Field{{Pointer: "/boss_health", Line: 2}, {Pointer: "/tools/1/name", Line: 5}, {Pointer: "/tools/1/powr", Line: 5}}
	for _, file := range []string{
		"id: a\nBossHealth: lots\ntools:\n- name: a\n- powr: 1\n",
		"{ // note\n\"BossHealth\": \"lots\",\n\"tools\": [\n{\"name\": \"a\"},\n{\"powr\": 1}]}",
	} {
		got := map[string]int{}
		for _, field := range fault.From(decode.Locate([]byte(file), decode.Read([]byte(file), new(pawn)))).Fields {
			got[field.Pointer] = field.Line
		}
		for _, field := range want {
			if got[field.Pointer] != field.Line || len(got) != len(want) {
				t.Errorf("%q: the lines are %v, want %s on %d", file, got, field.Pointer, field.Line)
			}
		}
	}
}

func TestMergeChangesOnlyWhatThePatchNames(t *testing.T) {
	base := func() pawn {
		return pawn{
			ID: "a", Phase: 2, Drafted: new(true), Held: tool{Name: "club", Power: 9}, Spare: &tool{Name: "knife", Power: 3},
			Tools: []tool{{Name: "a"}, {Name: "b"}}, Stash: map[string]tool{"rope": {Name: "rope", Power: 1}, "saw": {Name: "saw"}},
		}
	}
	original := base()
	got := original
	err := decode.Merge(decode.Raw(`{"id": "", "phase": null, "drafted": false, "held": {"name": "club", "power": 0}, "spare": {"name": "axe"},
		"tools": [], "stash": {"Rope": {"name": "cord"}, "saw": null, "net": {"name": "net"}}}`), &got, &pawn{Phase: 1})
	want := pawn{
		Phase: 1, Drafted: new(false), Held: tool{Name: "club"}, Spare: &tool{Name: "axe"},
		Tools: []tool{}, Stash: map[string]tool{"rope": {Name: "cord", Power: 1}, "net": {Name: "net"}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
	if diff := cmp.Diff(base(), original); diff != "" {
		t.Errorf("the base changed:\n%s", diff)
	}
	if err := decode.Merge(decode.Raw(`{"stash": {"rop": null}}`), new(base()), &pawn{}); err == nil || !strings.Contains(err.Error(), `"rope"`) {
		t.Errorf("deleting a misspelt entry: %v", err)
	}
}

// BenchmarkRead shows what tolerance costs: only a body that needs repair pays for it.
func BenchmarkRead(b *testing.B) {
	clean := `{"id": "a", "tools": [` + strings.Repeat(`{"name": "club", "edge": "blunt", "power": 8.2}, `, 20) + `{"name": "b"}]}`
	for _, name := range []string{"none", "trailing comma", "UTF-16LE"} {
		input := []byte(wrappings[name](clean))
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := decode.Read(input, new(pawn)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestEachRefusalNamesItsTrueCauseAndLine(t *testing.T) {
	for _, c := range []struct {
		input, message string
		line           int
	}{
		{`"{\"id\": \"a\"}"`, "encoded twice", 0},
		{`"\"{}\""`, "encoded twice", 0},
		{url.QueryEscape(url.QueryEscape(`{"id": "a"}`)), "percent-encoded twice", 0},
		{"{\n" + `"held": "{\"name\": \"a\"}"}`, "held: is JSON that was encoded twice", 2},
		{"{\n\"id\": \"a\tb\"}", "raw tab", 2},
		{"{\n\"id\": \"a\x1bb\"}", "control character, U+001B", 2},
		{"{\n\"id\": \"one\ntwo\"}", "line break", 2},
		{"phase: 1\nid: a\x07", "control character, U+0007", 2},
		{"phase: 1\nid: a\u009b", "control character, U+009B", 2},
		{"phase: 1\nid: a\nheld: *club", "unknown anchor 'club'", 3},
		{"held:\n  name: a\n edge: blunt\nid: \"a :\u00a0b\"", "line this up", 3},
		{"held:\n  name: a\n  power: 1\n\tedge: blunt", "indent with spaces", 4},
		{"phase: 1\nid: 'a\nheld:\n  name: a\n", "close the quote", 2},
		{"id: a\nheld:\n  name: a\n edge: blunt\n#" + strings.Repeat("-", 70_000), "look on this line and below it", 3},
		{"i\x00d\x00:\x00 \x00\xe9\x00", "byte order mark", 1},
		{"phase: 1\nheld:\n\tname: a", "indent with spaces", 3},
		{"{\n\"boss_health\": 1,000}", "write 1000, or 1.000", 2},
		{`{"boss_health": 12,345,678.5, "phase": 1}`, "write 12345678.5", 1},
		{`{"boss_health": "1,000"}`, "write 1000", 1},
		{"id: a\nboss_health: 1,000,000", "write 1000000", 2},
		{"held: {power: 2,500, name: a}", "held.power: the number 2,500 has a thousands separator", 1},
		{"boss_health: 0,500", "decimal comma; use a point", 1},
		{"boss_health: 1.000,5", "decimal comma; use a point", 1},
		{"held: {name: Kern, the Bold}", "quote that text", 1},
		{"# nothing yet\n", "empty", 0},
		{"---\n", "empty", 0},
		{"%YAML 1.2\n---\n# nothing yet\n...\n", "empty", 0},
		{"id: a\r\nphase: 1\r\n# caf\xe9", "UTF-8", 3},
		{"id: a\rphase: 1\r# \ufffd \x93", "UTF-8", 3},
		{"\x1f\x8b\x08\x00", "gzip", 0},
		{"# a\n%TAG !a! tag:a\n---\nid: a", "%TAG", 2},
		{"id: a\nheld:\n  name: a\n  power: 1\n edge: blunt", "line this up", 5},
		{"id: a\nheld:\n  name: a\n   edge: blunt", "line this up", 4},
		{"id: a\ntools:\n  - name: a\n  - name: b\n - name: c", "line this up", 5},
		{"id: a\nheld:\n  name: a\n  power\nphase: 1", "put a colon", 4},
		{"phase: 1\nid: \"a\nheld:\n  name: a\n", "close the quote", 2},
		{"phase: 1\nheld: {name: a\nid: b\n", "close the bracket", 2},
		{"phase: 1\nid: a\ntools: [a\nheld: b\n", "close the bracket", 3},
		{"id: a\nphase: ]", "node content", 2},
		{"id: a\nheld:\n  name: 'a'\n  power: [1]\n \u00a0edge: blunt\n", "no-break space", 5},
		{"id: @a", "starts with a symbol", 1},
		{"id: a\nheld:\n  powr:\n  name: a", `did you mean "power"`, 3},
		{"phase: 1\nid: “a”", "curly quotes", 2},
		{"phase: 1\nheld: {name: „a“}", "curly quotes", 2},
		{"id: “bow #2”", "curly quotes", 1},
		{"id: bow”", "curly quotes", 1},
		{"id: a\nheld:\n   name: a\n  # why\n  power: 1", "line this up", 5},
		{"id: a\nheld:\n name: a\n  power: 1", "the line above", 4},
		{"# note:\u00a0mine\nid: a\nheld:\n  name: a\n power: 1", "line this up", 5},
		{"\xff\xfe\x00\x00{\x00\x00\x00", "UTF-32", 1},
		{"stash:\n  ‘rope’: {name: a}", "curly quotes", 2},
		{"stash:\n  arm_11: {name: a}\n  arm_1_1: {name: a, power: x}", "give a number", 3},
	} {
		refusal := fault.From(decode.Locate([]byte(c.input), decode.Read([]byte(c.input), new(pawn))))
		line := 0
		if len(refusal.Fields) > 0 {
			line = refusal.Fields[0].Line
		}
		if !strings.Contains(refusal.Message, c.message) || line != c.line {
			t.Errorf("%q: got %q on line %d, want %q on line %d", c.input, refusal.Message, line, c.message, c.line)
		}
	}
}

func TestOrdinaryYAMLIsTaken(t *testing.T) {
	for input, want := range map[string]pawn{
		"%YAML 1.2\n---\nphase: 1":                   {Phase: 1},
		"# mine\r\n\r\n%YAML 1.2\r\n---\r\nphase: 1": {Phase: 1},
		"%YAML 1.1\n---\nphase: 1":                   {Phase: 1},
		"id: '%YAML 1.2'":                            {ID: "%YAML 1.2"},
		"id: “Iron” Mike":                            {ID: "“Iron” Mike"},
		`id: "it\'s"# mine`:                          {ID: "it's"},
		"id: the dogs’":                              {ID: "the dogs’"},
		"motto: “Hold.”":                             {Motto: "“Hold.”"},
		`{"id": "“a player’s own name”"}`:            {ID: "“a player’s own name”"},
	} {
		wantRead(t, input, want)
	}
}

func TestAKeyWithNothingAfterItChangesNothing(t *testing.T) {
	base := pawn{Phase: 2, Held: tool{Name: "club", Power: 9}, Spare: &tool{Name: "knife"}, Tools: []tool{{Name: "a"}}, Stash: map[string]tool{"rope": {Name: "rope"}}}
	for patch, deletes := range map[string]bool{
		"phase:": false, "held:\n    # power: 1": false, "tools:": false, "spare:": false, "stash: {rope: }": false, "stash:\n    rope:": false,
		"stash: {rope: null}": true, "stash:\n    rope: ~": true,
	} {
		file := decode.NewFile([]byte("id: a\nlater:\n  version: ''\n  " + patch))
		var outer pawn
		got, want := base, base
		if deletes {
			want.Stash = map[string]tool{}
		}
		err := file.Read(&outer)
		if err == nil {
			err = decode.Merge(outer.Later, &got, new(pawn))
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: error %v (-want +got):\n%s", patch, err, diff)
		}
		if notes := file.Notes(); (len(notes) == 0) != deletes {
			t.Errorf("%q: the notes are %v", patch, notes)
		}
	}
}

func TestEntriesAndMarksHaveALimit(t *testing.T) {
	var into struct {
		Lists [][]int `json:"lists"`
	}
	entries := func(n int) []byte { return []byte(`{"lists": [[0], [` + strings.Repeat("0,", n-4) + `0]]}`) }
	marks := func(n int) []byte { return []byte("later: [" + strings.Repeat("a,", n-2) + "a]") }
	if err := errors.Join(decode.Read(entries(50_000), &into), decode.Read(marks(150_000), new(pawn))); err != nil {
		t.Errorf("at the limits: %v", err)
	}
	if err := decode.Read(entries(50_001), &into); !fault.Is(err, fault.InvalidRequest) {
		t.Errorf("too many entries: %v", err)
	}
	if err := decode.Read(marks(150_001), new(pawn)); !fault.Is(err, fault.TooLarge) {
		t.Errorf("too many marks: %v", err)
	}
}

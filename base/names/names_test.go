package names

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	parts := map[string]int{"left_leg": 1, "left_toe_1": 2, "a_b": 3, "ab": 4}
	for name, want := range map[string]int{
		"left_leg": 1, " LEFT_LEG ": 1, "LeftLeg": 1, "left leg": 1, "leftToe1": 2, "aB": 4, "A_B": 3, "leg": 0, "": 0,
	} {
		if got, ok := Find(parts, name); got != want || ok != (want != 0) {
			t.Errorf("%q finds %d, want %d", name, got, want)
		}
	}
}

func TestUnknownSuggests(t *testing.T) {
	fields := []string{"melee", "mercy", "damage_cap"}
	for name, want := range map[string]string{
		"meele":  `did you mean "melee"?`,
		"cap":    `did you mean "damage_cap"?`,
		"colour": "use one of: melee, mercy, damage_cap",
	} {
		if got := Unknown("field", name, fields); !strings.HasSuffix(got, want) {
			t.Errorf("%q: got %q, want it to end %q", name, got, want)
		}
	}
}

func TestFlaw(t *testing.T) {
	for text, flawed := range map[string]bool{
		strings.Repeat("é", 100): false, strings.Repeat("a", 201): true, "Ada B": false,
		"a\nb": true, "a\x00": true, "\u0085": true, "\xff": true,
	} {
		if got := Flaw(text); (got != "") != flawed {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

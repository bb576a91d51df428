package rimworld_test

import (
	"fmt"
	"testing"
)

func TestInheritance(t *testing.T) {
	parent := `<ThingDef Name="Beast" Abstract="true"><race><body>Blob</body><baseHealthScale>2</baseHealthScale></race>` +
		`<statBases><ArmorRating_Blunt>0.1</ArmorRating_Blunt></statBases><tools>` + tool("head", "Blunt", "") + `</tools></ThingDef>`
	claw := tool("claw", "Scratch", "")
	for child, want := range map[string]string{
		``: "2 0.1 0 head",
		`<race><baseHealthScale>3</baseHealthScale></race>`:                 "3 0.1 0 head",
		`<statBases><ArmorRating_Sharp>0.3</ArmorRating_Sharp></statBases>`: "2 0.1 0.3 head",
		`<tools>` + claw + `</tools>`:                                       "2 0.1 0 head, claw",
		`<tools Inherit="False">` + claw + `</tools>`:                       "2 0.1 0 claw",
		`<tools inherit="False">` + claw + `</tools>`:                       "2 0.1 0 head, claw",
		`<statBases>none</statBases>`:                                       "2 0 0 head",
		`> <race>;<intelligence/></race>`:                                   "2 0.1 0 head",
		`<race><baseHealthScale>3</baseHealthScale><baseHealthScale MayRequire="Some.Other">4</baseHealthScale></race>`: "3 0.1 0 head",
		`<tools/><statBases/>`:            "2 0.1 0 head",
		`<tools IsNull="True"/>`:          "2 0.1 0 ",
		`<race><baseHealthScale/></race>`: "1 0.1 0 head",
		`<race><baseHealthScale MayRequire="Some.Other">3</baseHealthScale></race>`:        "1 0.1 0 head", // the game merges first, and then drops the field
		`<tools MayRequire="Ludeon.RimWorld.Biotech">` + claw + `</tools>`:                 "2 0.1 0 head, claw",
		`<tools MayRequireAnyOf="Some.Other,Ludeon.RimWorld">` + claw + `</tools>`:         "2 0.1 0 head, claw",
		`<tools><li MayRequire="Some.Other,Ludeon.RimWorld"><power>1</power></li></tools>`: "2 0.1 0 head",
	} {
		got := loadDefs(t, thing("Cub", `ParentName="Beast"`, child), parent)
		cub := got.Bodies["cub"]
		equal(t, child, fmt.Sprint(got.own(), " ", cub.HealthScale, cub.Armor.Blunt, cub.Armor.Sharp, " ", toolIDs(cub.NaturalTools)), "cub "+want)
	}
}

func TestAParentGoesByNameInItsOwnModOrTheNearestEarlierOne(t *testing.T) {
	parent := func(name string, scale int) string {
		return fmt.Sprintf(`<ThingDef Name="%s" Abstract="True"><race><body>Blob</body><baseHealthScale>%d</baseHealthScale></race></ThingDef>`, name, scale)
	}
	enter(t, files{
		"first/Defs/a.xml":  defs(blobBody, parent("Own", 1), parent("Near", 1)),
		"second/Defs/a.xml": defs(parent("Near", 2)),
		"m/Defs/a.xml": defs(thing("A", `ParentName="Own" Name="Concrete"`, ""), thing("B", `ParentName="Near"`, ""), thing("C", `ParentName="Concrete"`, ""),
			thing("D", `ParentName="A"`, ""), thing("E", `ParentName="Late"`, "")),
		"m/Defs/z.xml":    defs(parent("Own", 3)),
		"last/Defs/a.xml": defs(parent("Near", 4), parent("Late", 4)),
	})
	got := load(t, optionsFor("first", "second", "m", "last"))
	equal(t, "imported", got.own(), "a b c")
	equal(t, "the scales", fmt.Sprint(got.Bodies["a"].HealthScale, got.Bodies["b"].HealthScale, got.Bodies["c"].HealthScale), "3 2 3")
	got.wantNotes(t, `a.xml:5: unknown parent "A"`, `a.xml:6: unknown parent "Late"`)
}

func TestARepeatedName(t *testing.T) {
	enter(t, files{
		"first/Defs/a.xml": defs(weapon("Rod", tool("a", "Blunt", "")), weapon("Rod", tool("b", "Blunt", "")), weapon("ROD", tool("c", "Blunt", "")), weapon("Bat", tool("a", "Blunt", ""))),
		"last/Defs/a.xml":  defs(weapon("Bat", tool("d", "Blunt", ""))),
	})
	got := load(t, optionsFor("first", "last"))
	equal(t, "the first in a mod, and the last mod's", toolIDs(got.Weapons["rod"].Tools)+toolIDs(got.Weapons["bat"].Tools), "ad")
	got.wantNotes(t, `a.xml:3: .*repeats the one at first.Defs.a.xml:2`, `a.xml:4: .*only in case`, `a.xml:5: .*the one at last.Defs.a.xml:2 replaces it`)
}

func TestLoopsAndLongLinesOfParents(t *testing.T) {
	lines := []string{
		thing("Self", `Name="S" ParentName="S"`, ""), thing("Looped", `ParentName="X"`, ""), thing("Deepest", `ParentName="P64"`, ""), thing("TooDeep", `ParentName="P65"`, ""),
		`<ThingDef Name="X" ParentName="Y" Abstract="True"/>`, `<ThingDef Name="Y" ParentName="X" Abstract="True"/>`,
		`<ThingDef Name="P1" Abstract="True"><race><body>Blob</body></race></ThingDef>`,
	}
	for i := 2; i <= 65; i++ {
		lines = append(lines, fmt.Sprintf(`<ThingDef Name="P%d" ParentName="P%d" Abstract="True"/>`, i, i-1))
	}
	got := loadDefs(t, lines...)
	equal(t, "imported", got.own(), "deepest")
	got.wantNotes(t, `:3: skipped "Self".*loop through "S"`, `:4: skipped "Looped".*loop through "X"`, `:6: skipped "TooDeep".*over 64 deep`)
}

package rimworld_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/rimworld"
	"github.com/rulesd/rulesd/mercy"
)

const (
	rod      = `Defs/ThingDef[defName="Rod"]`
	rodTools = rod + "/tools"
	toolA    = rodTools + `/li[label="a"]`
	missing  = rod + "/missing"
)

// op is an operation's attributes and content, which [named] puts in an element.
func op(class, path, fields string) string {
	if path != "" {
		path = "<xpath>" + path + "</xpath>"
	}
	return fmt.Sprintf(`Class="PatchOperation%s">%s%s`, class, path, fields)
}

func named(tag, op string) string { return "<" + tag + " " + op + "</" + tag + ">" }
func value(content string) string { return "<value>" + content + "</value>" }
func blunt(label string) string   { return tool(label, "Blunt", "") }
func addTool(label string) string { return op("Add", rodTools, value(blunt(label))) }

func sequence(steps ...string) string {
	var list string
	for _, step := range steps {
		list += named("li", step)
	}
	return op("Sequence", "", "<operations>"+list+"</operations>")
}

// patch is a file whose operations have a line each, from line 2.
func patch(ops ...string) string {
	var text strings.Builder
	for _, one := range ops {
		text.WriteString("\n" + named("Operation", one))
	}
	return "<Patch>" + text.String() + "</Patch>"
}

// enterRod makes a mod m of some patches, and a rod with the tools a and b.
func enterRod(t *testing.T, ops ...string) {
	t.Helper()
	enter(t, files{
		"m/About/About.xml": "<ModMetaData><name>My Mod</name><packageId>My.Mod</packageId></ModMetaData>",
		"m/Defs/a.xml": defs(weapon("Rod", blunt("a"), blunt("b")), thing("Chair", "", ""),
			`<ThingDef Name="Spiked" ParentName="BaseWeapon" Abstract="True"><tools>`+blunt("spike")+`</tools></ThingDef>`),
		"m/Patches/p.xml": patch(ops...),
	})
}

func patchRod(t *testing.T, ops ...string) imported {
	t.Helper()
	enterRod(t, ops...)
	return load(t, optionsFor("m"))
}

func (got imported) rod() string {
	return each(got.Weapons["rod"].Tools, func(t mercy.Tool) string { return t.ID + t.Power.String() })
}

func TestEachEdit(t *testing.T) {
	two := value(blunt("x") + blunt("y"))
	attribute := func(class, path, name, text string) string {
		return op("Attribute"+class, path, "<attribute>"+name+"</attribute>"+value(text))
	}
	for edit, want := range map[string]string{
		op("Add", rodTools, two):                                                                                                             "a9, b9, x9, y9",
		op("Add", "/"+rodTools, two+"<order>Prepend</order>"):                                                                                "x9, y9, a9, b9",
		op("Insert", `*/ThingDef[defName = 'Rod']/tools/li[2]`, two):                                                                         "a9, y9, x9, b9", // the game reverses them
		op("Insert", toolA, two+"<order>Append</order>"):                                                                                     "a9, y9, x9, b9",
		op("Replace", toolA, two):                                                                                                            "x9, y9, b9",
		op("Replace", rodTools+"/li/power", value("<power>3</power>")):                                                                       "a3, b3",
		op("Replace", toolA+"/power/text()", value("4")):                                                                                     "a4, b9",
		op("Insert", toolA+"/power/text()", value("1")):                                                                                      "a19, b9",
		op("Add", toolA+"/label", value("x")):                                                                                                "ax9, b9",
		op("Remove", `//li[label="a"]`, ""):                                                                                                  "b9",
		op("Remove", toolA+" | "+toolA, ""):                                                                                                  "b9",
		attribute("Set", rod, "ParentName", "Spiked"):                                                                                        "spike9, a9, b9",
		attribute("Add", toolA, "MayRequire", "Some.Other"):                                                                                  "b9",
		attribute("Add", rod, "ParentName", "Spiked"):                                                                                        "a9, b9",
		sequence(attribute("Add", rod, "ParentName", "Spiked"), addTool("x")):                                                                "a9, b9",
		sequence(attribute("Remove", rod, "Nothing", ""), addTool("x")):                                                                      "a9, b9",
		strings.Replace(addTool("x"), "PatchOp", "Verse.patchOp", 1):                                                                         "a9, b9, x9",
		sequence(op("Test", rod+"/@ParentName", ""), addTool("x")):                                                                           "a9, b9, x9",
		sequence(op("Remove", rod+"/@ParentName", ""), addTool("x")):                                                                         "a9, b9", // the game throws
		sequence(op("Remove", toolA+"/label/text()", ""), addTool("x")):                                                                      "blunt9, b9, x9",
		sequence(attribute("Set", rod, "ParentName", "Spi"), op("Add", rod+"/@ParentName", value("ked"))):                                    "spike9, a9, b9",
		sequence(attribute("Set", toolA, "MayRequire", "Some.Other"), attribute("Remove", toolA, "MayRequire", "")):                          "a9, b9",
		sequence(attribute("Set", toolA, "MayRequire", "Some.Other"), op("SetName", toolA, "<name>li</name>")):                               "a9, b9",
		sequence(op("Add", toolA, value("<might>5</might>")), op("SetName", toolA+"/might", "<name>power</name>")):                           "a5, b9",
		sequence(op("AddModExtension", rod, two), op("AddModExtension", rod, two), op("Test", rod+"/modExtensions/li[4]", ""), addTool("x")): "a9, b9, x9",
	} {
		equal(t, edit, patchRod(t, edit).rod(), want)
	}
}

func TestWhichOperationsRun(t *testing.T) {
	x, y, fails := addTool("x"), addTool("y"), op("Remove", missing, "")
	success := func(word string) string { return "<success>" + word + "</success>" }
	branches := named("match", x) + named("nomatch", y)
	findMod := func(name, rest string) string {
		return op("FindMod", "", "<mods><li>Nothing</li><li>"+name+"</li></mods>"+rest)
	}
	for operation, want := range map[string]string{
		sequence(x, fails, y):                                            "x",
		sequence(fails+success("Always"), y):                             "y",
		sequence(fails+success("Invert"), y):                             "y",
		sequence(x+success("Invert"), y):                                 "x",
		sequence(x+success("Never"), y):                                  "x",
		sequence(sequence(op("Remove", "[", ""))+success("Always"), y):   "",
		sequence(`MayRequire="Some.Other" `+x, `MayRequire="my.mod" `+y): "y",
		`MayRequire="Some.Other" ` + x:                                   "x",
		op("Conditional", rod, branches):                                 "x",
		op("Conditional", missing, branches):                             "y",
		sequence(op("Conditional", missing, named("match", x)), y):       "y",
		sequence(op("Conditional", rod, named("match", fails)), y):       "",
		sequence(op("Conditional", rod, ""), y):                          "",
		findMod("My Mod", branches):                                      "x",
		findMod("Royalty", branches):                                     "x",
		findMod("My.Mod", branches):                                      "y",
		findMod("my mod", branches):                                      "y",
		sequence(findMod("Other", named("match", x)), y):                 "y",
		sequence(op("OfMyOwn", rodTools, ""), y):                         "y",
		sequence(op("OfMyOwn", "", "<modName>Other</modName>"), y):       "",
		// The game has what the built-in figures lack, so an edit of it would not stop a sequence.
		sequence(op("Remove", `Defs/ThingDef[defName="Wall"]/label`, ""), y):   "y",
		sequence(op("Remove", `Defs/ThingDef[@Name="BasePawn"]/comps`, ""), y): "y",
		sequence(op("Test", `Defs/ThingDef[defName="OtherMods"]`, ""), y):      "",
	} {
		equal(t, operation, strings.NewReplacer("a9, b9", "", ", ", "", "9", "").Replace(patchRod(t, operation).rod()), want)
	}
}

func TestPatchesRunInLoadOrderAndBeforeInheritance(t *testing.T) {
	add := func(label string) string { return patch(addTool(label)) }
	enter(t, files{
		"Data/Core/Defs/a.xml": defs(), "Data/Anomaly/Patches/p.xml": add("anomaly"), "Data/Royalty/Patches/p.xml": add("royalty"),
		"first/Patches/p.xml": patch(addTool("first"), op("Add", `Defs/ThingDef[@Name="Spiked"]/tools`, value(blunt("inherited")))),
		"m/Defs/a.xml":        defs(thing("Rod", `ParentName="Spiked"`, "<tools/>"), `<ThingDef Name="Spiked" ParentName="BaseWeapon" Abstract="True"><tools/></ThingDef>`),
		"m/1.6/Patches/p.xml": add("version"), "m/Patches/p.xml": add("outranked"),
		"m/Patches/A/a.xml": add("below"), "m/Patches/Z.xml": add("z"), "m/Patches/b.xml": add("b"),
	})
	options := optionsFor("first", "m")
	options.Game = "Data"
	equal(t, "the tools", toolIDs(load(t, options).Weapons["rod"].Tools), "inherited, royalty, anomaly, first, version, b, z, below")
}

func TestADefinitionThatAPatchAdds(t *testing.T) {
	got := patchRod(t,
		op("Add", "Defs", value(thing("Maul", `ParentName="Spiked"`, "")+weapon("Rod", blunt("new")))),
		op("Add", `Defs/ThingDef[defName="Maul"]`, value("<tools>"+blunt("x")+"</tools>")))
	equal(t, "the maul", toolIDs(got.Weapons["maul"].Tools), "spike, x")
	equal(t, "the rod", got.rod(), "new9")
	got.wantNotes(t, `a.xml:2: skipped "Rod": the one at m.Patches.p.xml:2 replaces it`)
}

// patchGame imports a rod, and one patch of a small copy of the game.
func patchGame(t *testing.T, edit string) imported {
	t.Helper()
	enter(t, files{
		"Data/Core/Defs/a.xml": defs(blobBody, blob("Cow", "", ""), thing("Yak", `ParentName="Beast"`, ""),
			weapon("Bat", blunt("a"), blunt("b")), weapon("Pin", tool("end", "Prick", "")),
			`<PawnKindDef><defName>Cow</defName><race>Cow</race></PawnKindDef>`,
			`<ThingDef Name="Beast" Abstract="True"><race><body>Blob</body></race></ThingDef>`, `<BodyPartDef><defName>Body</defName><hitPoints>7</hitPoints></BodyPartDef>`,
			`<ManeuverDef><defName>Jab</defName><requiredCapacity>Prick</requiredCapacity><verb><meleeDamageDef>Stab</meleeDamageDef></verb></ManeuverDef>`,
			`<DamageDef><defName>Stab</defName><armorCategory>Sharp</armorCategory></DamageDef>`,
			`<StatDef><defName>MeleeHitChance</defName></StatDef><StatDef><defName>Beauty</defName></StatDef><GeneDef><defName>Robust</defName></GeneDef>`,
			`<HediffDef><defName>Bruise</defName><injuryProps/></HediffDef><HediffDef><defName>High</defName><stages><li/></stages></HediffDef>`),
		"Data/Core/Patches/p.xml": patch(op("Add", "Defs", value(weapon("Pole", tool("a", "Cut", "")))), op("Remove", missing+"/tools", "")),
		"m/Defs/a.xml":            stick("Rod"), "m/Patches/p.xml": patch(edit),
	})
	options := optionsFor("m")
	options.Game = "Data"
	return load(t, options)
}

func TestWhatAPatchChangesOfTheGameIsImported(t *testing.T) {
	for edit, want := range map[string]string{
		op("Add", `Defs/ThingDef[defName="Cow"]/race`, value("<baseHealthScale>3</baseHealthScale>")): "cow rod",
		op("Add", `Defs/ThingDef[@Name="Beast"]`, value("<tools>"+blunt("x")+"</tools>")):             "yak rod",
		op("Add", `Defs/BodyDef/corePart`, value("<customLabel>lump</customLabel>")):                  "cow yak rod",
		op("Replace", `Defs/BodyPartDef[defName="Body"]/hitPoints/text()`, value("5")):                "cow yak rod",
		op("Add", `Defs/PawnKindDef`, value("<forceDeathOnDowned>true</forceDeathOnDowned>")):         "cow rod",
		op("Remove", `Defs/ThingDef[defName="Bat"]/tools/li[1]`, ""):                                  "bat rod",
		op("Replace", `Defs/DamageDef/armorCategory/text()`, value("Blunt")):                          "pin rod",
		op("Replace", `Defs/ManeuverDef/verb/meleeDamageDef/text()`, value("Blunt")):                  "pin rod",
	} {
		got := patchGame(t, edit)
		equal(t, edit, got.own(), want)
		got.wantNotes(t, `^m/Patches/p.xml:2: "\w+"(, "Yak")?: imported under its defName`)
	}
}

func TestWhatAPatchChangesOfTheGameAndIsLeftOutIsNoted(t *testing.T) {
	for edit, want := range map[string][]string{
		op("Add", `Defs/ThingDef`, value("<recipes><li>Shear</li></recipes>")):                                           nil,
		op("Add", `Defs/StatDef`, value("<postProcessCurve/>")):                                                          {`p.xml:2: the patch of "MeleeHitChance" is left out`},
		op("Add", `Defs/HediffDef/injuryProps`, value("<painPerSeverity>1</painPerSeverity>")):                           {`p.xml:2: the patch of "Bruise" is left out`},
		op("Add", `Defs/HediffDef/stages/li`, value("<painFactor>0</painFactor>")):                                       {`p.xml:2: "High": painFactor is left out`},
		op("AddModExtension", `Defs/ThingDef[defName="Cow"]`, value(`<li Class="Mod.Regrowth"/><li Class="Mod.Roar"/>`)): {`p.xml:2: the patch of "Cow" adds the code of "Mod.Regrowth".*"Mod.Roar"`},
		op("AddModExtension", `Defs/GeneDef`, value(`<li Class="Mod.Fury"/>`)):                                           {`the patch of "Defs/GeneDef" adds the code of "Mod.Fury"`},
		op("Add", `Defs/GeneDef`, value("<geneClass>Mod.Fury</geneClass>")):                                              {`the patch of "Defs/GeneDef" adds the code of "Mod.Fury"`},
		op("Add", `Defs/GeneDef`, value("<ForcedTraits/>")):                                                              {`"Robust": forcedTraits is left out`},
		op("AddModExtension", `Defs/StatDef[defName="Beauty"]`, value(`<li Class="Mod.Glow"/>`)):                         nil,
	} {
		got := patchGame(t, edit)
		equal(t, edit, got.own(), "rod")
		got.wantNotes(t, want...)
	}
}

func TestNotesOnPatches(t *testing.T) {
	const wolf = `Defs/ThingDef[defName="Wolf"]`
	for operation, want := range map[string][]string{
		op("Remove", missing, ""):                                                       {`p.xml:2: the patch of "Rod" matches nothing: check its xpath`},
		op("Remove", missing, "<success>Always</success>"):                              nil,
		op("Remove", `Defs/ThingDef[defName="Chair"]/missing`, ""):                      nil,
		op("Remove", `Defs/BodyDef[defName="Rod"]`, ""):                                 {`must call "Rod" by its own class, "ThingDef"`},
		op("Remove", `Defs/StatDef[defName="MeleeHitChance"]/parts`, ""):                {`no definition of "MeleeHitChance" is known`},
		sequence(op("Remove", `Defs/ThingDef[defName="Rood"]/label`, ""), addTool("x")): {`goes on to patch "Rod", as if this step had worked on "Rood"`},
		op("Add", `Defs/ThingDef[defName="Human"]/race`, value("<bleedRateFactor>3</bleedRateFactor>")): {
			`p.xml:2: "Human": bleedRateFactor`, `p.xml:2: "Human": linkedBodyPartsGroup`, `can be destroyed`, `do not count for moving`, `p.xml:2: "human" takes the place`,
		},
		op("Remove", wolf+"/label", ""):                                                nil,
		op("Remove", wolf+"/tools", ""):                                                {`no definition of "Wolf" is known.*--game`},
		op("Remove", `Defs/ThingDef[@Name="BaseWeapon"]/comps`, ""):                    nil,
		op("Remove", `Defs/ThingDef[@Name="BaseWeapon"]/tools`, ""):                    {`only an extract of "BaseWeapon" is built in.*--game`},
		op("Add", `Defs/ThingDef[@Name="BaseBear"]`, value("<tools/>")):                {`p.xml:2: the patch of "BaseBear" also changes the game's.*--game`},
		op("Remove", `Defs/ThingDef[defName="Rod" or defName="Wolf"]/tools/li[1]`, ""): {`applied in part: no definition of "Wolf"`},
		op("Conditional", wolf, named("match", addTool("x"))):                          {`"Wolf", "Rod" is taken not to match.*--game`},
		sequence(op("Remove", missing, ""), addTool("x")):                              {`"Rod" matches nothing`, `does not go on to patch "Rod"`},
		sequence(op("Test", missing, ""), addTool("x")) + "<success>Always</success>":  nil,
		`Class="Their.Operation"><defName>Rod</defName>`:                               {`skipped the patch of "Rod": its class "Their.Operation"`},
		sequence(`Class="Their.Test">`, addTool("x")):                                  {`does not go on to patch "Rod", since "Their.Test" cannot be run here`},
		`Class="Their.Operation"><defName>Chair</defName>`:                             nil,
		`MayRequire="Some.Other" ` + addTool("x"):                                      {`"Rod" runs without "Some.Other"`},
		op("Add", rodTools, ""):                                                        {`"Rod": it has no value`},
		addTool("x") + "<order>First</order>":                                          {`"Rod": unknown order "First"`},
		op("Replace", toolA+"/power/text()", "\n"+value("much")):                       {`p.xml:3: skipped "Rod": power is "much"`},
		op("Add", toolA, value("\n\n<power>2</power>")):                                {`p.xml:4: in "Rod", power is given twice`},
		op("AttributeSet", rod, "<attribute>ParentName</attribute>\n"+value("Gone")):   {`p.xml:3: unknown parent "Gone", so "Rod"`},
	} {
		enterRod(t, operation, op("Add", "Defs", value(weapon("Spare", blunt("a")))))
		load(t, optionsFor("m")).wantNotes(t, want...)
	}
}

func TestABadPathIsANote(t *testing.T) {
	for _, rest := range []string{"[", "]", "/", " tools", "/tools)(", `[label="a]`, "[$x]", "[nothing()]", `[ends-with(defName, "d")]`, "/tools,", "/@", strings.Repeat("[a", 300) + strings.Repeat("]", 300)} {
		got := patchRod(t, op("Remove", rod+rest, ""))
		equal(t, rest, got.rod(), "a9, b9")
		got.wantNotes(t, `p.xml:2: gave up the patch of "Rod": its xpath is not valid`)
	}
	for _, path := range []string{"Defs", "/", "Defs/ThingDef/@ParentName"} {
		patchRod(t, sequence(op("Remove", path, ""), addTool("x"))).wantNotes(t, `gave up the patch of "Rod": its xpath leads to an attribute or to Defs`)
	}
}

func TestOnePatchPastALimitIsGivenUp(t *testing.T) {
	nest := op("Add", rod+"//n[not(n)]", value(strings.Repeat("<n>", 200)+strings.Repeat("</n>", 200)))
	for note, operation := range map[string]string{
		"takes over 30000000 steps":   op("Remove", rod+strings.Repeat("[//*", 6)+"[missing]"+strings.Repeat("]", 6), ""),
		"is over 32 KiB":              op("Remove", rod+strings.Repeat("/.", 20_000), ""),
		"nest elements over 256 deep": sequence(op("Add", rod, value("<n/>")), nest, nest),
	} {
		got := patchRod(t, operation, addTool("x"))
		equal(t, note, got.rod(), "a9, b9, x9")
		got.wantNotes(t, `p.xml:2: gave up the patch of "Rod": .*`+note)
	}
}

func TestPatchesPastALimitOnAllAreRefused(t *testing.T) {
	repeat := func(operation string, times int) string {
		return op("Sequence", "", "<operations>"+strings.Repeat(named("li", operation), times)+"</operations>")
	}
	long := op("Add", rod, value("<long>"+strings.Repeat("x", 1_000_000)+"</long>"))
	for want, ops := range map[string][]string{
		"p.xml:2: the patches up to here add over 1000000 XML elements": {repeat(op("Add", "Defs//*", value(strings.Repeat("<a/>", 5000))), 2)},
		"p.xml:2: the patches up to here run over 100000 operations":    {repeat(op("Sequence", "", "<operations/>"), 100_000)},
		"p.xml:3: the patches up to here take over 300000000 steps":     {long, repeat(op("Test", rod+`[long!=""]`, ""), 1300)},
	} {
		enterRod(t, ops...)
		if _, err := rimworld.Import(optionsFor("m")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Each size has a patch for every six definitions, so the time should grow tenfold.
func BenchmarkPatches(b *testing.B) {
	for _, patches := range []int{0, 500, 5000} {
		for _, count := range []int{3000, 30_000} {
			if patches != 0 && patches*6 != count {
				continue
			}
			b.Run(fmt.Sprintf("defs=%d/patches=%d", count, patches), func(b *testing.B) {
				enter(b, largeMod(count, patches))
				for b.Loop() {
					if result, err := rimworld.Import(optionsFor("m")); err != nil || result.HiddenNotes > 0 {
						b.Fatal(err, result.HiddenNotes)
					}
				}
			})
		}
	}
}

func largeMod(count, patches int) files {
	const fields = "<label>chair</label><statBases><Mass>1</Mass><Beauty>2</Beauty></statBases><comps><li><a>1</a></li><li><a>2</a></li></comps>"
	all := files{"m/Defs/rod.xml": stick("Rod")}
	for i := range count {
		all[fmt.Sprintf("m/Defs/%d.xml", i/100)] += thing(fmt.Sprint("T", i), fmt.Sprintf(`Name="N%d"`, i), fields)
	}
	for i := 0; i < count; i += 100 {
		name := fmt.Sprintf("m/Defs/%d.xml", i/100)
		all[name] = defs(all[name])
	}
	var ops []string
	for i := range patches {
		own := fmt.Sprintf(`Defs/ThingDef[defName="T%d"]`, i*6)
		ops = append(ops, []string{
			op("Replace", own+"/statBases/Mass", value("<Mass>2</Mass>")),
			op("Add", fmt.Sprintf(`/Defs/ThingDef[@Name="N%d"]/comps`, i*6), value("<li/>")),
			op("Remove", fmt.Sprintf(`*/ThingDef[defName="T%d" or defName="T%d"]/comps/li[1]`, i*6, i*6+1), ""),
			op("Conditional", own+"/recipes", named("nomatch", op("Add", own, value("<recipes/>")))),
			op("Insert", own, value(thing(fmt.Sprint("New", i), "", fields))),
		}[i%5])
	}
	all["m/Patches/p.xml"] = patch(ops...)
	return all
}

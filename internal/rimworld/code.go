package rimworld

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/names"
)

// plainClass matches those of the game's classes that do nothing in a fight but what the importer reads.
var plainClass = regexp.MustCompile(`^(Verse\.|RimWorld\.)?(` +
	`(BodyPart|Damage|Gene|Hediff|Thing)Def|AlienRace\.ThingDef_AlienRace|Pawn|Thing|ThingWithComps|Apparel|Hediff_AddedPart|Gene|Verb_MeleeAttackDamage|` +
	`DamageWorker(_(AddInjury|Bite|Blunt|Cut|Scratch|Stab))?|HediffComp(Properties)?_VerbGiver|HediffGiver_Birthday|` +
	`Comp(Properties_?)?(|Art|AttachBase|Biocodable|CanBeDormant|Colorable|EggLayer|Equippable|Forbiddable|GeneratedNames|Glower|` +
	`HoldingPlatformTarget|MechRepairable|Mechanoid|Milkable|OverseerSubject|Quality|Rottable|Shearable|Spawner|Studiable|Styleable|WakeUpDormant))$`)

// classTags are the fields in which a definition names its own class.
var classTags = []string{"thingClass", "hediffClass", "geneClass", "workerClass"}

func mayChangeFights(class string) bool { return class != "" && !plainClass.MatchString(class) }

// leaveOutCode remarks on the classes that a definition brings, since any of them may change a fight.
func (r *reading) leaveOutCode(n node) {
	for _, layer := range n {
		if strings.Contains(layer.tag, "Def") {
			r.leaveOutClass(layer.Place, layer.tag)
		}
		r.leaveOutClass(layer.Place, layer.attribute("Class"))
	}
	for _, tag := range append(classTags, "verbClass") {
		class := r.field(n, tag)
		r.leaveOutClass(class.place(), class.text())
	}
	for _, tag := range []string{"comps", "modExtensions"} {
		visit(r, n, tag, func(r *reading, item node) {
			class := r.text(item, "compClass")
			if plainClass.MatchString(class) {
				class = ""
			}
			r.leaveOutClass(item.place(), cmp.Or(class, item.own().attribute("Class")))
		})
	}
}

func (r *reading) leaveOutClass(at Place, class string) {
	if mayChangeFights(class) {
		r.remarkf(at, "the code of %s is not run, and may change a fight", names.Quote(class))
	}
}

// noteCode is for a value that gives code to the game's own fighters or gear, which are not imported for that alone.
func (p *patcher) noteCode(e, value *element, matches []target) {
	var classes []string
	value.walk(func(inner *element) {
		class := inner.attribute("Class")
		if inner.tag == "compClass" || slices.Contains(classTags, inner.tag) { // A verbClass here may be a gun's, which has no part in a melee.
			class = inner.text
		}
		if mayChangeFights(class) {
			classes = append(classes, names.Quote(class))
		}
	})
	if classes == nil {
		return
	}
	var changed []*element
	for _, match := range matches {
		top, depth := match.definition(p.root)
		p.steps += depth
		if top != nil && p.steps <= maxPatchSteps && !p.isUsers(top) && p.takesPartInFights(top) {
			changed = append(changed, top)
		}
	}
	// One that is imported has a note of its own on its code.
	isUnnoted := func(top *element) bool { return !p.used[top] && p.isChosen(top.title()) }
	if changed != nil {
		p.notePatch(e.Place, func() bool { return slices.ContainsFunc(changed, isUnnoted) },
			"the patch of %s adds the code of %s, which is not run, and may change a fight", p.pathAim(e), names.Few(names.Distinct(classes)))
	}
}

func (p *patcher) takesPartInFights(definition *element) bool {
	for field := range definition.children() {
		p.steps++
		if field.tag == "race" && field.text == "" || slices.Contains([]string{"tools", "equipmentType", "apparel", "addedPartProps"}, field.tag) {
			return true
		}
	}
	return definition.tag == geneDef
}

package clients_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/referee"
)

// work is one row of BenchmarkInterfaces. No other benchmark uses these inputs.
type work struct {
	name    string
	isLarge bool
	// op is nil for an import, which has no route.
	op      operations.Any
	command string
	// path is the body's file, alone in its folder, or else a mod's folder.
	body, path string
	published  int
}

// nextBody renames a document, so that a server stores it every time.
func (w *work) nextBody() string {
	if w.op != author.PublishRules {
		return w.body
	}
	w.published++
	return strings.Replace(w.body, `"name": "`, fmt.Sprintf(`"name": "v%d-`, w.published), 1)
}

func list(count int, item func(i int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return "[" + strings.Join(items, ",") + "]"
}

// numbered lists a text so many times, with its number in place of each #.
func numbered(count int, text string) string {
	return list(count, func(i int) string { return strings.ReplaceAll(text, "#", fmt.Sprint(i)) })
}

// sentry is a boss who is talked round over a long while.
const sentry = `{"boss": {"name": "The sentry", "health": 80}, "condition": {"then": [{"count": {"action": "talk", "times": 3}}, {"restraint": {"seconds": 600}}]},
	"actions": {"dodge": "neutral"}, "choice": {"window": 2},
	"outcomes": {"spared": {"rewards": ["gate_key"], "story_flags": ["let_pass"], "consequence": "The gate opens."}, "defeated": {"consequence": "The bell rings."}}}`

func speedRules() []string {
	documents := []string{`{"name": "sentry", "pacifist": ` + sentry + `}`}
	for _, foes := range []int{3, 16} {
		documents = append(documents, fmt.Sprintf(`{"name": "watch-%d", "pacifist": {"foes": %s}}`, foes, numbered(foes, `{"name": "guard#", "rules": "sentry"}`)))
	}
	for _, fights := range []int{5, 500} {
		documents = append(documents, fmt.Sprintf(`{"name": "walls-%d", "campaign": {"fights": %s, "endings": [{"name": "hero", "when": {"story": {"flag": "let_pass", "at_least": 2}}}, {"name": "outlaw"}]}}`,
			fights, numbered(fights, `{"name": "gate#", "rules": "sentry"}`)))
	}
	return documents
}

// serpent is a chain of segments, each with a fin.
func serpent(parts int) string {
	return list(parts, func(i int) string {
		switch {
		case i == 0:
			return `{"id": "p0", "max_hp": 90, "weight": 9, "vital": true}`
		case i%2 == 1:
			return fmt.Sprintf(`{"id": "p%d", "parent": "p0", "max_hp": %d, "weight": 3}`, i, 20+i%17)
		}
		return fmt.Sprintf(`{"id": "p%d", "parent": "p%d", "max_hp": %d, "weight": 1}`, i, i-1, 5+i%7)
	})
}

const (
	guard   = `{"melee": 13, "weapon": "mace"}`
	bruised = `{"body": "human", "wounds": [{"part": "torso", "hp": 31}, {"part": "right_leg", "hp": 17}, {"part": "left_hand", "hp": 12}]}`
)

func blowOn(target string) string {
	return `{"seed": "speed", "attacker": ` + guard + `, "target": ` + target + `}`
}

func roundOn(targets int) string {
	return fmt.Sprintf(`{"seed": "speed", "targets": %s, "strikes": %s}`,
		numbered(targets, `{"name": "t#", "target": `+bruised+`}`), numbered(targets, `{"attacker": `+guard+`, "target_name": "t#"}`))
}

// midFight goes on from a snapshot, and ends nothing.
func midFight(t testing.TB, services *operations.Services, rules string, events int) string {
	opening := bind(t, operations.Advance, `{"rules": "`+rules+`", "start": {"playthrough": "speed"}, "events": [{"at": 0.5, "type": "action", "name": "talk"}], "now": 1}`)
	reply, err := services.Referee.Advance(t.Context(), opening.(*referee.AdvanceRequest))
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf(`{"state": %s, "events": %s}`, encode.JSON(&reply.State), list(events, func(i int) string {
		return fmt.Sprintf(`{"at": %.1f, "type": "action", "name": %q}`, 1+float64(i)/10, []string{"talk", "dodge", "dodge"}[i%3])
	}))
}

func beforeLastOf(fights int) string {
	return fmt.Sprintf(`{"rules": "walls-%d", "story": [{"flag": "let_pass", "count": %d}], "endings": %s}`, fights, fights-1, numbered(fights-1, `{"encounter": "gate#", "result": "spared"}`))
}

// modOf gives the folder of a RimWorld mod in which each race has a body of its own.
func modOf(t testing.TB, races int) string {
	const race = `<BodyDef><defName>Frame#</defName><corePart><def>Body</def><parts><li><def>Heart</def><coverage>0.03</coverage><depth>Inside</depth></li>
<li><def>Head</def><coverage>0.1#</coverage><parts><li><def>Brain</def><coverage>0.2</coverage><depth>Inside</depth></li></parts></li>
<li><def>Leg</def><coverage>0.2</coverage></li><li><def>Leg</def><coverage>0.2</coverage></li></parts></corePart></BodyDef>
<ThingDef ParentName="AnimalThingBase"><defName>Beast#</defName><race><body>Frame#</body><baseHealthScale>1.#</baseHealthScale></race>
<tools><li><label>head</label><capacities><li>Blunt</li></capacities><power>6</power><cooldownTime>2</cooldownTime></li></tools></ThingDef>`
	mod := filepath.Join(t.TempDir(), "Herd")
	for i := range races {
		putFile(t, filepath.Join(mod, "Defs", fmt.Sprint(i, ".xml")), "<Defs>"+strings.ReplaceAll(race, "#", fmt.Sprint(i))+"</Defs>")
	}
	return mod
}

func speedWorks(t testing.TB, services *operations.Services) (works []*work) {
	pair := func(op operations.Any, command, smallName, small, largeName, large string) {
		for i, body := range []string{small, large} {
			w := &work{name: []string{smallName, largeName}[i], isLarge: i == 1, op: op, command: command, path: body}
			if op != nil {
				w.body, w.path = body, filepath.Join(t.TempDir(), "body.json")
				putFile(t, w.path, body)
			}
			works = append(works, w)
		}
	}
	bigTarget := `{"kind": "animal", "parts": ` + serpent(400) + `}`
	captures := `{"seed": "speed", "attacker": ` + guard + `, "target": {"body": "wolf"}, "fights": %d}`
	players := `{"seed": "speed", "rules": "fajar", "player": {"slips_per_minute": 3}, "fights": %d}`
	bestiary := strings.Trim(numbered(60, `"serpent#": {"kind": "animal", "parts": `+serpent(50)+`}`), "[]")

	pair(operations.Strike, "strike", "Strike, wounded human", blowOn(bruised), "Strike, 400 parts", blowOn(bigTarget))
	pair(operations.Round, "round", "Round of 5", roundOn(5), "Round of 500", roundOn(500))
	pair(operations.Advance, "advance", "Advance, 1 event", midFight(t, services, "sentry", 1), "Advance, 2,000 events", midFight(t, services, "sentry", 2000))
	pair(operations.Advance, "advance", "Group of 3, 1 event", midFight(t, services, "watch-3", 1), "Group of 16, 200 events", midFight(t, services, "watch-16", 200))
	pair(operations.Progress, "progress", "Progress, 5 fights", beforeLastOf(5), "Progress, 500 fights", beforeLastOf(500))
	pair(operations.Odds, "odds", "Odds, wounded human", blowOn(bruised), "Odds, 400 parts", blowOn(bigTarget))
	pair(author.Simulate, "simulate", "Simulate 1,000 captures", fmt.Sprintf(captures, 1000), "Simulate 100,000 captures", fmt.Sprintf(captures, 100_000))
	pair(author.SimulateEncounter, "simulate", "Simulate 1,000 players", fmt.Sprintf(players, 1000), "Simulate 30,000 players", fmt.Sprintf(players, 30_000))
	pair(author.Check, "check", "Check a boss", `{"rules": "sentry"}`, "Check a group of 16", `{"rules": "watch-16"}`)
	pair(author.PublishRules, "rules publish", "Publish a boss", `{"name": "porter", "pacifist": `+sentry+`}`,
		"Publish 60 bodies", `{"name": "bestiary", "extends": "mineuchi", "mercy": {"bodies": {`+bestiary+`}}}`)
	pair(nil, "import rimworld", "Import 3 races", modOf(t, 3), "Import 500 races", modOf(t, 500))
	return works
}

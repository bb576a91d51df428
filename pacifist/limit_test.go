package pacifist_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// numbered joins count copies of a format, each with its own number.
func numbered(format string, count int, separator string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i+1)
	}
	return strings.Join(items, separator)
}

func TestNothingOverflows(t *testing.T) {
	tell(t, []example{
		{"the longest wait, stretched", under("restraint: {seconds: 1e10}"), "assists duration_scale=1000; now 5e9 | now 1e10", "progress=0.001 next_at=-1"},
		{"the longest window, stretched", "plain choice: {window: 1e10}", "start at=9999999990; assists choice_scale=1000; now 1e10 |", "deadline=10010000000000"},
		{"the fastest drift, backward", under("meter: {from: -1e9, to: 1e9, changes: {a: 1e9}, drift_per_second: -1e9}"), "action a | 1e10 action a", "progress=0.5"},
		{"the fastest drift, forward", under("meter: {from: -1e9, to: 1e9, drift_per_second: 1e9}"), "now 1 | now 1e10", "path=condition-complete@2,choice-offered@2"},
		{"the slowest drift", under("meter: {from: 1e9, to: -1e9, drift_per_second: -0.001}"), "now 1e10", "progress=0.005 next_at=-1"},
		{"the most health", "plain", "start boss_health=1e9; heal 1e9; damage 999999999.999", "boss_health=0.001"},
	})
}

func TestTheLatestDeadlineSurvivesFloat32(t *testing.T) {
	core := load(t, under("restraint: {seconds: 1e10}")+", choice: {window: 1e10}")
	state := play(t, core, "assists choice_scale=1000; now 1e10").State
	reply := advance(t, core, pacifist.Request{State: throughFloat32(t, state, 64)})
	expect(t, &reply, "status=choice-offered")
}

// restless goes through a round, and attacks, every 2 ms.
const restless = "plain condition: {restraint: {seconds: 0.001}}, choice: {window: 0.001}, " +
	"pattern: {every: 0.002, attacks: [{name: jab, until: 0.001}]}, milestones: [{progress: 1, name: done}]"

func TestALongJumpKeepsTheLatestOfEachSort(t *testing.T) {
	const end = 1e10 * fixed.Unit
	reply := play(t, load(t, restless), "now 1e10")
	expect(t, &reply, "status=choice-offered deadline=10000000000 started_at=9999999999.998")
	same(t, "transitions", 1000, len(reply.Transitions))
	for kind, span := range map[pacifist.SignalType][2]fixed.Milli{
		pacifist.SignalStatus:        {end - 500, end - 1}, // four a round
		pacifist.SignalMilestone:     {end - 1999, end - 1},
		pacifist.SignalBossAttack:    {end - 1998, end},
		pacifist.SignalBossAttackEnd: {end - 1999, end - 1},
	} {
		signals := ofType(kind, reply.Signals)
		same(t, string(kind), []any{1000, span[0], span[1]}, []any{len(signals), signals[0].At, signals[len(signals)-1].At})
	}
}

func TestTheLongestCalls(t *testing.T) {
	widest := under("all: [" + numbered("{count: {action: a%d, times: 20000}}", 99, ", ") + "]")
	tell(t, []example{
		{"under the widest condition", widest, numbered("%d action a1", 10_000, ";"), "progress=0.005051"}, // half of 1 in 99
		{"with idle rounds between its events", restless, numbered("%de6 flag a", 10_000, ";"), "now=10000000000"},
		{"with every flag", "plain", strings.Repeat(numbered("flag f%d", 1000, ";")+";", 9) + "flag more", "rejected=9000:limit_reached"},
		{"with every player", by("unanimous"), "start players=" + numbered("p%d", 64, ",") + "; now 10 | join more;" + numbered("spare p%d", 64, ";"),
			"claimant=p64 rejected=0:limit_reached"},
		{"of a group's retries", "group foes: [{name: a, rules: kern}, {name: b, rules: kern}]", strings.Repeat("retry;", 8000), "attempt=8001"},
		{"under a deep condition that spares by itself", under(strings.Repeat("all: [{", 5)+"all: ["+numbered("{count: {action: a%d, times: 8001}}", 80, ", ")+"]"+strings.Repeat("}]", 5)) +
			", " + byItself, numbered("%d action a1", 8000, ";"), "now=8000"},
		{"of typos", "plain actions: {" + numbered("a%d: neutral", 1000, ", ") + "}", numbered("action b%d", 10_000, ";"),
			"rejected=0:unknown_action," + numbered("%d:unknown_action", 9999, ",")},
	})
}

func TestCallsOverALimit(t *testing.T) {
	_, err := try(t, load(t, "plain"), strings.Repeat("spare;", 10_001))
	refused(t, err, fault.InvalidRequest, "/events")
	_, err = try(t, load(t, "plain"), "start players="+numbered("p%d", 65, ","))
	refused(t, err, fault.InvalidRequest, "/start/players")

	// Each of these events lets two rounds pass a hundred milestones.
	busy := load(t, "plain choice: {window: 1}, milestones: ["+numbered("{progress: 0, name: m%d}", 100, ", ")+"]")
	_, err = try(t, busy, numbered("%de2 flag a", 10_000, ";"))
	refused(t, err, fault.InvalidRequest, "/events")
}

func TestAdvanceLeavesItsRequestAlone(t *testing.T) {
	core := load(t, "capture")
	request := parseCall(t, "2 spare ada; 1 action subdued; flag b; leave bo")
	request.State = play(t, core, "start players=ada,bo flags=a").State
	before := string(encode.JSON(request))
	advance(t, core, request)
	same(t, "the request", before, string(encode.JSON(request)))
}

// Unity's JsonUtility reads only plain fields, structs and lists of those.
func TestAReplySuitsJsonUtility(t *testing.T) {
	var check func(reflect.Type, ...reflect.Type)
	check = func(owner reflect.Type, outer ...reflect.Type) {
		if slices.Contains(outer, owner) {
			t.Fatalf("%s holds itself", owner)
		}
		for field := range owner.Fields() {
			item := field.Type
			if item.Kind() == reflect.Slice {
				item = item.Elem()
			}
			switch item.Kind() {
			case reflect.Struct:
				check(item, append(outer, owner)...)
			case reflect.Bool, reflect.String, reflect.Int, reflect.Int64:
			default:
				t.Errorf("%s.%s is a %s", owner, field.Name, field.Type)
			}
			// Like a strike's trace, the picks are there only on request.
			if strings.Contains(field.Tag.Get("json"), "omit") && field.Name != "Picks" {
				t.Errorf("%s.%s can be left out", owner, field.Name)
			}
		}
	}
	check(reflect.TypeFor[pacifist.Reply]())
}

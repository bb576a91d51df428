package pacifist_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// The tests play a small script. "|" separates calls, and ";"
// the steps of one call:
//
//	start players=ada,bo; 0.42 action sheathe; now 3 | 3.4 damage 5 source=dot
//
// A step is start, assists, upgrade, now, or an event: its time if it has one, its type,
// its main field, and then any others by name.

var mainField = map[string]string{
	"action": "name", "set": "name", "flag": "name", "unflag": "name", "damage": "amount", "heal": "amount", "phase": "phase",
	"spare": "actor", "fight": "actor", "finish": "actor", "leave": "actor", "join": "actor", "down": "actor",
}

// failer is what *testing.T and *rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func parseCall(t failer, script string) pacifist.Request {
	t.Helper()
	body, events := map[string]any{}, []any{}
	for step := range strings.SplitSeq(script, ";") {
		switch words := strings.Fields(step); {
		case len(words) == 0:
		case words[0] == "upgrade":
			body["upgrade"] = true
		case words[0] == "now":
			body["now"] = words[1]
		case words[0] == "start" || words[0] == "assists":
			body[words[0]] = parseFields("", words[1:])
		default:
			at := ""
			if words[0][0] <= '9' {
				at, words = words[0], words[1:]
			}
			event := parseFields(mainField[words[0]], words[1:])
			event["at"], event["type"] = at, words[0]
			events = append(events, event)
		}
	}
	body["events"] = events
	return read[pacifist.Request](t, encode.JSON(body))
}

func parseFields(main string, words []string) map[string]any {
	fields := map[string]any{}
	for _, word := range words {
		switch name, value, named := strings.Cut(word, "="); {
		case !named:
			fields[main] = word
		case name == "players" || name == "flags":
			fields[name] = strings.Split(value, ",")
		case name == "story": // each flag counts once for each time that it is named
			var counts []map[string]any
			for flag := range strings.SplitSeq(value, ",") {
				counts = append(counts, map[string]any{"flag": flag, "count": 1})
			}
			fields[name] = counts
		case name == "variables": // as in trust:5,fear:0
			var values []map[string]string
			for pair := range strings.SplitSeq(value, ",") {
				variable, number, _ := strings.Cut(pair, ":")
				values = append(values, map[string]string{"name": variable, "value": number})
			}
			fields[name] = values
		default:
			fields[name] = value
		}
	}
	return fields
}

func read[T any](t failer, text []byte) (value T) {
	t.Helper()
	if err := decode.Read(text, &value); err != nil {
		t.Fatalf("reading %s: %v", text, err)
	}
	return value
}

// plain has every default and no delay, so that a test sees one rule at a time.
const plain = `
name: plain
version: "1"
pacifist:
  boss: {name: Ogre, health: 100}
  condition: {restraint: {seconds: 10}}
  outcomes: {spared: {}, defeated: {}}`

// compile takes a built-in's name or "plain", and then any changes in YAML; or "group", and then all of its rules.
func compile(spec string) (*pacifist.Core, error) {
	name, changes, _ := strings.Cut(spec, " ")
	set, found := rules.Builtin(name)
	var err error
	switch {
	case name == "group":
		set, err = rules.Parse([]byte("name: group\nversion: 1\npacifist: {"+changes+"}"), nil)
		changes = ""
	case !found:
		set, err = rules.Parse([]byte(plain), nil)
	}
	if base := set; err == nil && changes != "" {
		document := fmt.Sprintf("name: %s\nversion: changed\nextends: base\npacifist: {%s}", name, changes)
		set, err = rules.Parse([]byte(document), func(string) (*rules.Set, error) { return base, nil })
	}
	if err != nil {
		return nil, err
	}
	return set.Pacifist(), nil
}

func load(t failer, spec string) *pacifist.Core {
	t.Helper()
	core, err := compile(spec)
	if err != nil {
		t.Fatalf("rules %s: %v", spec, err)
	}
	return core
}

func advance(t failer, core *pacifist.Core, request pacifist.Request) pacifist.Reply {
	t.Helper()
	reply, err := core.Advance(&request)
	if err != nil {
		t.Fatalf("%v\nrequest: %s", err, encode.JSON(request))
	}
	return reply
}

// try plays a script, and gives its last call's reply or the first error.
func try(t failer, core *pacifist.Core, script string) (reply pacifist.Reply, err error) {
	t.Helper()
	for call := range strings.SplitSeq(script, "|") {
		request := parseCall(t, call)
		request.State = read[pacifist.State](t, encode.JSON(reply.State))
		if reply, err = core.Advance(&request); err != nil {
			break
		}
	}
	return reply, err
}

func play(t failer, core *pacifist.Core, script string) pacifist.Reply {
	t.Helper()
	reply, err := try(t, core, script)
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return reply
}

// facts names what a test may expect of a reply: each field of the state, each
// of the cue as cue.NAME, each of a foe as FOE.NAME, each variable as $NAME, and the lists below. A foe has its own lists and variables too.
func facts(t failer, reply *pacifist.Reply) map[string]string {
	found := map[string]string{"next_at": reply.NextAt.String()}
	objects := map[string]any{"": reply.State, "cue.": reply.Cue}
	for _, foe := range reply.State.Foes {
		objects[foe.Name+"."] = foe
		for _, v := range foe.Variables {
			found[foe.Name+".$"+v.Name] = v.Value.String()
		}
	}
	for _, v := range reply.State.Variables {
		found["$"+v.Name] = v.Value.String()
	}
	for prefix, object := range objects {
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(encode.JSON(object), &fields); err != nil {
			t.Fatalf("%v", err)
		}
		for name, value := range fields {
			found[prefix+name] = strings.ReplaceAll(strings.Trim(string(value), "[]"), `"`, "")
		}
	}

	lists := map[string][]string{"rejected": nil, "votes": nil, "open": nil}
	for prefix := range objects {
		for _, list := range []string{"path", "causes", "milestones", "attacks", "said", "orders"} {
			lists[prefix+list] = nil
		}
	}
	add := func(foe, list string, what any, at fixed.Milli) {
		list = strings.TrimPrefix(foe+"."+list, ".")
		lists[list] = append(lists[list], fmt.Sprintf("%v@%v", what, at))
	}
	for _, transition := range reply.Transitions {
		add(transition.Foe, "path", transition.Status, transition.At)
		add(transition.Foe, "causes", transition.Cause, transition.At)
	}
	for _, signal := range reply.Signals {
		switch signal.Type {
		case pacifist.SignalStatus:
		case pacifist.SignalMilestone:
			add(signal.Foe, "milestones", signal.Name, signal.At)
		case pacifist.SignalSay:
			add(signal.Foe, "said", signal.Name, signal.At)
		case pacifist.SignalBossAttack:
			add(signal.Foe, "attacks", signal.Name, signal.At)
		case pacifist.SignalBossAttackEnd:
			add(signal.Foe, "attacks", "/"+signal.Name, signal.At)
		default:
			add(signal.Foe, "orders", signal.Type, signal.At)
		}
	}
	for _, end := range reply.Cue.Endings {
		lists["open"] = append(lists["open"], strings.TrimPrefix(fmt.Sprintf("%s.%s:%v", end.Foe, end.Name, end.Chance), "."))
	}
	for _, rejection := range reply.Rejected {
		lists["rejected"] = append(lists["rejected"], fmt.Sprintf("%d:%s", rejection.Index, rejection.Code))
	}
	lists["story"], lists["story_gain"] = nil, nil
	for _, c := range reply.State.Story {
		lists["story"] = append(lists["story"], fmt.Sprintf("%s*%d", c.Flag, c.Count))
	}
	for _, c := range reply.State.StoryGain {
		lists["story_gain"] = append(lists["story_gain"], fmt.Sprintf("%s*%d", c.Flag, c.Count))
	}
	for _, player := range reply.State.Players {
		if player.Vote != "" {
			lists["votes"] = append(lists["votes"], fmt.Sprintf("%s:%s", player.Name, player.Vote))
		}
	}
	for name, list := range lists {
		found[name] = strings.Join(list, ",")
	}
	return found
}

// expect takes facts as "status=reset progress=0". Unless it says otherwise, no event may be rejected.
func expect(t failer, reply *pacifist.Reply, want string) {
	t.Helper()
	if !strings.Contains(want, "rejected=") {
		want += " rejected="
	}
	found := facts(t, reply)
	for fact := range strings.FieldsSeq(want) {
		name, value, _ := strings.Cut(fact, "=")
		if got, known := found[name]; !known || got != value {
			t.Fatalf("%s is %q, want %q\n%s", name, got, value, narrate(reply))
		}
	}
}

// example is one rule at work. want is about the script's last call.
type example struct{ name, rules, script, want string }

func tell(t *testing.T, examples []example) {
	t.Helper()
	for _, s := range examples {
		t.Run(s.name, func(t *testing.T) {
			reply := play(t, load(t, s.rules), s.script)
			expect(t, &reply, s.want)
		})
	}
}

// sheathed starts Kern's clock at 0.55. The condition is then met at 2.6, and
// the offer stands from 2.82 to 3.88.
const sheathed = "0.42 action sheathe; "

package transcripts_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/local"
)

func pick[T any](luck *rand.Rand, items ...T) T { return items[luck.IntN(len(items))] }

func action(name string) object { return object{"type": "action", "name": name} }

// pressesFor has what a player may do under each set. Some are there twice, to come more often.
var pressesFor = map[string][]object{
	"kern": {
		action("sheathe"), action("sheathe"), action("move"), action("move"), {"type": "spare"}, {"type": "spare"}, {"type": "spare"},
		{"type": "damage", "source": "aura", "amount": 60}, {"type": "interrupt"}, {"type": "resume"}, {"type": "resume"},
	},
	"hare": {
		action("net"), action("net"), {"type": "damage", "amount": 4}, {"type": "damage", "amount": 7}, {"type": "heal", "amount": 5},
		{"type": "spare"}, {"type": "interrupt"}, {"type": "resume"}, {"type": "retry"},
	},
	"two-lanterns": {
		{"type": "spare"}, {"type": "spare", "target": "left"}, {"type": "finish", "target": "left"},
		{"type": "damage", "target": "right", "source": "aura", "amount": 6}, {"type": "retry"},
	},
}

// timingSteps plays random presses and ticks over a random network. What it wants comes from a [perfectNetwork].
func timingSteps(t *testing.T, luck *rand.Rand) (list steps) {
	rules, grace := pick(luck, "kern", "hare", "hare", "two-lanterns"), pick(luck, 0, 0, 0.25)
	start := object{"playthrough": "one", "players": []string{"ada", "bo"}, "seed": luck.IntN(1000), "at": pick(luck, 0, 0, 20000)}
	perfect := newPerfectNetwork(t, rules, start, grace)
	list.add("begin", object{"rules": rules, "start": start})
	list.add("grace", grace)
	if luck.IntN(2) == 0 {
		list.add("pauses", nil)
	} else {
		list.add("stall_after", 1e6)
	}

	// Each seed has its own network, from one that answers at once to one that is out for most of the fight.
	answers := pick(luck, 1, 3, 10, 30)
	slides := pick(luck, 2, 30, 30) // the assists change in about one of so many frames
	for range 60 {
		for range pick(luck, 0, 0, 0, 1, 1, 2) {
			event := maps.Clone(pick(luck, pressesFor[rules]...))
			event["actor"] = pick(luck, "ada", "bo")
			if luck.IntN(4) == 0 {
				event["at"] = float64(max(1, perfect.clockMs()+pick[int64](luck, -600, -251, -250, -100, -1, 1, 300))) / 1000
			}
			list.add("send", event)
			perfect.send(event)
		}
		if luck.IntN(slides) == 0 {
			assists := object{"duration_scale": pick(luck, 0.5, 1, 2), "choice_scale": pick(luck, 0.5, 3)}
			list.add("set_assists", assists)
			perfect.setAssists(assists)
		}
		seconds := pick(luck, 0, 0, 0, 0.0004, 1.0/64, 1.0/60, 0.25, 0.5)
		list.add("tick", seconds)
		perfect.tick(seconds)
		list.addNetwork(luck, answers)
	}
	list.add("grace", 0) // so that no signal is left ahead of the snapshot
	list.add("tick", 10)
	perfect.graceMs = 0
	perfect.tick(10)
	list.add("answer", nil)
	list.add("try_again", nil) // so that the snapshot reaches the clock
	list.add("wait", 5)
	list.add("flush", nil)
	list.wantAsIf(perfect)
	return list
}

// wantAsIf checks that a fight with nothing left to do has come to what it would on a perfect network.
func (s *steps) wantAsIf(perfect *perfectNetwork) {
	state := as[object](perfect.state)
	state["persisted"] = state["result"] != ""
	s.add("want_fight", object{"state": state, "busy": false})
	slices.SortFunc(perfect.signals, strings.Compare)
	s.add("want_heard", object{"rejected": perfect.rejected, "standing": perfect.signals})
	s.add("want_paid", state["rewards"])
}

// addNetwork adds what befalls a call during one frame. It is answered in about one of so many frames.
func (s *steps) addNetwork(luck *rand.Rand, frames int) {
	s.add("wait", pick(luck, 0, 0.016, 0.3))
	if luck.IntN(frames) == 0 {
		s.add("answer", nil)
	}
	switch luck.IntN(25) {
	case 0:
		s.add("lose", "request")
	case 1:
		s.add("lose", "reply")
	case 2:
		s.add("fail", object{"status": 503, "code": "busy", "retry_after": 2})
	case 3:
		s.add("keep", "now")
		s.add("restore", "now")
	case 4:
		s.add("want_fight", object{}) // the clients must agree on what to draw
	}
}

// holdMs is the manual's second between changes of assists.
const holdMs = 1000

// A perfectNetwork says what a sequence of send and tick comes to. It uses no client: each tick is one call, answered at once.
type perfectNetwork struct {
	t      *testing.T
	server *local.Server

	clockNs, settledMs, graceMs int64
	waiting                     []object

	assists    object // the newest that the game has set
	isHeld     bool
	assistedMs int64 // when the server was last given any

	state    any
	signals  []string
	rejected []any
}

func newPerfectNetwork(t *testing.T, rules string, start object, grace float64) *perfectNetwork {
	t.Helper()
	startMs := int64(as[int](start["at"])) * 1000
	p := &perfectNetwork{t: t, server: openServer(t, "first"), clockNs: startMs * 1e6, settledMs: startMs, graceMs: int64(grace * 1000), assistedMs: -holdMs}
	p.advance(object{"rules": rules, "start": start})
	return p
}

func (p *perfectNetwork) clockMs() int64 { return (p.clockNs + 5e5) / 1e6 }

func (p *perfectNetwork) send(event object) {
	event = maps.Clone(event)
	if event["at"] == nil {
		event["at"] = float64(p.clockMs()) / 1000
	}
	p.waiting = append(p.waiting, event)
}

func (p *perfectNetwork) setAssists(assists object) {
	p.isHeld = p.isHeld || !maps.Equal(assists, p.assists)
	p.assists = assists
	if p.settledMs-p.assistedMs >= holdMs {
		p.giveAssists(p.settledMs)
	}
}

func (p *perfectNetwork) giveAssists(atMs int64) {
	if p.isHeld {
		p.isHeld, p.assistedMs = false, atMs
		p.advance(object{"assists": p.assists})
	}
}

func (p *perfectNetwork) tick(seconds float64) {
	fromMs := p.settledMs
	p.clockNs += int64(math.Round(seconds * 1e9))
	p.settledMs = max(p.settledMs, p.clockMs()-p.graceMs-min(p.graceMs, 1))
	now, due := float64(p.settledMs)/1000, []object{}
	p.waiting = slices.DeleteFunc(p.waiting, func(event object) bool {
		isDue := as[float64](event["at"]) <= now
		if isDue {
			due = append(due, event)
		}
		return isDue
	})
	hasMoved := p.settledMs > fromMs
	if p.settledMs-p.assistedMs >= holdMs || hasMoved && fromMs == p.assistedMs || !hasMoved && len(due) > 0 {
		p.giveAssists(fromMs)
	}
	// The client sends events by time, and the server lists rejections as sent.
	from := as[float64](at(p.state, "now"))
	slices.SortStableFunc(due, func(a, b object) int {
		return int(1e6 * (max(as[float64](a["at"]), from) - max(as[float64](b["at"]), from)))
	})
	p.advance(object{"events": due, "now": now})
}

func (p *perfectNetwork) advance(request object) {
	request["state"], request["dry_run"] = p.state, true
	status, reply := callServer(p.t, p.server, http.MethodPost, "/v1/pacifist/advance", request)
	if status != http.StatusOK {
		p.t.Fatal(reply)
	}
	p.state = at(reply, "state")
	for _, signal := range as[[]any](at(reply, "signals")) {
		p.signals = append(p.signals, signalLine(signal))
	}
	for _, rejection := range as[[]any](at(reply, "rejected")) {
		p.rejected = append(p.rejected, at(rejection, "code"))
	}
}

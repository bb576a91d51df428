package transcripts_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// checks are the steps that compare. An object need name only the fields that matter, and a list must be whole.
// What was heard, sent and paid counts from the last check of it.
var checks = map[string]func(w *world, want any){
	"want_fight":     (*world).wantFight,
	"want_game":      (*world).wantGame,
	"want_progress":  (*world).wantProgress,
	"want_heard":     (*world).wantHeard,
	"want_paid_once": (*world).wantPaidOnce,
	"want_variables": (*world).wantVariables,
	"want_sent": func(w *world, want any) {
		// A request has no field that is always empty, so its place in the list must be kept.
		if len(w.fight.sent) != len(listOf(want)) {
			failf("%d calls were made, want %d", len(w.fight.sent), len(listOf(want)))
		}
		compare(w.fight.sent, want)
		w.fight.sent = nil
	},
	"want_calls": func(w *world, want any) {
		compare(len(w.fight.sent), want)
		w.fight.sent = nil
	},
	"want_paid": func(w *world, want any) {
		compare(w.paid, want)
		w.paid = nil
	},
	"want_error": func(w *world, part any) {
		if !strings.Contains(w.refusal, as[string](part)) {
			failf("got the error %q, want one with %q", w.refusal, part)
		}
		w.refusal = ""
	},
	"ignore_error": func(w *world, _ any) { w.refusal = "" },
	"forget":       func(w *world, _ any) { w.fight.sent, w.fight.heard = nil, map[string][]any{} },
}

func compare(got, want any) {
	if diff := difference(want, narrow(plain(got), want)); diff != "" {
		failf("(-want +got):\n%s", diff)
	}
}

// wantFight takes state, cue, now, progress, stalled, busy, dry_run, refusal, needs_no_tick and work_ahead.
func (w *world) wantFight(want any) {
	results := w.doAll(order{"do": "view", "on": w.fight.name}, order{"do": "now", "on": w.fight.name})
	view := as[object](results[0][0])
	view["now"] = results[1][0]
	compare(view, want)
}

// wantVariables takes a value, or "none", for each name. In a group, a name follows its foe's and a colon.
func (w *world) wantVariables(want any) {
	got := object{}
	for key := range as[object](want) {
		foe, name, hasFoe := strings.Cut(key, ":")
		if !hasFoe {
			foe, name = "", key
		}
		got[key] = w.do(order{"do": "variable", "on": w.fight.name, "name": name, "foe": foe})
	}
	compare(got, want)
}

// wantGame takes the fields of a save, with each open fight, flag and ending in a few words. It also takes count, by flag.
func (w *world) wantGame(want any) {
	view := as[object](w.saved())
	for list, fields := range map[string][]string{"open": {"encounter"}, "story": {"flag", "count"}, "endings": {"encounter", "result"}} {
		view[list] = mapList(as[[]any](view[list]), func(item any) any {
			words := make([]any, len(fields))
			for i, field := range fields {
				words[i] = at(item, field)
			}
			return strings.TrimSpace(fmt.Sprintln(words...))
		})
	}
	counts := object{}
	for flag := range as[object](at(want, "count")) {
		counts[flag] = w.do(order{"do": "count", "on": w.game.name, "flag": flag})
	}
	view["count"] = counts
	compare(view, want)
}

// wantProgress takes the fields of the reply, with each open fight by its encounter. It also takes
// request, and current, which is false if a shell would drop that reply and ask again.
func (w *world) wantProgress(want any) {
	g := w.game
	view := maps.Clone(as[object](g.stands))
	view["open"] = mapList(as[[]any](view["open"]), func(open any) any { return at(open, "encounter") })
	view["request"], view["current"] = g.asked, w.do(order{"do": "is_current", "on": g.name, "question": g.question})
	compare(view, want)
}

// wantHeard takes a list for each type of notice. "signals" has all of the server's in order, and "timed" has them with the clock
// as each was raised. "standing" has those not retracted, sorted by their own times, and "stalls" has stalled and resumed.
func (w *world) wantHeard(want any) {
	slices.SortFunc(w.fight.heard["standing"], func(a, b any) int { return strings.Compare(as[string](a), as[string](b)) })
	compare(w.fight.heard, want)
	for kind := range as[object](want) {
		delete(w.fight.heard, kind)
	}
}

// wantPaidOnce checks that this line of saves has been paid for just what it has earned, and that the story counts each ending once.
// Offline it has earned each ending in its story. Online it has earned those that its own device was the first to record.
func (w *world) wantPaidOnce(any) {
	save := w.saved()
	earned, results := object{}, map[any]float64{}
	for _, ending := range as[[]any](at(save, "endings")) {
		results[fmt.Sprint("result:", at(ending, "result"))]++
		earned[as[string](at(ending, "encounter"))] = at(ending, "result")
	}
	if at(save, "online") == true {
		ledger := w.ledgerOf(at(save, "playthrough"))
		if recorded := as[[]any](at(ledger, "endings")); len(recorded) != len(earned) {
			failf("the story has %d endings, and the ledger %d", len(earned), len(recorded))
		}
		maps.DeleteFunc(earned, func(encounter string, _ any) bool {
			return w.writers[[2]string{as[string](at(save, "playthrough")), encounter}] != w.game.device
		})
	}
	if diff := difference(earned, w.game.inventory); diff != "" {
		failf("what was paid is not what was earned (-earned +paid):\n%s", diff)
	}
	for flag, count := range results {
		compare(w.do(order{"do": "count", "on": w.game.name, "flag": flag}), count)
	}
}

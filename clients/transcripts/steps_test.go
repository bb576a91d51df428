package transcripts_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// verbs are the steps that a transcript may take. Those of a fight or a game act on the last one made or used.
var verbs map[string]func(w *world, argument any)

func init() {
	verbs = map[string]func(*world, any){
		"as":     (*world).name,
		"use":    (*world).use,
		"server": func(w *world, name any) { w.server = as[string](name) },
		"repeat": (*world).repeat,
		"when":   func(w *world, inner any) { w.fight.listeners[as[block](inner).Heard] = as[block](inner).Steps },

		"game":            (*world).newGame,
		"encounter":       func(w *world, which any) { w.meet("encounter", which) },
		"rematch":         func(w *world, which any) { w.meet("rematch", which) },
		"abandon":         func(w *world, id any) { w.do(order{"do": "abandon", "on": w.game.name, "name": id}) },
		"save":            (*world).save,
		"load":            (*world).load,
		"damage":          (*world).damage,
		"adopt":           func(w *world, what any) { w.beginAdoption(what); w.finishAdoption(nil) },
		"begin_adoption":  (*world).beginAdoption,
		"finish_adoption": (*world).finishAdoption,
		"resume_all":      (*world).resumeAll,
		"progress":        (*world).askProgress,
		"enter":           (*world).enter,

		"begin":       (*world).begin,
		"send":        (*world).send,
		"send_long":   func(w *world, length any) { w.send(strings.Repeat("x", int(as[float64](length)))) },
		"play":        func(w *world, events any) { w.send(events); w.flush(nil) },
		"tick":        (*world).tick,
		"frames":      (*world).frames,
		"set_assists": func(w *world, assists any) { w.toFight("set_assists", "assists", assists) },
		"upgrade":     func(w *world, _ any) { w.toFight("upgrade", "", nil) },
		"try_again":   func(w *world, _ any) { w.toFight("try_again", "", nil) },
		"grace":       func(w *world, seconds any) { w.toFight("grace", "ms", as[float64](seconds)*1000) },
		"stall_after": func(w *world, seconds any) { w.toFight("stall_after", "ms", as[float64](seconds)*1000) },
		"dry_run":     func(w *world, isOn any) { w.toFight("dry_run", "is_on", isOn) },
		"pauses":      func(w *world, _ any) { w.fight.pauses = true },
		"keep":        (*world).keep,
		"restore":     func(w *world, name any) { w.toFight("restore", "save", w.slot(name).save) },

		"key":    func(w *world, key any) { w.key = as[string](key) },
		"wait":   (*world).wait,
		"answer": (*world).answer,
		"lose":   (*world).lose,
		"fail":   (*world).fail,
		"flush":  (*world).flush,
		"idle":   (*world).idle,
	}
	maps.Copy(verbs, checks)
}

// name names the fight, or if a game was made since, that game.
func (w *world) name(name any) {
	if w.fight != nil {
		w.fights[as[string](name)] = w.fight
	} else {
		w.games[as[string](name)] = w.game
	}
}

func (w *world) use(name any) {
	w.fight, w.game = cmp.Or(w.fights[as[string](name)], w.fight), cmp.Or(w.games[as[string](name)], w.game)
	if w.fights[as[string](name)] == nil && w.games[as[string](name)] == nil {
		failf("nothing is named %v", name)
	}
}

func (w *world) repeat(inner any) {
	for range as[block](inner).Times {
		w.takeAll(as[block](inner).Steps)
	}
}

// newID stands for a random id. They are id1, id2 and so on, so that a transcript can name them.
func (w *world) newID() string {
	w.ids++
	return fmt.Sprint("id", w.ids)
}

// newGame takes a saved game's options, and long_flags: how many of the longest flags to add to its story.
func (w *world) newGame(given any) {
	story := append([]any{}, as[[]any](at(given, "story"))...)
	for i := range int(as[float64](at(given, "long_flags"))) {
		story = append(story, object{"flag": fmt.Sprintf("%0128d", i), "count": 1})
	}
	options := object{"owner": as[string](at(given, "owner")), "playthrough": as[string](at(given, "playthrough")), "story": story}
	w.fight, w.game = nil, &game{name: w.newName("game"), device: w.made, inventory: object{}}
	w.do(order{"do": "game", "as": w.game.name, "options": options, "id": w.newID()})
}

func (w *world) newFight(of *game) *fight {
	return &fight{name: w.newName("fight"), game: of, listeners: map[string]steps{}, heard: map[string][]any{}}
}

// meet takes a name, or a setup that also has the name.
func (w *world) meet(how string, which any) {
	name, setup := which, object{}
	if given, isSetup := which.(object); isSetup {
		name, setup = given["name"], given
		delete(setup, "name")
	}
	f := w.newFight(w.game)
	switch w.do(order{"do": how, "on": w.game.name, "as": f.name, "name": name, "setup": setup}) {
	case true:
		w.fight = f
	case false:
		w.refusal = "it is in the story"
	}
}

func (w *world) begin(setup any) {
	w.fight = w.newFight(nil)
	w.do(order{"do": "begin", "as": w.fight.name, "setup": setup})
}

func (w *world) toFight(what, key string, value any) {
	w.do(order{"do": what, "on": w.fight.name, key: value})
}

func (w *world) save(name any) {
	w.slots[as[string](name)] = slot{w.doAll(order{"do": "save_game", "on": w.game.name})[0], w.game.device, maps.Clone(w.game.inventory)}
}

func (w *world) keep(name any) {
	w.slots[as[string](name)] = slot{save: w.doAll(order{"do": "save", "on": w.fight.name})[0]}
}

// slot takes the name of a save that was made, or of a file in testdata/saves.
func (w *world) slot(name any) slot {
	kept, isKept := w.slots[as[string](name)]
	if !isKept {
		if err := json.Unmarshal(readFile(w.t, fmt.Sprint("../testdata/saves/", name)), &kept.save); err != nil {
			w.t.Fatal(err)
		}
	}
	return kept
}

func (w *world) load(name any) {
	kept := w.slot(name)
	if w.do(order{"do": "load", "on": w.game.name, "save": kept.save, "id": w.newID()}) == nil {
		w.game.device, w.game.inventory = kept.device, object{}
		maps.Copy(w.game.inventory, kept.inventory)
	}
}

// damage makes the slot "damaged" from the one named by "of". Each other key is a path, with what to put there.
func (w *world) damage(changes any) {
	kept := w.slot(at(changes, "of"))
	if saves, isEach := kept.save.(perClient); isEach {
		kept.save = saves[0]
	}
	kept.save = plain(kept.save)
	for path, replacement := range as[object](changes) {
		switch path {
		case "of":
		case "/":
			kept.save = replacement
		default:
			setAt(kept.save, path, replacement)
		}
	}
	w.slots["damaged"] = kept
}

func (w *world) saved() any { return w.do(order{"do": "save_game", "on": w.game.name}) }

// beginAdoption also reads the ledger, whose answer waits for finishAdoption.
func (w *world) beginAdoption(what any) {
	playthrough := cmp.Or(at(what, "playthrough"), at(w.saved(), "playthrough"))
	saves := mapList(as[[]any](at(what, "encounters")), func(name any) any { return w.slot(name).save })
	name := w.newName("adoption")
	if w.do(order{"do": "begin_adoption", "on": w.game.name, "as": name, "playthrough": playthrough, "saves": saves}) == true {
		w.game.adoption, w.game.ledger = name, w.ledgerOf(playthrough)
	}
}

func (w *world) ledgerOf(playthrough any) any {
	_, story := w.serve(http.MethodGet, "/v1/playthroughs/"+url.PathEscape(as[string](playthrough))+"/story", nil)
	return story
}

func (w *world) finishAdoption(any) {
	if w.game.adoption != "" {
		w.do(order{"do": "finish_adoption", "on": w.game.name, "adoption": w.game.adoption, "ledger": w.game.ledger})
		w.game.adoption = ""
	}
}

func (w *world) resumeAll(any) {
	for _, open := range as[[]any](at(w.saved(), "open")) {
		w.meet("encounter", at(open, "encounter"))
		w.flush(nil)
	}
}

// askProgress takes a campaign's name. The server answers at once, and the reply waits for wantProgress.
func (w *world) askProgress(campaign any) {
	g := w.game
	g.question = w.newName("question")
	g.asked = w.do(order{"do": "ask_progress", "on": g.name, "as": g.question, "name": campaign})
	_, g.stands = w.serve(http.MethodPost, "/v1/campaign/progress", g.asked)
}

// enter meets one of the fights that progress last gave as open, by its index.
func (w *world) enter(index any) {
	open := as[[]any](at(w.game.stands, "open"))[int(as[float64](index))]
	w.meet("encounter", object{"name": at(open, "encounter"), "rules": at(open, "rules")})
}

var eventTypes = []string{"spare", "fight", "finish", "interrupt", "resume", "retry"}

// send takes events, each an object or a word: a type or else an action's name, and perhaps @ and a time.
func (w *world) send(events any) {
	w.pauseIfStalled()
	for _, event := range listOf(events) {
		if word, isWord := event.(string); isWord {
			name, time, hasTime := strings.Cut(word, "@")
			spelt := object{"type": "action", "name": name}
			if slices.Contains(eventTypes, name) {
				spelt = object{"type": name}
			}
			if hasTime {
				spelt["at"], _ = strconv.ParseFloat(time, 64)
			}
			event = spelt
		}
		w.toFight("send", "event", event)
	}
}

// tick takes one length or several. No real time passes.
func (w *world) tick(lengths any) {
	for _, seconds := range listOf(lengths) {
		w.pauseIfStalled()
		results := w.doAll(order{"do": "tick", "on": w.fight.name, "seconds": seconds}, order{"do": "calling", "on": w.fight.name})
		if results[1][0] == false {
			w.fight.call = nil
		}
		w.raise(w.fight, true)
	}
}

// frames plays at 60 frames a second of real time, and answers each call once it is "lag" seconds old.
func (w *world) frames(how any) {
	for range int(as[float64](at(how, "count"))) {
		w.realMs += 1000.0 / 60
		if w.realMs-w.fight.calledMs >= as[float64](at(how, "lag"))*1000 {
			w.answer(nil)
		}
		w.tick(1.0 / 60)
	}
}

// pauseIfStalled is for a game that stops on stalled, and goes on from the same place on resumed.
func (w *world) pauseIfStalled() {
	for w.fight.pauses && w.fight.isStalled {
		w.wait(1.0)
		w.answer(nil)
	}
}

// wait lets real time pass, and a call that is due start, with no tick.
func (w *world) wait(seconds any) {
	w.realMs += as[float64](seconds) * 1000
	w.raise(w.fight, true)
}

// answer, lose and fail each end the call under way, if there is one.
func (w *world) answer(any) {
	if w.fight.call != nil {
		w.endCall(w.fight, w.deliver(w.fight))
	}
}

// lose takes "request", or "reply" if the server is to act first.
func (w *world) lose(what any) {
	if w.fight.call != nil && what == "reply" {
		w.deliver(w.fight)
	}
	w.fail(object{"status": 0, "code": "unreachable"})
}

func (w *world) fail(how any) {
	if w.fight.call != nil {
		problem := object{"code": at(how, "code"), "detail": "the transcript says so", "errors": append([]any{}, as[[]any](at(how, "errors"))...)}
		w.endCall(w.fight, order{"do": "fail", "on": w.fight.name, "status": at(how, "status"), "problem": problem, "retry_after": as[float64](at(how, "retry_after"))})
	}
}

// flush ticks for no time, and answers every call that is due.
func (w *world) flush(any) {
	f := w.fight
	w.tick(0.0)
	w.answerAll(f)
}

// idle is for a game that never ticks. It answers every call that a shell would make by itself.
func (w *world) idle(any) {
	f := w.fight
	w.wantFight(object{"needs_no_tick": true})
	w.raise(f, true)
	w.answerAll(f)
}

func (w *world) answerAll(f *fight) {
	for calls := 0; f.call != nil; calls++ {
		if calls > 1000 {
			failf("the calls never end")
		}
		w.endCall(f, w.deliver(f))
		w.raise(f, true)
	}
}

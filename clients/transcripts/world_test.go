package transcripts_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rulesd/rulesd/internal/local"
	"github.com/rulesd/rulesd/test/testkit"
)

// A world is all that is around the clients' machines: their shells, the game, the network and the servers.
type world struct {
	t       *testing.T
	clients []*client
	realMs  float64
	made    int
	ids     int

	servers map[string]*local.Server
	server  string
	// key is the client's. No server here asks for one, so a transcript refuses it with fail.
	key string
	// writers has the device that first wrote each ending, by playthrough and encounter.
	writers map[[2]string]int

	fight  *fight
	fights map[string]*fight
	game   *game
	games  map[string]*game
	slots  map[string]slot

	// paid has the rewards since they were last checked, and refusal the error that is still to be.
	paid    []any
	refusal string
}

type fight struct {
	name string
	game *game
	// call is the request under way, which left at calledMs.
	call     object
	calledMs float64

	isStalled, isRaising, pauses bool
	listeners                    map[string]steps
	heard                        map[string][]any
	sent                         []any
}

type game struct {
	name string
	// device stands for the lasting id. It and the inventory go with a save.
	device int
	// inventory has the result that each encounter was paid for.
	inventory map[string]any
	// adoption is the one under way, with the ledger's answer.
	adoption string
	ledger   any
	// question is the last about its progress, with the request that was sent and the reply.
	question      string
	asked, stands any
}

type slot struct {
	save      any
	device    int
	inventory map[string]any
}

// A failure unwinds a transcript from any depth of listeners.
type failure struct{ error }

func failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func play(t *testing.T, clients []*client, list steps) (err error) {
	t.Helper()
	w := &world{
		t: t, clients: clients, server: "first", servers: map[string]*local.Server{}, writers: map[[2]string]int{},
		fights: map[string]*fight{}, games: map[string]*game{}, slots: map[string]slot{},
	}
	var current step
	defer func() {
		if caught := recover(); caught != nil {
			failed, isFailure := caught.(failure)
			if !isFailure {
				panic(caught)
			}
			err = fmt.Errorf("line %d, %s: %w", current.line, current.verb, failed.error)
		}
		for _, c := range clients {
			err = errors.Join(err, c.complaints())
		}
	}()
	w.do(order{"do": "reset"})
	for _, current = range list {
		w.take(current)
	}
	w.checkNoRefusal()
	return nil
}

func (w *world) take(next step) {
	act, isKnown := verbs[next.verb]
	if !isKnown {
		failf("there is no step %s", next.verb)
	}
	if next.verb != "want_error" && next.verb != "ignore_error" {
		w.checkNoRefusal()
	}
	if _, isBlock := next.argument.(block); !isBlock {
		next.argument = plain(next.argument)
	}
	act(w, next.argument)
}

func (w *world) takeAll(list steps) {
	for _, next := range list {
		w.take(next)
	}
}

func (w *world) checkNoRefusal() {
	if w.refusal != "" {
		failf("the step before was refused: %s", w.refusal)
	}
}

// doAll gives the clients some orders, and returns their results. A refusal waits for want_error.
func (w *world) doAll(orders ...order) []perClient {
	results, err := ask(w.clients, orders)
	if err != nil {
		panic(failure{err})
	}
	for _, result := range results {
		if message := as[string](at(result[0], "error")); message != "" {
			w.refusal = message
		}
	}
	return results
}

func (w *world) do(one order) any { return w.doAll(one)[0][0] }

func (w *world) newName(kind string) string {
	w.made++
	return fmt.Sprint(kind, w.made)
}

// raise does a shell's work after some orders: it tells the game what has happened, and may start a call.
func (w *world) raise(f *fight, mayCall bool, orders ...order) {
	orders = append(orders, order{"do": "wait", "on": f.name, "ms": w.realMs})
	if f.isRaising {
		w.doAll(orders...)
		return
	}
	f.isRaising = true
	for hasListened := true; hasListened; orders = nil {
		until := append([]string{}, slices.Collect(maps.Keys(f.listeners))...)
		results := w.doAll(append(orders, order{"do": "now", "on": f.name}, order{"do": "notices", "on": f.name, "until": until})...)
		hasListened = false
		for _, notice := range as[[]any](results[len(results)-1][0]) {
			kind := as[string](at(notice, "type"))
			w.hear(f, kind, at(notice, "detail"), results[len(results)-2][0])
			if listener, isThere := f.listeners[kind]; isThere {
				delete(f.listeners, kind)
				w.fight, hasListened = f, true
				w.takeAll(listener)
			}
		}
	}
	f.isRaising = false
	if !mayCall {
		return
	}
	results := w.doAll(order{"do": "use_key", "on": f.name, "key": w.key}, order{"do": "call", "on": f.name})
	if request := as[object](results[1][0]); request != nil {
		if f.call != nil {
			failf("a second call began while one was under way")
		}
		f.call, f.calledMs, f.sent = request, w.realMs, append(f.sent, request)
	}
}

// hear notes a notice under its type, in a few words.
func (w *world) hear(f *fight, kind string, detail, now any) {
	note := func(list string, words any) { f.heard[list] = append(f.heard[list], words) }
	switch kind {
	case "stalled", "resumed":
		f.isStalled = kind == "stalled"
		note("stalls", kind)
	case "updated":
		note(kind, at(detail, "record"))
	case "rejected", "call_failed":
		note(kind, at(detail, "code"))
	case "grant_rewards":
		w.pay(f, detail)
	case "retracted":
		note(kind, signalName(detail))
		if place := slices.Index(f.heard["standing"], any(signalLine(detail))); place >= 0 {
			f.heard["standing"] = slices.Delete(f.heard["standing"], place, place+1)
		}
	default:
		note(kind, signalName(detail))
		note("signals", signalName(detail))
		note("timed", fmt.Sprint(signalName(detail), "@", now))
		note("standing", signalLine(detail))
	}
}

// signalName is a signal's name or else its type, after its foe's name if it has one.
func signalName(signal any) string {
	name := as[string](at(signal, "name"))
	if name == "" {
		name = as[string](at(signal, "type"))
	}
	if foe := as[string](at(signal, "foe")); foe != "" {
		return foe + ":" + name
	}
	return name
}

func signalLine(signal any) string {
	return fmt.Sprintf("%09.3f %s %s", as[float64](at(signal, "at")), at(signal, "type"), signalName(signal))
}

func (w *world) pay(f *fight, state any) {
	w.paid = append(w.paid, as[[]any](at(state, "rewards"))...)
	if f.game == nil {
		return
	}
	encounter := as[string](at(state, "encounter"))
	if _, isPaid := f.game.inventory[encounter]; isPaid {
		failf("%s is paid twice in one line of saves", encounter)
	}
	f.game.inventory[encounter] = at(state, "result")
}

// deliver has the server act on a fight's call, and gives the order that answers it.
func (w *world) deliver(f *fight) order {
	status, reply := w.serve(http.MethodPost, "/v1/pacifist/advance", f.call)
	if status != http.StatusOK {
		return order{"do": "fail", "on": f.name, "status": status, "problem": reply, "retry_after": 0}
	}
	if at(reply, "record") == "written" && f.game != nil {
		w.writers[[2]string{as[string](at(reply, "state/playthrough")), as[string](at(reply, "state/encounter"))}] = f.game.device
	}
	return order{"do": "reply", "on": f.name, "reply": reply}
}

func (w *world) endCall(f *fight, answer order) {
	f.call = nil
	w.raise(f, false, answer)
}

// rulesOf says which documents each server has. They share no ledger.
var rulesOf = map[string]string{"first": "rules", "second": "rules", "patched": "patched-rules"}

func openServer(t *testing.T, name string) *local.Server {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join("../testdata", rulesOf[name], "*.yaml"))
	documents := make([][]byte, len(files))
	for i, file := range files {
		documents[i] = readFile(t, file)
	}
	server, err := local.Open(t.Context(), documents)
	if err != nil || len(files) == 0 {
		t.Fatalf("the server %q has no rules: %v", name, err)
	}
	return server
}

func (w *world) serve(method, path string, request any) (status int, reply any) {
	if w.clients[0].servesItself {
		folder := filepath.Join(testkit.Root(w.t), "clients/testdata", rulesOf[w.server])
		answer := w.do(order{"do": "serve", "server": w.server, "rules": folder, "path": path, "request": request})
		return int(as[float64](at(answer, "status"))), at(answer, "reply")
	}
	if w.servers[w.server] == nil {
		w.servers[w.server] = openServer(w.t, w.server)
	}
	if fields, _ := request.(map[string]any); slices.Contains(slices.Collect(maps.Values(fields)), nil) {
		w.t.Errorf("the contract has no null, but a client sent %v", request)
	}
	return callServer(w.t, w.servers[w.server], method, path, request)
}

func callServer(t *testing.T, server *local.Server, method, path string, request any) (status int, reply any) {
	t.Helper()
	body, _ := json.Marshal(request) // it is plain data
	status, text := server.Call(t.Context(), method, path, body)
	if err := json.Unmarshal(text, &reply); err != nil {
		t.Fatal(err)
	}
	return status, reply
}

package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// work is a request to repeat.
type work struct {
	route, example string
	callers        int
	// varied gives each request a playthrough of its own.
	varied bool
	// inRoundsOf, unless 0, sends that many of the example's strike in each request, each at a target of its own.
	inRoundsOf int
}

const (
	strikeRoute  = "/v1/mercy/strike"
	advanceRoute = "/v1/pacifist/advance"
	callers      = 64
)

var (
	strike       = work{route: strikeRoute, example: "strike-raider.json", callers: callers}
	inlineStrike = work{route: strikeRoute, example: "strike-inline-body.json", callers: callers}
	advance      = work{route: advanceRoute, example: "advance-mid-encounter.json", callers: callers}
	lookUps      = work{route: advanceRoute, example: "advance-mid-encounter.json", callers: callers, varied: true}
	endings      = work{route: advanceRoute, example: "advance-spare-kern.json", callers: callers, varied: true}
)

func (w work) alone() work {
	w.callers = 1
	return w
}

// body is the example without its layout, as an engine would send it.
func (w work) body() ([]byte, error) {
	text, err := os.ReadFile("examples/requests/" + w.example)
	value := jsontext.Value(text)
	err = cmp.Or(err, value.Compact())
	if err != nil || w.inRoundsOf == 0 {
		return value, err
	}
	var blow map[string]jsontext.Value
	if err := json.Unmarshal(value, &blow); err != nil {
		return nil, err
	}
	var targets, strikes []map[string]any
	for i := range w.inRoundsOf {
		name := fmt.Sprint("raider-", i)
		targets = append(targets, map[string]any{"name": name, "target": blow["target"]})
		strikes = append(strikes, map[string]any{"attacker": blow["attacker"], "target_name": name})
	}
	return json.Marshal(map[string]any{"targets": targets, "strikes": strikes})
}

func (w work) once(s *server) ([]byte, error) {
	body, err := w.body()
	if err != nil {
		return nil, err
	}
	response, err := http.Post(s.url+w.route, "application/json", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s got %s: %s", w.example, response.Status, reply)
	}
	return reply, err
}

//go:embed load.lua
var script []byte

// result is what load.lua prints.
type result struct {
	Requests  float64 `json:"requests"`
	Micros    float64 `json:"micros"`
	P99Micros float64 `json:"p99_micros"`
	Failures  int     `json:"failures"`
}

// load is one turn of wrk.
func (b *bench) load(s *server, w work) (r result, err error) {
	body, err := w.body()
	if err != nil {
		return r, err
	}
	args := []string{"--threads=1", fmt.Sprint("--connections=", w.callers), fmt.Sprint("--duration=", *seconds), "--script=" + b.path("load.lua"), s.url + w.route, "--", string(body)}
	if w.varied {
		args = append(args, strconv.Itoa(int(rand.Int32())))
	}
	output, err := exec.Command("wrk", args...).Output()
	if err != nil {
		return r, fmt.Errorf("running wrk (apt-get install wrk): %w", err)
	}
	if err := json.Unmarshal(output[max(0, bytes.LastIndexByte(output, '{')):], &r); err != nil || r.Failures > 0 || r.Requests == 0 {
		return r, fmt.Errorf("not every request succeeded:\n%s", output)
	}
	return r, nil
}

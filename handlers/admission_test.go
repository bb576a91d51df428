package handlers

import (
	"context"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/quick"
	"github.com/rulesd/rulesd/internal/operations"
)

// held is the strike route, with work that lasts until done is closed.
type held struct {
	operations.Any
	done chan struct{}
}

func (h held) Run(context.Context, *operations.Services, any) (any, error) {
	<-h.done
	return struct{}{}, nil
}

func heldServer(maxInFlight int) (s *server, send func(fields string, bytes int) *httptest.ResponseRecorder, finish func()) {
	s = &server{admission: newAdmission(maxInFlight), access: new(access)}
	s.metrics = newMetrics(s.admission, nil)
	op := held{operations.Strike, make(chan struct{})}
	send = func(fields string, bytes int) *httptest.ResponseRecorder {
		body := `{` + fields + `"attacker": {"melee": 1}, "target": {"body": "human"}}`
		reply := httptest.NewRecorder()
		go s.serve(op)(reply, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body+strings.Repeat(" ", max(0, bytes-len(body))))))
		synctest.Wait()
		return reply
	}
	return s, send, func() {
		close(op.done)
		synctest.Wait()
	}
}

func wantLoad(t *testing.T, s *server, inFlight, waiting int64) {
	t.Helper()
	if got := [2]int64{s.admission.inFlight.Load(), s.admission.waiting.Load()}; got != [2]int64{inFlight, waiting} {
		t.Errorf("%d requests are in flight and %d waiting, want %d and %d", got[0], got[1], inFlight, waiting)
	}
}

func TestRequestsInFlightAreBoundedAndReadinessSaysSo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, send, finish := heldServer(2)
		first, _, third := send("", 0), send("", 0), send("", 0)
		if third.Code != http.StatusServiceUnavailable || third.Header().Get("Retry-After") != "1" {
			t.Errorf("one more than the limit got %d %s", third.Code, third.Body)
		}
		if err := s.ready(nil, nil); !fault.Is(err, fault.Busy) {
			t.Errorf("a full server's readiness is %v", err)
		}
		wantLoad(t, s, 2, 0)
		finish()
		wantLoad(t, s, 0, 0)
		if first.Body.String() != "{}\n" {
			t.Errorf("the first got %s", first.Body)
		}
	})
}

func TestLargeAndCostlyRequestsHoldUpOnlyTheirLike(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, send, finish := heldServer(DefaultMaxInFlight)
		const queued = maxQueuedBytes / decode.MaxBytes
		var last *httptest.ResponseRecorder
		for range 1 + queued {
			last = send("", decode.MaxBytes)
		}
		wantLoad(t, s, 1, queued)
		if over := send("", decode.MaxBytes); over.Code != http.StatusServiceUnavailable {
			t.Errorf("a body past the queue's bytes got %d", over.Code)
		}

		for range 250 {
			send(`"overrides": {"force_blunt": false}, `, 0)
			send(`"document": "{name: a, extends: mineuchi}", `, 0)
		}
		costly := s.admission.inFlight.Load() - 1
		if costly < 1 || costly >= 250 {
			t.Errorf("%d of 500 calls with their own rules run at once", costly)
		}
		send("", 0)
		wantLoad(t, s, 1+costly+1, queued+500-costly)

		finish()
		wantLoad(t, s, 0, 0)
		if last.Body.String() != "{}\n" {
			t.Errorf("the last in the queue got %s", last.Body)
		}
	})
}

// surprising turns out to be costly.
type surprising struct{ held }

func (s surprising) Run(ctx context.Context, services *operations.Services, request any) (any, error) {
	if err := quick.Check(ctx); err != nil {
		return nil, err
	}
	return s.held.Run(ctx, services, request)
}

func TestWorkThatTurnsOutCostlyTakesALaneAndAPartyTakesOnePlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _, _ := heldServer(DefaultMaxInFlight)
		op := surprising{held{operations.GetResolution, make(chan struct{})}}
		var replies []*httptest.ResponseRecorder
		read := func(path string, times int) {
			for range times {
				replies = append(replies, httptest.NewRecorder())
				go s.serve(op)(replies[len(replies)-1], httptest.NewRequest(http.MethodGet, path, nil))
			}
			synctest.Wait()
		}
		const queued = maxPartyBytes / smallBytes
		read("/greedy", 1)
		read("/greedy", queued+10)
		wantLoad(t, s, 1, queued)
		for _, other := range []string{"/a", "/b", "/c"} {
			read(other, 1)
		}
		wantLoad(t, s, readShares, queued+1)

		close(op.done)
		synctest.Wait()
		wantLoad(t, s, 0, 0)
		refused := slices.DeleteFunc(replies, func(r *httptest.ResponseRecorder) bool { return r.Body.String() == "{}\n" })
		if lane := s.admission.reads; len(refused) != 10 || len(lane.parties) != 0 || lane.queuedBytes != 0 {
			t.Errorf("%d were refused, and the lane still counts %d parties and %d bytes", len(refused), len(lane.parties), lane.queuedBytes)
		}
	})
}

func TestPlayThatTurnsOutCostlyLeavesCoresAndTheLaneOfRoundsFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _, _ := heldServer(DefaultMaxInFlight)
		done := make(chan struct{})
		send := func(op operations.Any, times int) {
			for range times {
				go s.serve(op)(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", strings.NewReader(`{"rules": "any"}`)))
			}
			synctest.Wait()
		}
		width := int64(max(2, runtime.GOMAXPROCS(0)/2))
		send(surprising{held{operations.Advance, done}}, int(width)+10)
		wantLoad(t, s, width, 10)
		if !s.admission.costly.room.TryAcquire(4 * shareBytes) {
			t.Error("a round would wait behind them")
		}
		close(done)
		synctest.Wait()
		wantLoad(t, s, 0, 0)
	})
}

func TestTheTransferThatHoldsMostForLongestMakesRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var all transfers
		var interrupted []string
		start := func(name string, bytes int) *transfer {
			defer time.Sleep(time.Second)
			started := &transfer{interrupt: func() { interrupted = append(interrupted, name) }}
			if !all.hold(started, bytes) {
				t.Errorf("%s was refused", name)
			}
			return started
		}
		const third = maxTransferBytes / 3
		small := start("small", 20_000)
		all.end(start("finished", third))
		first := start("first", third)
		start("second", third)
		start("third", third)
		if !slices.Equal(interrupted, []string{"first"}) || all.hold(first, 1) || !all.end(first) || all.end(small) {
			t.Errorf("%v were cut off, want only the first large one", interrupted)
		}
	})
}

func TestYAMLWeighsMoreThanJSON(t *testing.T) {
	a, padding := newAdmission(1), strings.Repeat(" ", 5000)
	for start, want := range map[string]*lane{
		`{"id": 1}`: nil, "\n{\n  \"id\": 1}": nil, "{id: 1}": a.costly, "id: 1": a.costly,
		"a: &a 1\nb: *a": a.large, "a%3A+%26a+1%0Ab%3A+%2Aa": a.large, `{"id": "&*"}`: nil,
	} {
		if a.laneOfBody(weigh([]byte(start+padding))) != want {
			t.Errorf("%q is in the wrong lane", start)
		}
	}
}

func TestARoundTakesTurnsWithItsLike(t *testing.T) {
	if operations.Round.LaneOf(operations.Round.NewRequest()) != operations.LaneCostly {
		t.Error("a round, whose small body can name large bodies, is not in the costly lane")
	}
}

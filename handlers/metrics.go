package handlers

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/referee/lookup"
)

// maxLabelValues bounds each label whose values come from users' rule sets.
const maxLabelValues = 50

// latencyBuckets are finest below one frame at 60 a second.
var latencyBuckets = []float64{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.05, 0.25, 1, 5, 30}

type metrics struct {
	registry *prometheus.Registry
	latency  *prometheus.HistogramVec

	strikes, endings, resets              *prometheus.CounterVec
	foeResults, namedEndings, failedRolls *prometheus.CounterVec
	replayed, overruled, lapses           prometheus.Counter

	causes, endingNames boundedLabel
}

func newMetrics(requests *admission, droppedLogLines func() uint64) *metrics {
	m := &metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(m.registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}

	m.latency = add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "rulesd_request_duration_seconds", Help: "Time to answer a request, by route and status.", Buckets: latencyBuckets,
	}, []string{"route", "status"})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "rulesd_requests_in_flight", Help: "Requests being worked on."},
		func() float64 { return float64(requests.inFlight.Load()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "rulesd_requests_waiting", Help: "Requests waiting for their body or their turn."},
		func() float64 { return float64(requests.waiting.Load()) })
	if droppedLogLines != nil {
		add.NewCounterFunc(prometheus.CounterOpts{Name: "rulesd_log_lines_dropped_total", Help: "Log lines lost because their output was closed or slow."},
			func() float64 { return float64(droppedLogLines()) })
	}
	m.strikes = counter("rulesd_strikes_total", "Strikes, by outcome and the target's status after it.", "outcome", "status")
	m.replayed = counter("rulesd_strikes_replayed_total", "Strikes answered from the ledger.").WithLabelValues()
	m.endings = counter("rulesd_endings_total", "Encounters' results written to the ledger.", "result")
	m.overruled = counter("rulesd_endings_overruled_total", "Calls whose snapshot was behind the ledger, or differed from it.").WithLabelValues()
	m.resets = counter("rulesd_resets_total", "Routes whose progress was wiped, by cause.", "cause")
	m.foeResults = counter("rulesd_foe_results_total", "Results of the foes of groups, written to the ledger.", "result")
	m.namedEndings = counter("rulesd_named_endings_total", "Named endings of bosses, foes and groups, written to the ledger.", "ending", "result")
	m.failedRolls = counter("rulesd_failed_rolls_total", "Rolls for an ending that failed.", "ending")
	m.lapses = counter("rulesd_lapses_total", "Routes whose condition stopped being met.").WithLabelValues()
	return m
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true})
}

func (m *metrics) countRequest(route string, status int, took time.Duration) {
	m.latency.WithLabelValues(cmp.Or(route, "none"), strconv.Itoa(status)).Observe(took.Seconds())
}

// countPlay counts strikes and advances. It leaves out experiments: calls with overrides, and dry runs.
func (m *metrics) countPlay(request, reply any) {
	switch reply := reply.(type) {
	case *referee.StrikeReply:
		m.countStrike(request.(*referee.StrikeRequest), reply)
	case *referee.RoundReply:
		m.countRound(request.(*referee.RoundRequest), reply)
	case *referee.AdvanceReply:
		m.countAdvance(request.(*referee.AdvanceRequest), reply)
	}
}

func (m *metrics) countStrike(request *referee.StrikeRequest, reply *referee.StrikeReply) {
	switch {
	case reply.Replayed:
		m.replayed.Inc()
	case !lookup.HasOwnRules(request.Document, request.Overrides):
		m.strikes.WithLabelValues(string(reply.Outcome), string(reply.Target.Status)).Inc()
	}
}

func (m *metrics) countRound(request *referee.RoundRequest, reply *referee.RoundReply) {
	switch {
	case reply.Replayed:
		m.replayed.Add(float64(len(reply.Strikes)))
	case !lookup.HasOwnRules(request.Document, request.Overrides):
		for i := range reply.Strikes {
			m.strikes.WithLabelValues(string(reply.Strikes[i].Outcome), string(reply.Strikes[i].TargetStatus)).Inc()
		}
	}
}

func (m *metrics) countAdvance(request *referee.AdvanceRequest, reply *referee.AdvanceReply) {
	if request.DryRun || lookup.HasOwnRules(request.Document, request.Overrides) {
		return
	}
	switch reply.Record {
	case referee.RecordWritten:
		m.countResult(&reply.State)
	case referee.RecordOverruled:
		m.overruled.Inc()
	}
	for _, transition := range reply.Transitions {
		switch {
		case len(reply.State.Foes) > 0 && transition.Foe == "": // the group's own repeats the cause of a foe's
		case transition.Status == pacifist.StatusReset:
			m.resets.WithLabelValues(m.causes.bound(transition.Cause)).Inc()
		case transition.Status == pacifist.StatusTracking && transition.Cause == "lapsed":
			m.lapses.Inc()
		}
	}
	for _, signal := range reply.Signals {
		if signal.Type == pacifist.SignalEndingFailed {
			m.failedRolls.WithLabelValues(m.endingNames.bound(signal.Name)).Inc()
		}
	}
}

func (m *metrics) countResult(state *pacifist.State) {
	m.endings.WithLabelValues(string(state.Result)).Inc()
	// A group's own ending counts once, and its result is that of the foes whom it took.
	result := state.Result
	for i := range state.Foes {
		foe := &state.Foes[i]
		m.foeResults.WithLabelValues(string(foe.Result)).Inc()
		if foe.EndedWithGroup {
			result = foe.Result
		} else {
			m.countNamedEnding(foe.Ending, foe.Result)
		}
	}
	m.countNamedEnding(state.Ending, result)
}

func (m *metrics) countNamedEnding(name string, result pacifist.Result) {
	if name != "" {
		m.namedEndings.WithLabelValues(m.endingNames.bound(name), string(result)).Inc()
	}
}

// boundedLabel gives the first values seen their own label, and the rest "other".
type boundedLabel struct {
	mu   sync.Mutex
	seen []string
}

func (l *boundedLabel) bound(value string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case slices.Contains(l.seen, value):
	case len(l.seen) == maxLabelValues:
		return "other"
	default:
		l.seen = append(l.seen, value)
	}
	return value
}

package handlers

import (
	"cmp"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

// maxCauses bounds the one label whose values come from users' rule sets.
const maxCauses = 50

// latencyBuckets are finest below one frame at 60 a second.
var latencyBuckets = []float64{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.05, 0.25, 1, 5, 30}

type metrics struct {
	registry *prometheus.Registry
	latency  *prometheus.HistogramVec

	strikes, endings, resets *prometheus.CounterVec
	replayed, overruled      prometheus.Counter

	mu     sync.Mutex
	causes map[string]bool
}

func newMetrics(requests *admission, droppedLogLines func() uint64) *metrics {
	m := &metrics{registry: prometheus.NewRegistry(), causes: map[string]bool{}}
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
	case *referee.AdvanceReply:
		m.countAdvance(request.(*referee.AdvanceRequest), reply)
	}
}

func (m *metrics) countStrike(request *referee.StrikeRequest, reply *referee.StrikeReply) {
	switch {
	case reply.Replayed:
		m.replayed.Inc()
	case decode.IsEmpty(request.Overrides):
		m.strikes.WithLabelValues(string(reply.Outcome), string(reply.Target.Status)).Inc()
	}
}

func (m *metrics) countAdvance(request *referee.AdvanceRequest, reply *referee.AdvanceReply) {
	if request.DryRun || !decode.IsEmpty(request.Overrides) {
		return
	}
	switch reply.Record {
	case referee.RecordWritten:
		m.endings.WithLabelValues(string(reply.State.Result)).Inc()
	case referee.RecordOverruled:
		m.overruled.Inc()
	}
	for _, transition := range reply.Transitions {
		if transition.Status == pacifist.StatusReset {
			m.resets.WithLabelValues(m.boundCause(transition.Cause)).Inc()
		}
	}
}

// boundCause gives the first causes seen their own label, and the rest "other".
func (m *metrics) boundCause(cause string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.causes[cause] && len(m.causes) == maxCauses {
		return "other"
	}
	m.causes[cause] = true
	return cause
}

package cost

import (
	"flag"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/test/testkit"
)

var seed = flag.Uint64("seed", 1, "chooses the generated bodies")

const maxErrorBytes = 64_000

// budget is a fixed part, and a part for each byte of the body. At 1 MiB it is under a second.
// All that is allocated counts, so the peak is well below it.
func budget(path, body string) (statements, allocation int) {
	statements, allocation = 20_000_000+150*len(body), 8<<20+70*len(body)
	if !strings.HasPrefix(body, "{") || strings.HasPrefix(body, `{"document"`) {
		statements, allocation = min(2*statements, 200_000_000), min(3*allocation, 140<<20) // YAML's parser builds a tree
	}
	if path == odds || path == round || path == advance { // these cores count their own work, and stop at a fixed amount
		statements = max(statements, 250_000_000)
		allocation += 16 << 20
	}
	return statements, allocation
}

func TestNoBodyCostsMoreThanItsSizeAllows(t *testing.T) {
	m := newMeter(t)
	for _, s := range testkit.Sample(slices.Concat(writtenSamples(), encounterSamples(), triggerSamples(), campaignSamples(), generate(t, *seed)), 40) {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			body := s.body()
			got := m.measure(t, s.path, []byte(body))
			t.Logf("%d bytes: status %d, %d M statements, %d MB allocated, a reply of %d bytes", len(body), got.status, got.statements/1e6, got.allocated>>20, got.replyBytes)

			switch {
			case len(body) > decode.MaxBytes:
				t.Errorf("the body is over the limit, so it tries nothing")
			case got.status >= http.StatusInternalServerError, !s.gotFarEnough(got):
				t.Errorf("status %d: %s", got.status, got.reply)
			case got.status != http.StatusOK && got.replyBytes > maxErrorBytes:
				t.Errorf("the error takes %d bytes: %s", got.replyBytes, got.reply)
			}
			if statements, allocation := budget(s.path, body); got.statements > statements || got.allocated > allocation {
				t.Errorf("%d statements ran and %d bytes were allocated; the budget is %d and %d", got.statements, got.allocated, statements, allocation)
			}
		})
	}
}

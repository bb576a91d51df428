package e2e

import (
	"bufio"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestBodiesThatNeverFinishKeepNobodyOut(t *testing.T) {
	t.Parallel()
	s := testkit.Serve(t, "--max-in-flight", "8")
	large := strike("large", "mineuchi")
	large.body += strings.Repeat(" ", 1<<20-len(large.body))
	for range 64 {
		dial(t, s, large.head()+large.body[:10])
	}
	awaitMetric(t, s, "rulesd_requests_waiting 64")

	// Forty of these pass the 32 MiB that may be arriving at once.
	var first net.Conn
	for i := range 40 {
		if conn := dial(t, s, large.head()+large.body[:1_000_000]); i == 0 {
			first = conn
			awaitMetric(t, s, "rulesd_requests_waiting 65")
		}
	}
	cut, err := http.ReadResponse(bufio.NewReader(first), nil)
	check(t, err)
	defer cut.Body.Close()
	same(t, "the status of the oldest large body", cut.StatusCode, http.StatusServiceUnavailable)

	playGoesOn(t, s)
	same(t, "the status of a large body that does finish", large.send(t, s).status, http.StatusOK)
	same(t, "readiness", get("/readyz").send(t, s).status, http.StatusOK)
}

func TestALogThatIsClosedOrUnreadStopsNothing(t *testing.T) {
	t.Parallel()
	for _, closed := range testkit.Size([]bool{true}, []bool{true, false}) {
		reader, writer, err := os.Pipe()
		check(t, err)
		t.Cleanup(func() { _ = reader.Close() })
		cmd := testkit.ServeCommand(t)
		cmd.Stderr = writer
		s := testkit.Launch(t, cmd).Ready(t)
		check(t, writer.Close())
		if closed {
			check(t, reader.Close())
		}

		// Each of these logs over 300 bytes.
		noisy := get("/assets/" + strings.Repeat("x", 256))
		await(t, "lines to be dropped", func() bool {
			for range 500 {
				noisy.send(t, s)
			}
			metrics := string(get("/metrics").send(t, s).body)
			return strings.Contains(metrics, "\nrulesd_log_lines_dropped_total ") && !strings.Contains(metrics, "\nrulesd_log_lines_dropped_total 0\n")
		})
		playGoesOn(t, s)
		check(t, s.Stdin.Close())
		same(t, "the exit code", s.Wait(t), 0)
	}
}

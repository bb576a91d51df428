package cost

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/storage"
	"github.com/rulesd/rulesd/test/ledgertest"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const (
	maxMemory = 200 << 20
	longStory = 20_000

	abbess           = `{"name": "abbess", "version": "1", "pacifist": {` + anyBoss + `"condition": {"holds": {"story": {"flag": "kern_spared"}}}}}`
	bystandersStrike = `{"attacker": {"melee": 10}, "target": {"body": "human"}}`
)

// A crowd is many small requests or connections at once. It returns when the server has dealt with them.
type crowd struct {
	name string
	send func(*host)
}

// The short form sends only the last crowd, which needs no story.
var crowds = []crowd{
	{"starts in a long story", func(h *host) {
		h.want(http.StatusOK, "", advance, `{"rules": "abbess"}`) // Only 128 callers may wait for rules to be compiled.
		h.atOnce(200, func(i int) {
			h.want(http.StatusOK, `"flag":"kern_spared","count":20000`, advance, fmt.Sprintf(`{"rules": "abbess", "start": {"playthrough": "long", "encounter": "new-%d"}}`, i))
		})
	}},
	{"readers of a long story who stall", func(h *host) { h.stallReaders("long") }},
	{"readers of three long stories who stall", func(h *host) { h.stallReaders("long", "long-2", "long-3") }},
	{"long jumps of a group", func(h *host) {
		h.atOnce(400, func(int) { h.wantOrBusy(`"now":1000000000`, advance, `{"rules": "pack", "now": 1e9}`) })
	}},
	{"calls that a large record overrules", func(h *host) {
		const start = `{"rules": "kern", "start": {"playthrough": "p"`
		h.want(http.StatusOK, "written", advance, start+`, "flags": [`+times(1000, `"`+strings.Repeat("x", 190)+`#"`)+`]}, "events": [{"type": "finish"}]}`)
		h.atOnce(400, func(int) { h.wantOrBusy("overruled", advance, start+`}}`) })
	}},
	{"unfinished headers of many lines", func(h *host) { h.hold(600, "GET / HTTP/1.1\r\n"+headerLines(55_000)) }},
	{"unfinished headers of one line", func(h *host) { h.hold(1500, "GET / HTTP/1.1\r\nA: "+strings.Repeat("a", 16_000)) }},
	{"headers of many lines, and no body", func(h *host) {
		h.hold(1500, "POST /v1/mercy/strike HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n"+headerLines(3900)+"\r\n")
	}},
	{"small bodies that never finish", func(h *host) {
		h.hold(1500, "POST /v1/mercy/strike HTTP/1.1\r\nHost: localhost\r\nContent-Length: 16000\r\nA: "+strings.Repeat("a", 16_000)+"\r\n\r\n"+strings.Repeat(" ", 15_000))
	}},
}

func (h *host) stallReaders(playthroughs ...string) {
	var readers []net.Conn
	for i := range 60 {
		readers = append(readers, h.dial("GET /v1/playthroughs/"+playthroughs[i%len(playthroughs)]+"/story HTTP/1.1\r\nHost: localhost\r\n\r\n"))
	}
	h.awaitReply(readers[0])
	for _, other := range []string{"short", "middling"} {
		h.timed(other+"-story", func() { h.want(http.StatusOK, "kern_spared", "/v1/playthroughs/"+other+"/story", "") })
	}
	for _, reader := range readers[1:] {
		h.awaitReply(reader)
	}
	// This one shares a queue with them, and so ends after each has read or stalled.
	h.want(http.StatusOK, `"count":20000}]}`, "/v1/playthroughs/long/story", "")
}

func headerLines(bytes int) string {
	var lines strings.Builder
	for i := 0; lines.Len() < bytes; i++ {
		lines.WriteString(strconv.FormatInt(int64(i), 36) + ":\r\n")
	}
	return lines.String()
}

func TestNoCrowdTakesMuchMemoryOrKeepsABystanderOut(t *testing.T) {
	db := stockedDatabase(t, testkit.Size(0, longStory))
	for _, crowd := range testkit.Size(crowds[len(crowds)-1:], crowds) {
		t.Run(crowd.name, func(t *testing.T) {
			h := newHost(t, db)
			h.beside(crowd.send)
			if peak := h.peakMemory(); peak > maxMemory {
				t.Errorf("the server took %d MB", peak>>20)
			}
		})
	}
}

// BenchmarkCrowds gives the longest wait of a bystander, who strikes every 5 ms: go test ./test/cost -run - -bench Crowds -benchtime 1x
func BenchmarkCrowds(b *testing.B) {
	db := stockedDatabase(b, longStory)
	for _, crowd := range crowds {
		b.Run(crowd.name, func(b *testing.B) {
			h := newHost(b, db)
			for b.Loop() {
				h.beside(crowd.send)
			}
			for name, waits := range h.waits {
				b.ReportMetric(slices.Max(waits).Seconds()*1000, name+"-ms")
			}
			b.ReportMetric(float64(h.peakMemory()>>20), "peak-MB")
		})
	}
}

func TestACallCostsTheSameAtAnyLengthOfStory(t *testing.T) {
	length := testkit.Size(300, longStory)
	store, err := storage.Open(t.Context(), stockedDatabase(t, length))
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	set, err := rules.Parse([]byte(abbess), nil)
	if err != nil {
		t.Fatal(err)
	}
	ref := referee.New(referee.Sets(set), store)
	allocations := func(playthrough string) float64 {
		return testing.AllocsPerRun(10, func() {
			if _, err := ref.Advance(t.Context(), &referee.AdvanceRequest{Rules: "abbess", Request: pacifist.Request{Start: pacifist.Start{Playthrough: playthrough}}}); err != nil {
				t.Error(err)
			}
		})
	}
	if short, long := allocations("short"), allocations("long"); long > 1.2*short {
		t.Errorf("a call allocates %v times after 3 endings, and %v times after %d", short, long, length)
	}
}

func TestIdleConnectionsLeaveTheDatabaseItsFiles(t *testing.T) {
	testkit.Long(t)
	cmd := testkit.ServeCommand(t)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -n 256 && exec "$@"`, "sh"}, cmd.Args...)
	h := &host{TB: t, server: testkit.Launch(t, cmd).Ready(t), client: new(http.Client)}
	game := h.dial("")
	replies := bufio.NewReader(game)
	ask := func(method, path, body string) {
		fmt.Fprintf(game, "%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", method, path, len(body), body)
		reply, err := http.ReadResponse(replies, nil)
		h.check(err)
		defer reply.Body.Close()
		if text, _ := io.ReadAll(reply.Body); reply.StatusCode != http.StatusOK {
			t.Errorf("%s got %s", path, text)
		}
	}
	ask(http.MethodGet, "/healthz", "")
	h.hold(300, "")
	// Each of these opens another connection to the database.
	ask(http.MethodPost, advance, `{"rules": "kern", "start": {"playthrough": "p"}}`)
	h.atOnce(20, func(int) { h.want(http.StatusOK, "resolutions", "/v1/playthroughs/p", "") })
	ask(http.MethodGet, "/readyz", "")
}

func TestASmallBodyMakesASmallRecord(t *testing.T) {
	event := "{type: action, name: " + strings.Repeat("n", 200) + ", actor: " + strings.Repeat("a", 200) + "}"
	for name, events := range map[string]string{
		"after the ending":  "{type: finish}, &e " + event + strings.Repeat(", *e", 2200),
		"before the ending": "&e " + event + strings.Repeat(", *e", 2200) + ", {at: 1, type: finish}",
	} {
		t.Run(name, func(t *testing.T) {
			var packed bytes.Buffer
			writer := gzip.NewWriter(&packed)
			fmt.Fprintf(writer, "{rules: kern, start: {playthrough: p}, events: [%s]}", events)
			h := newHost(t, "")
			h.check(writer.Close())
			h.want(http.StatusOK, "written", advance, packed.String())
			if record := h.want(http.StatusOK, "", "/v1/playthroughs/p", ""); name == "after the ending" && len(record) > 20_000 {
				t.Errorf("the record has %d bytes", len(record))
			}
			stored := h.storedBytes()
			if t.Logf("%d bytes were sent, and %d are stored", packed.Len(), stored); stored > 20_000 {
				t.Error("that is too many")
			}
		})
	}
}

func TestARoundIsStoredInATenthOfItsSize(t *testing.T) {
	h := newHost(t, "")
	targets := `[` + times(200, `{"name": "raider-#", "target": {"body": "human"}}`) + `]`
	strikes := `[` + times(200, `{"attacker": {"melee": 8, "weapon": "longsword"}, "target_name": "raider-#"}`) + `]`
	whole := 0
	for i := range 10 {
		request := fmt.Sprintf(`{"id": "%d", "seed": "%[1]d", "elapsed_hours": 0.1, "targets": %s, "strikes": %s}`, i, targets, strikes)
		reply := h.want(http.StatusOK, "resolution_id", round, request)
		if again := h.want(http.StatusOK, "", round, request); again != reply {
			t.Fatal("a retry got other bytes")
		}
		_, wounded, _ := strings.Cut(reply, `"targets":`)
		targets, whole = strings.TrimSuffix(strings.TrimSpace(wounded), "}"), whole+len(request)+len(reply)
	}
	stored := h.storedBytes()
	if t.Logf("a round has %d bytes, and is stored in %d", whole/10, stored/10); stored > whole/10 {
		t.Error("that is over a tenth")
	}
}

// stockedDatabase has the playthroughs short, middling, long, long-2 and long-3. The last three are of this length.
func stockedDatabase(t testing.TB, length int) string {
	path := filepath.Join(t.TempDir(), "rulesd.db")
	store, err := storage.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	for playthrough, endings := range map[string]int{"short": 3, "middling": length / 20, "long": length, "long-2": length, "long-3": length} {
		for first := 0; first < endings; first += 1000 {
			ledgertest.Together(min(endings, 1000), func(i int) {
				id := fmt.Sprintf("%s-%030d", playthrough, first+i)
				if _, _, err := store.Append(t.Context(), ledgertest.Told(id, playthrough, id, "kern_spared")); err != nil {
					t.Error(err)
				}
			})
		}
	}
	return path
}

package handlers_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/handlers"
	"github.com/rulesd/rulesd/ledger"
)

// fillPlaythrough records n endings of this size, e0 first, each with a flag of its own and one that all share.
func (s *service) fillPlaythrough(n, size int) {
	s.t.Helper()
	for i := range n {
		s.append(i, fmt.Sprintf(`{"state": {"playthrough": "p", "encounter": "e%d", "claimant": "a", "story_flags": ["all", "f%[1]d"]}, "more": %q}`, i, strings.Repeat("x", size)))
	}
}

func (s *service) append(i int, reply string) {
	s.t.Helper()
	if _, _, err := s.store.Append(s.t.Context(), ledger.Record{
		ResolutionID: fmt.Sprintf("enc_%032x", i), Kind: "encounter", Rules: "kern@1", Result: "spared",
		Playthrough: "p", Encounter: fmt.Sprint("e", i), Request: []byte("{}"), Reply: []byte(reply),
	}); err != nil {
		s.t.Fatal(err)
	}
}

type playthrough struct {
	Resolutions []struct {
		Encounter string `json:"encounter"`
	} `json:"resolutions"`
	StoryFlags []string `json:"story_flags"`
	NextCursor string   `json:"next_cursor"`
}

func (a *answer) playthrough() (p playthrough, encounters []string) {
	a.t.Helper()
	if err := json.Unmarshal([]byte(a.ok(`{}`).body), &p); err != nil {
		a.t.Fatal(err)
	}
	for _, r := range p.Resolutions {
		encounters = append(encounters, r.Encounter)
	}
	return p, encounters
}

func TestAPlaythroughComesWholeOrInPages(t *testing.T) {
	for _, c := range []struct {
		size, limit, pages int
		chunked            bool
	}{{size: 10, limit: 4, pages: 3}, {size: 10, limit: 12, pages: 1}, {size: 600_000, limit: 1000, pages: 6, chunked: true}} {
		s := newService(t)
		s.fillPlaythrough(12, c.size)
		want, flags := []string{}, []string{"all"}
		for i := range 12 {
			want, flags = append(want, fmt.Sprint("e", i)), append(flags, fmt.Sprint("f", i))
		}

		reply := s.get("/v1/playthroughs/p")
		if whole, got := reply.playthrough(); !slices.Equal(got, want) || !slices.Equal(whole.StoryFlags, flags) || whole.NextCursor != "" {
			t.Errorf("the whole has %v, the flags %v and the cursor %q", got, whole.StoryFlags, whole.NextCursor)
		}
		if chunked := reply.header.Get("Content-Length") == ""; chunked != c.chunked {
			t.Errorf("a reply of %d bytes is chunked: %v", len(reply.body), chunked)
		}

		var got []string
		pages := 0
		for cursor := ""; pages == 0 || cursor != ""; pages++ {
			page, encounters := s.tolerant().get(fmt.Sprintf("/v1/playthroughs/p?limit=%d&cursor=%s", c.limit, cursor)).playthrough()
			got, cursor = append(got, encounters...), page.NextCursor
		}
		if !slices.Equal(got, want) || pages != c.pages {
			t.Errorf("%d pages have %v, want %d", pages, got, c.pages)
		}
		s.get("/v1/playthroughs/p?cursor=x").refuses(422, "invalid_request", "/cursor")
		s.get("/v1/playthroughs/p?limit=0").refuses(422, "invalid_request", "/limit")
	}
}

func TestAPlaythroughThatFailsHalfWayIsNotTakenForWhole(t *testing.T) {
	s := newService(t).bare(handlers.Options{})
	s.fillPlaythrough(3, 600_000)
	s.append(3, "damaged")
	server := httptest.NewServer(s.handler)
	defer server.Close()
	reply, err := http.Get(server.URL + "/v1/playthroughs/p")
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if body, err := io.ReadAll(reply.Body); err == nil {
		t.Errorf("%d bytes were read with no error", len(body))
	}
}

// stalled is a reader that takes nothing until it is let go.
type stalled struct {
	httptest.ResponseRecorder
	reached chan<- struct{}
	letGo   <-chan struct{}
}

func (w *stalled) Write([]byte) (int, error) {
	w.reached <- struct{}{}
	<-w.letGo
	return 0, io.ErrClosedPipe
}

func TestReadersWhoStallHoldNothingThatOthersNeed(t *testing.T) {
	s := newService(t).bare(handlers.Options{MaxInFlight: 1})
	s.fillPlaythrough(3, 600_000)
	reached, letGo := make(chan struct{}), make(chan struct{})
	defer close(letGo)
	for range 16 {
		go func() {
			defer func() { _ = recover() }() // the handler aborts a reply that it cannot finish
			s.handler.ServeHTTP(&stalled{reached: reached, letGo: letGo}, httptest.NewRequest(http.MethodGet, "http://localhost/v1/playthroughs/p", nil))
		}()
		<-reached
	}
	s.post(advancePath, `{"rules": "kern", "start": {"playthrough": "other"}, "events": [{"type": "finish"}]}`).ok(`{"record": "written"}`)
	s.get("/v1/playthroughs/other").ok(`{"resolutions": [{"encounter": "kern"}]}`)
}

package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/test/testkit"
)

// write is a call that stores something under a key.
type write struct {
	call
	key string
}

func strikeKey(id string) string          { return "strike " + id }
func endingKey(playthrough string) string { return fightKey(playthrough, "kern") }
func versionKey(version string) string    { return "version " + version }

func fightKey(playthrough, encounter string) string { return "ending " + playthrough + " " + encounter }

// witness remembers what callers were told about each key.
type witness struct {
	mu   sync.Mutex
	told map[string]string
	// claimed has the keys whose writer heard that it was the writer.
	claimed map[string]bool
}

func newWitness() *witness { return &witness{told: map[string]string{}, claimed: map[string]bool{}} }

// hear returns an error for a reply that contradicts an earlier one.
func (w *witness) hear(key string, r reply) error {
	if !r.isOK() {
		return fmt.Errorf("%s: %v", key, r)
	}
	outcome, err := outcomeOf(r.body)
	if err != nil {
		return err
	}
	claims := r.status == http.StatusCreated || bytes.Contains(r.body, []byte(`"record":"written"`)) ||
		bytes.Contains(r.body, []byte(`"resolution_id":"str_`)) && r.header.Get("Idempotent-Replayed") == ""

	w.mu.Lock()
	defer w.mu.Unlock()
	if earlier, heard := w.told[key]; heard && earlier != outcome {
		return fmt.Errorf("%s: one caller was told %s, and another %s", key, earlier, outcome)
	}
	if claims && w.claimed[key] {
		return fmt.Errorf("%s: two callers were told that they wrote it", key)
	}
	if w.told[key] = outcome; claims {
		w.claimed[key] = true
	}
	return nil
}

func (w *witness) toldOf(key string) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.told[key]
}

// forget is for a key that has been erased.
func (w *witness) forget(key string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.told, key)
	delete(w.claimed, key)
}

func (w *witness) soFar() map[string]string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return maps.Clone(w.told)
}

// outcomeOf is what all replies about a key must share: a version's hash, an
// ending's id and result, or every byte of a strike.
func outcomeOf(body []byte) (string, error) {
	var r struct {
		Hash  string `json:"hash"`
		State *struct {
			ResolutionID string `json:"resolution_id"`
			Result       string `json:"result"`
			Persisted    bool   `json:"persisted"`
		} `json:"state"`
	}
	switch err := json.Unmarshal(body, &r); {
	case err != nil:
		return "", err
	case r.Hash != "":
		return r.Hash, nil
	case r.State != nil:
		return fmt.Sprint(*r.State), nil
	}
	return fmt.Sprintf("%x", sha256.Sum256(bytes.TrimSpace(body))), nil
}

// holdings reads back every record, and the crowd's rule versions, as a witness would have noted them.
func holdings(t *testing.T, s *testkit.Server) map[string]string {
	t.Helper()
	held := map[string]string{}
	for cursor, more := "", true; more; more = cursor != "" {
		r := get("/v1/resolutions?limit=1000&cursor="+url.QueryEscape(cursor)).send(t, s)
		if !r.isOK() {
			t.Fatal("reading the records:", r)
		}
		page := read[struct {
			NextCursor  string `json:"next_cursor"`
			Resolutions []struct {
				Playthrough string         `json:"playthrough"`
				Encounter   string         `json:"encounter"`
				Reply       jsontext.Value `json:"reply"`
				Request     struct {
					ID string `json:"id"`
				} `json:"request"`
			} `json:"resolutions"`
		}](t, r.body)
		for _, record := range page.Resolutions {
			key := strikeKey(record.Request.ID)
			if record.Playthrough != "" {
				key = fightKey(record.Playthrough, record.Encounter)
			}
			same(t, "an earlier record of "+key, held[key], "")
			outcome, err := outcomeOf(record.Reply)
			check(t, err)
			held[key] = outcome
		}
		cursor = page.NextCursor
	}

	// A name with no versions is a 404, which lists none.
	for _, v := range read[struct {
		Versions []struct {
			Version string `json:"version"`
			Hash    string `json:"hash"`
		} `json:"versions"`
	}](t, get("/v1/rules/crowd").send(t, s).body).Versions {
		held[versionKey(v.Version)] = v.Hash
	}
	return held
}

func TestWitnessHearsContradictions(t *testing.T) {
	ended := func(result, record string) reply {
		return reply{status: http.StatusOK, body: fmt.Appendf(nil, `{"state":{"result":%q},"record":%q}`, result, record)}
	}
	for name, c := range map[string]struct {
		second reply
		sound  bool
	}{
		"a rival that lost": {ended("spared", "overruled"), true},
		"two endings":       {ended("defeated", "found"), false},
		"two writers":       {ended("spared", "written"), false},
		"an error":          {reply{status: http.StatusInternalServerError}, false},
	} {
		w := newWitness()
		check(t, w.hear("kern", ended("spared", "written")))
		same(t, name, w.hear("kern", c.second) == nil, c.sound)
	}
}

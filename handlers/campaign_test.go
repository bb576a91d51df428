package handlers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

const progressPath = "/v1/campaign/progress"

// road is a campaign in which killing Kern brings a second fight.
func road(version string) string {
	return `{"name": "road", "version": "` + version + `", "campaign": {
		"fights": [{"name": "kern"}, {"name": "avenger", "rules": "toriel", "when": {"story": {"flag": "kern_defeated"}}}],
		"endings": [{"name": "peace", "when": {"story": {"flag": "result:defeated", "at_most": 0}}}, {"name": "ruin", "caption": "Nobody is left."}]}}`
}

func TestProgressReadsTheLedgerAsItDoesAStorysReply(t *testing.T) {
	s := newService(t)
	s.post("/v1/rules", road("1")).is(http.StatusCreated, `{}`)
	s.get("/v1/rules/road").ok(`{"system": "campaign"}`)
	s.get("/v1/rules/road/1").ok(`{"campaign": {"fights": [{"rules": "kern", "repeat": "never"}, {"rules": "toriel"}]}}`)
	stands := func(want string) {
		t.Helper()
		s.post(progressPath, `{"rules": "road", "playthrough": "slot"}`).ok(want)
		s.post(progressPath, `{"rules": "road", `+s.get("/v1/playthroughs/slot/story").body[1:]).ok(want)
	}
	stands(`{"open": [{"name": "kern", "rules": "kern", "encounter": "kern"}], "over": false}`)
	s.post(advancePath, kill(`"playthrough": "slot"`)).ok(`{}`)
	stands(`{"open": [{"name": "avenger", "rules": "toriel", "encounter": "avenger"}], "ending": ""}`)
	s.post(advancePath, `{"rules": "toriel", "start": {"playthrough": "slot", "encounter": "avenger"}, "events": [{"type": "finish"}]}`).ok(`{}`)
	stands(`{"open": [], "over": true, "ending": "ruin", "caption": "Nobody is left."}`)
}

func TestProgressTakesAPastAsLargeAsStated(t *testing.T) {
	s := newService(t).tolerant()
	s.post("/v1/rules", road("1")).is(http.StatusCreated, `{}`)
	for _, c := range []struct {
		field, item string
		most        int
	}{{"endings", `{"encounter":"a","result":"lost"}`, 20_000}, {"story", `{"flag":"a","count":1}`, 10_000}} {
		past := func(n int) string {
			return fmt.Sprintf(`{"rules": "road", %q: [%s]}`, c.field, strings.Repeat(","+c.item, n)[1:])
		}
		s.post(progressPath, past(c.most)).ok(`{"over": false}`)
		s.post(progressPath, past(c.most+1)).refuses(422, "invalid_request", "/"+c.field)
	}
}

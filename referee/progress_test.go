package referee_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

const road = `name: road
version: 1
campaign:
  fights: [{name: gate, rules: kern}, {name: revenge, rules: toriel, when: {story: {flag: kern_defeated}}}]
`

func TestProgressReadsTheLedgerOrAStorysReply(t *testing.T) {
	set, err := rules.Parse([]byte(road), nil)
	if err != nil {
		t.Fatal(err)
	}
	ref := referee.New(referee.Sets(set), new(ledger.Memory))
	kill := pacifist.Request{Start: pacifist.Start{Playthrough: "p", Encounter: "gate"}, Events: []pacifist.Event{{Type: pacifist.EventFinish}}}
	if _, err := ref.Advance(t.Context(), &referee.AdvanceRequest{Rules: "kern", Request: kill}); err != nil {
		t.Fatal(err)
	}
	told, _ := ref.Story(t.Context(), "p")
	asReplied := &referee.ProgressRequest{Rules: "road"}
	if err := decode.Read(encode.JSON(told), &asReplied.Past); err != nil {
		t.Fatal(err)
	}

	want := &referee.ProgressReply{Rules: "road@1", Progress: campaign.Progress{Open: []campaign.OpenFight{{Name: "revenge", Rules: "toriel", Encounter: "revenge"}}}}
	for _, request := range []*referee.ProgressRequest{{Rules: "road", Playthrough: "p"}, {Document: road, Playthrough: "p"}, asReplied} {
		got, err := ref.Progress(t.Context(), request)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%+v: %v\n%s", request, err, diff)
		}
	}

	for words, request := range map[string]*referee.ProgressRequest{
		"rules: is required":            {},
		"give a campaign":               {Rules: "kern"},
		"playthrough: cannot be sent":   {Rules: "road", Playthrough: "p", Past: asReplied.Past},
		"playthrough: is only spaces":   {Rules: "road", Playthrough: " "},
		"document: cannot be sent with": {Rules: "road", Document: road},
	} {
		if _, err := ref.Progress(t.Context(), request); !fault.Is(err, fault.InvalidRequest) || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

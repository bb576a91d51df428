package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rulesd/rulesd/internal/jsonmatch"
	"github.com/rulesd/rulesd/internal/token"
	"github.com/rulesd/rulesd/test/testkit"
)

var encounters = flag.Int("encounters", testkit.Size(100, 1000), "how many encounters the soak races")

const (
	soakCallers = 32
	// One player in this many asks to be erased.
	erasedOneIn = 20
	// One player in this many is called for by a game's server, with its key. The others send their own tokens.
	keyedOneIn = 3

	soakKey, soakSecret = "the-author-key-of-the-soak", "the-secret-that-signs-the-soak's-tokens"
)

// Each player goes down this road: a group, and then Kern four times.
const soakCampaign = `{"name": "road", "campaign": {
	"fights": [{"name": "cove", "rules": "yields-when-alone"},
		{"name": "east", "rules": "kern"}, {"name": "south", "rules": "kern"}, {"name": "west", "rules": "kern"}, {"name": "north", "rules": "kern"}],
	"endings": [{"name": "peace", "when": {"story": {"flag": "kern_spared", "at_least": 3}}}, {"name": "ruin"}]}}`

var soakFights = []string{"cove", "east", "south", "west", "north"}

// The results of endings and of groupEndings, in their order.
var kernResults, groupResults = []string{"spared", "defeated", "spared"}, []string{"spared", "defeated", "mixed"}

// groupEndings are rivals for the three smugglers' fight.
var groupEndings = []string{
	`{"type": "action", "name": "bribe"}, {"type": "spare"}`,
	`{"type": "finish", "target": "all"}`,
	`{"type": "finish", "target": "lookout"}, {"type": "finish", "target": "porter"}, {"type": "spare"}`,
}

// soak counts what its players have done.
type soak struct {
	*crowd
	raced, withTokens, peaceful, erased atomic.Int64
}

// Players go through a campaign. Two callers race to end each of its fights in different ways, while servers are killed and players erased.
func everyEncounterEndsOnce(t *testing.T, db string) {
	smugglers, err := os.ReadFile(filepath.Join(testkit.Root(t), "examples/recipes/yields-when-alone.yaml"))
	check(t, err)
	rules, secret := t.TempDir(), filepath.Join(t.TempDir(), "secret")
	check(t, os.WriteFile(filepath.Join(rules, "smugglers.yaml"), smugglers, 0o600))
	check(t, os.WriteFile(filepath.Join(rules, "road.json"), []byte(soakCampaign), 0o600))
	check(t, os.WriteFile(secret, []byte(soakSecret), 0o600))
	flags := []string{"--rules", rules, "--author-key", soakKey, "--player-secret-file", secret}
	s := &soak{crowd: newCrowd(t, startTogether(t, db, 2, flags...)...)}

	players := (*encounters + len(soakFights) - 1) / len(soakFights)
	s.start(soakCallers, players, s.play)
	awaitRaced := func(goal int) {
		for raced := s.raced.Load(); raced < int64(goal); raced = s.raced.Load() {
			await(t, "an encounter to end", func() bool { return s.raced.Load() > raced })
		}
	}
	kills := 0
	for round := range *rounds {
		awaitRaced(*encounters * (round + 1) / (*rounds + 1))
		kills += s.killAndReplace(db, round, flags...)
	}
	awaitRaced(players * len(soakFights))

	reader := testkit.Serve(t, "--db", db)
	s.finish(reader)
	for _, server := range append(s.servers, reader) {
		server.Kill() // a clean stop would rewrite the file, which takes minutes at full size
	}
	wantSoundFile(t, db)
	t.Logf("%d encounters raced in %d campaigns, %d with tokens and %d ending in peace; %d records erased; %d servers killed",
		s.raced.Load(), players, s.withTokens.Load(), s.peaceful.Load(), s.erased.Load(), kills)
}

// soakPlayer is one player's way through the campaign.
type soakPlayer struct {
	*soak
	owner, playthrough, bearer string
}

func (s *soak) play(n int) {
	p := soakPlayer{soak: s, owner: fmt.Sprint("player-", n), playthrough: fmt.Sprintf("player-%d~slot", n), bearer: soakKey}
	if n%keyedOneIn != 0 {
		p.signIn()
	}
	var results []string
	for i, fight := range soakFights {
		p.wantProgress(fmt.Sprintf(`{"open": [{"encounter": %q}], "over": false}`, fight))
		results = append(results, p.race(fight, n+i))
	}
	p.wantInStory(results)
	ending := "ruin"
	if kernsSpared := strings.Count(fmt.Sprint(results[1:]), "spared"); kernsSpared >= 3 {
		ending = "peace"
		s.peaceful.Add(1)
	}
	p.wantProgress(fmt.Sprintf(`{"over": true, "ending": %q}`, ending))
	if n%erasedOneIn == 0 {
		p.erase()
	}
}

// signIn takes a token, which must not open another player's story.
func (p *soakPlayer) signIn() {
	var err error
	p.bearer, err = token.Sign(token.Config{Secret: soakSecret}, token.Player{Name: p.owner}, time.Now().Add(time.Hour))
	if err != nil {
		p.t.Error(err)
	}
	if r, answered := p.insist(p.bearer, get("/v1/playthroughs/player-0~slot/story")); answered && r.status != http.StatusForbidden {
		p.t.Errorf("%s asked for another player's story, and got %v", p.owner, r)
	}
	p.withTokens.Add(1)
}

// race wants the result to be one that a rival asked for.
func (p *soakPlayer) race(fight string, first int) (result string) {
	defer p.raced.Add(1)
	key := fightKey(p.playthrough, fight)
	var rivals sync.WaitGroup
	var asked []string
	for rival := first; rival < first+2; rival++ {
		rules, events, result := "kern", `{"at": 0.42, "type": "action", "name": "sheathe"}, `+endings[rival%len(endings)], kernResults[rival%len(endings)]
		if fight == "cove" {
			rules, events, result = "yields-when-alone", groupEndings[rival%len(groupEndings)], groupResults[rival%len(groupEndings)]
		}
		asked = append(asked, result)
		body := fmt.Sprintf(`{"rules": %q, "start": {"owner": %q, "playthrough": %q, "encounter": %q}, "events": [%s], "now": 4}`, rules, p.owner, p.playthrough, fight, events)
		rivals.Go(func() { p.write(p.bearer, write{call{http.MethodPost, "/v1/pacifist/advance", body}, key}) })
	}
	rivals.Wait()

	told := p.toldOf(key)
	for _, result := range asked {
		if strings.Contains(told, " "+result+" ") {
			return result
		}
	}
	if p.t.Context().Err() == nil { // or else the test has failed, and these were cut short
		p.t.Errorf("%s ended as %s, where the rivals asked for %v", key, told, asked)
	}
	return ""
}

// erase leaves the player at the start of the campaign.
func (p *soakPlayer) erase() {
	if r, answered := p.insist(soakKey, erase("/v1/owners/"+p.owner)); answered && !r.isOK() {
		p.t.Errorf("erasing %s: %v", p.owner, r)
	}
	for _, fight := range soakFights {
		p.forget(fightKey(p.playthrough, fight))
		p.erased.Add(1)
	}
	p.wantInStory(nil)
	p.wantProgress(`{"open": [{"encounter": "cove"}]}`)
}

func (p *soakPlayer) wantProgress(part string) {
	p.want(call{http.MethodPost, "/v1/campaign/progress", fmt.Sprintf(`{"rules": "road", "playthrough": %q}`, p.playthrough)}, part)
}

// wantInStory compares the results in a story, which is stored apart from the records.
func (p *soakPlayer) wantInStory(results []string) {
	var endings []string
	for _, result := range results {
		endings = append(endings, fmt.Sprintf(`{"result": %q}`, result))
	}
	p.want(get("/v1/playthroughs/"+p.playthrough+"/story"), `{"endings": [`+strings.Join(endings, ",")+`]}`)
}

// want wants a reply that holds part, which is JSON.
func (p *soakPlayer) want(sent call, part string) {
	r, answered := p.insist(p.bearer, sent)
	if answered && (!r.isOK() || jsonmatch.Subset([]byte(part), r.body) != nil) {
		p.t.Errorf("%v got %v; want %s", sent, r, part)
	}
}

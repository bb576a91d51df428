package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/test/testkit"
)

var encounters = flag.Int("encounters", testkit.Size(100, 1000), "how many encounters the soak races")

const (
	soakCallers = 32
	// A player has this many encounters, the first of them against a group.
	encountersEach = 5
	// One player in this many asks to be erased.
	erasedOneIn = 20
	// One encounter in this many has its story read.
	storyOneIn = 7
)

// The results of endings and of groupEndings, in their order.
var kernResults, groupResults = []string{"spared", "defeated", "spared"}, []string{"spared", "defeated", "mixed"}

// groupEndings are rivals for the three smugglers' fight.
var groupEndings = []string{
	`{"type": "action", "name": "bribe"}, {"type": "spare"}`,
	`{"type": "finish", "target": "all"}`,
	`{"type": "finish", "target": "lookout"}, {"type": "finish", "target": "porter"}, {"type": "spare"}`,
}

func groupEnding(playthrough string, rival int) call {
	return call{http.MethodPost, "/v1/pacifist/advance", fmt.Sprintf(
		`{"rules": "yields-when-alone", "start": {"playthrough": %q}, "events": [%s]}`, playthrough, groupEndings[rival%len(groupEndings)])}
}

// soak counts what its players have done.
type soak struct {
	*crowd
	raced, groups, erased atomic.Int64
}

// Two callers race to end each encounter in different ways, while servers are killed and players erased.
func everyEncounterEndsOnce(t *testing.T, db string) {
	s := &soak{crowd: newCrowd(t, startTogether(t, db, 2)...)}
	smugglers, err := os.ReadFile(filepath.Join(testkit.Root(t), "examples/recipes/yields-when-alone.yaml"))
	check(t, err)
	call{http.MethodPost, "/v1/rules", string(smugglers)}.succeeds(t, s.servers[0], `{}`)
	await(t, "the peer to have the rules", func() bool { return groupEnding("", 0).send(t, s.servers[1]).isOK() })

	s.start(soakCallers, (*encounters+encountersEach-1)/encountersEach, s.play)
	awaitRaced := func(goal int) {
		for raced := s.raced.Load(); raced < int64(goal); raced = s.raced.Load() {
			await(t, "an encounter to end", func() bool { return s.raced.Load() > raced })
		}
	}
	kills := 0
	for round := range *rounds {
		awaitRaced(*encounters * (round + 1) / (*rounds + 1))
		kills += s.killAndReplace(db, round)
	}
	awaitRaced(*encounters)

	s.finish(s.pick())
	for _, server := range s.servers {
		server.Kill() // a clean stop would rewrite the file, which takes minutes at full size
	}
	wantSoundFile(t, db)
	t.Logf("%d encounters raced, %d of them groups; %d erased; %d servers killed", s.raced.Load(), s.groups.Load(), s.erased.Load(), kills)
}

func (s *soak) play(player int) {
	owner := fmt.Sprint("player-", player)
	var playthroughs []string
	for n := player * encountersEach; n < min((player+1)*encountersEach, *encounters); n++ {
		playthroughs = append(playthroughs, s.race(n, owner))
	}
	if player%erasedOneIn != 0 {
		return
	}
	if r, answered := s.insist(erase("/v1/owners/" + owner)); answered && !r.isOK() {
		s.t.Errorf("erasing %s: %v", owner, r)
	}
	for _, playthrough := range playthroughs {
		s.forget(endingKey(playthrough))
		s.wantInStory(playthrough, nil)
		s.erased.Add(1)
	}
}

// race wants the ending to be one that a rival asked for.
func (s *soak) race(n int, owner string) (playthrough string) {
	playthrough = fmt.Sprint("slot-", n)
	end, results := ending, kernResults
	if n%encountersEach == 0 {
		end, results = groupEnding, groupResults
		s.groups.Add(1)
	}
	var rivals sync.WaitGroup
	for rival := range 2 {
		rivals.Go(func() { s.write(write{end(playthrough, n+rival).owned(owner), endingKey(playthrough)}) })
	}
	rivals.Wait()

	told, asked := s.toldOf(endingKey(playthrough)), []string{results[n%len(results)], results[(n+1)%len(results)]}
	switch winner := slices.IndexFunc(asked, func(result string) bool { return strings.Contains(told, " "+result+" ") }); {
	case s.t.Context().Err() != nil: // the test has failed, and these were cut short
	case winner < 0:
		s.t.Errorf("%s ended as %s, where the rivals asked for %v", playthrough, told, asked)
	case n%storyOneIn == 0:
		s.wantInStory(playthrough, []string{asked[winner]})
	}
	s.raced.Add(1)
	return playthrough
}

// wantInStory compares the results in a story, which is stored apart from the records.
func (s *soak) wantInStory(playthrough string, want []string) {
	r, answered := s.insist(get("/v1/playthroughs/" + playthrough + "/story"))
	var story struct {
		Endings []struct {
			Result string `json:"result"`
		} `json:"endings"`
	}
	err := json.Unmarshal(r.body, &story)
	var got []string
	for _, ending := range story.Endings {
		got = append(got, ending.Result)
	}
	if answered && (err != nil || !r.isOK() || !slices.Equal(got, want)) {
		s.t.Errorf("the story of %s is %v; want the results %v", playthrough, r, want)
	}
}

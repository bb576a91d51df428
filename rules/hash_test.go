package rules_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/rules"
)

// Each part in « » is words for people.
const (
	wordyBoss = `{boss: {name: Ogre, health: 9}, condition: {restraint: {seconds: 1}}«, captions: {tracking: Wait.}, labels: {run: a dash}»,
  milestones: [{progress: 0.5, name: half«, caption: Halfway.»}], endings: [{name: fled, by: run, result: escaped«, consequence: Shame.»}],
  outcomes: {spared: {rewards: [key]«, consequence: Peace.»}, defeated: {rewards: [bone]«, consequence: Quiet.»}}}`
	wordyGroup = `{foes: [{name: a, pacifist: ` + wordyBoss + `}]«, captions: {mixed: Some live.}»}`
)

func TestTheMechanicsHashIsTheHashWithNoWords(t *testing.T) {
	read := func(section string) *rules.Set {
		set, err := rules.Parse([]byte("name: a\npacifist: "+strings.NewReplacer("«", "", "»", "").Replace(section)), nil)
		if err != nil {
			t.Fatal(err)
		}
		return set
	}
	for _, section := range []string{wordyBoss, wordyGroup} {
		wordy, bare := read(section), read(regexp.MustCompile("«.*?»").ReplaceAllString(section, ""))
		stored := encode.JSON(wordy.Document())
		restored, err := rules.Restore(stored, wordy.Hash())
		if err != nil {
			t.Fatal(err)
		}
		if wordy.Hash() == bare.Hash() || wordy.MechanicsHash() != bare.Hash() || restored.MechanicsHash() != bare.Hash() {
			t.Errorf("the hashes are %s and %s, and restored %s; with no words it is %s", wordy.Hash(), wordy.MechanicsHash(), restored.MechanicsHash(), bare.Hash())
		}
		for _, change := range [][2]string{{"key", "map"}, {"Ogre", "Troll"}, {"half", "mid"}, {"seconds: 1", "seconds: 2"}} {
			if read(strings.Replace(section, change[0], change[1], 1)).MechanicsHash() == bare.Hash() {
				t.Errorf("%q leaves the mechanics hash as it was", change)
			}
		}
		if !strings.Contains(string(stored), "Peace.") || !strings.Contains(string(stored), "Halfway.") || !strings.Contains(string(stored), "Shame.") {
			t.Errorf("hashing took words out of the set: %s", stored)
		}
	}
}

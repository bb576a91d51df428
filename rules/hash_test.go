package rules_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/rules"
)

// Each part in « » is words for people.
const (
	wordyBoss = `{boss: {name: Ogre, health: 9}, condition: {then: [{restraint: {seconds: 1}}, {meter: {to: 1, changes: {pat: 1}«, name: calm»}}]}«, captions: {tracking: Wait.}, labels: {run: a dash}»,
  milestones: [{progress: 0.5, name: half«, caption: Halfway.»}], endings: [{name: fled, by: run, result: escaped«, consequence: Shame.»}],
  outcomes: {spared: {rewards: [key]«, consequence: Peace.»}, defeated: {rewards: [bone]«, consequence: Quiet.»}}}`
	wordyGroup = `{foes: [{name: a, pacifist: ` + wordyBoss + `}]«, captions: {mixed: Some live.}, boss: {name: The pack}»}`
)

func TestTheMechanicsHashLeavesOutWordsForPeople(t *testing.T) {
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
		if wordy.Hash() == bare.Hash() || wordy.MechanicsHash() != bare.MechanicsHash() || restored.MechanicsHash() != bare.MechanicsHash() {
			t.Errorf("the hashes are %s and %s, and restored %s; with no words it is %s", wordy.Hash(), wordy.MechanicsHash(), restored.MechanicsHash(), bare.MechanicsHash())
		}
		isGroup := section == wordyGroup
		if !isGroup && bare.MechanicsHash() != bare.Hash() {
			t.Errorf("a boss with no words has the hashes %s and %s", bare.Hash(), bare.MechanicsHash())
		}
		if renamed := read(strings.Replace(section, "Ogre", "Troll", 1)); (renamed.MechanicsHash() == bare.MechanicsHash()) != isGroup {
			t.Errorf("a boss's name is a target only outside a group, but %s has %s", section, renamed.MechanicsHash())
		}
		for _, change := range [][2]string{{"key", "map"}, {"half", "mid"}, {"seconds: 1", "seconds: 2"}} {
			if read(strings.Replace(section, change[0], change[1], 1)).MechanicsHash() == bare.MechanicsHash() {
				t.Errorf("%q leaves the mechanics hash as it was", change)
			}
		}
		for _, words := range []string{"Peace.", "Halfway.", "Shame.", "calm", "Ogre"} {
			if !strings.Contains(string(stored), words) {
				t.Errorf("hashing took %q out of the set: %s", words, stored)
			}
		}
	}
}

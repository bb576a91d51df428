// Package transcripts_test pins what the clients do. Every client replays each transcript in step with
// the others, against a real referee, and they must agree at every step. The steps are in verbs and checks.
package transcripts_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var seeds = flag.Int("seeds", 0, "how many seeded transcripts to play of each kind, if not 2, or 100 in the long form")

// A transcript is a list of steps, under a name that says what it shows.
type transcript struct {
	Name  string
	Steps steps
}

type step struct {
	verb     string
	argument any
	line     int
}

// steps are written as a list of objects, each of which may hold several steps in order.
type steps []step

func (s *steps) UnmarshalYAML(list *yaml.Node) error {
	for _, item := range list.Content {
		if item.Kind == yaml.AliasNode {
			item = item.Alias
		}
		switch item.Kind {
		case yaml.ScalarNode:
			*s = append(*s, step{verb: item.Value, line: item.Line})
		case yaml.SequenceNode:
			if err := s.UnmarshalYAML(item); err != nil {
				return err
			}
		default:
			for pair := range slices.Chunk(item.Content, 2) {
				next, err := readStep(pair[0], pair[1])
				if err != nil {
					return err
				}
				*s = append(*s, next)
			}
		}
	}
	return nil
}

// A block is the argument of a step that holds other steps.
type block struct {
	Times int    `yaml:",omitempty"`
	Heard string `yaml:",omitempty"`
	Steps steps
}

func readStep(key, value *yaml.Node) (step, error) {
	next := step{verb: key.Value, line: key.Line}
	if next.verb == "repeat" || next.verb == "when" {
		var inner block
		err := value.Decode(&inner)
		next.argument = inner
		return next, err
	}
	err := value.Decode(&next.argument)
	return next, err
}

func (s steps) MarshalYAML() (any, error) {
	list := make([]map[string]any, len(s))
	for i, each := range s {
		list[i] = map[string]any{each.verb: each.argument}
	}
	return list, nil
}

func (s *steps) add(verb string, argument any) { *s = append(*s, step{verb, argument, len(*s) + 1}) }

// named reads the transcripts that are written by hand, and names each with its file.
func named(t *testing.T) (all []transcript) {
	t.Helper()
	files, _ := filepath.Glob("*.yaml")
	for _, file := range files {
		var some []transcript
		if err := yaml.Unmarshal(readFile(t, file), &some); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for _, each := range some {
			all = append(all, transcript{file + "/" + each.Name, each.Steps})
		}
	}
	if len(all) == 0 {
		t.Fatal("there are no transcripts")
	}
	return all
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// All share one set of clients, which take seconds to compile and start.
func TestTranscripts(t *testing.T) {
	t.Parallel()
	clients := startClients(t)
	t.Run("named", func(t *testing.T) { playNamed(t, clients) })
	t.Run("seeded", func(t *testing.T) { playSeeded(t, clients, testkit.Size(2, 100)) })
	if unity := clients[len(clients)-1]; unity.name == "unity" {
		t.Run("unity through the library", func(t *testing.T) {
			alone := []*client{unity.withLibrary(t)}
			playNamed(t, alone)
			playSeeded(t, alone, testkit.Size(1, 5))
		})
	}
}

func playNamed(t *testing.T, clients []*client) {
	for _, each := range named(t) {
		t.Run(each.Name, func(t *testing.T) {
			if err := play(t, clients, each.Steps); err != nil {
				t.Error(err)
			}
		})
	}
}

func playSeeded(t *testing.T, clients []*client, usualSeeds int) {
	for kind, write := range map[string]func(*testing.T, *rand.Rand) steps{"timing": timingSteps, "turns": turnsSteps, "saves": savesSteps, "damage": damageSteps} {
		for seed := range uint64(cmp.Or(*seeds, usualSeeds)) {
			name := fmt.Sprintf("%s/%d", kind, seed)
			t.Run(name, func(t *testing.T) {
				written := write(t, rand.New(rand.NewPCG(seed, 0)))
				if err := play(t, clients, written); err != nil {
					text, _ := yaml.Marshal([]transcript{{name, written}})
					t.Errorf("%v\nTo keep this transcript, save it beside the others:\n%s", err, text)
				}
			})
		}
	}
}

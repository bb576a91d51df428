package registry

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/stored"
)

// game is a campaign of so many fights, and then their files.
func game(fights int) []*File {
	files := []*File{{Path: "game.yaml", Text: []byte("name: game\ncampaign:\n  fights:\n")}}
	for i := range fights {
		name := fmt.Sprint("boss-", i)
		files[0].Text = fmt.Appendf(files[0].Text, "    - {name: %s}\n", name)
		files = append(files, &File{Path: name + ".yaml", Text: fmt.Appendf(nil, "name: %s\nextends: kern\n", name)})
	}
	return files
}

func TestASpareMattersOnlyIfItsNameIsNeeded(t *testing.T) {
	files := game(2)
	broken := &File{Path: "other.yaml", Text: []byte("name: other\npacifist: [")}
	namesake := &File{Path: "package.json", Text: []byte(`{"name": "game", "private": true}`)}
	copied := &File{Path: "copy.yaml", Text: files[2].Text}
	InMemory().LoadAll(t.Context(), files[:1], files[1], files[2], broken, namesake, copied)
	for _, f := range append(files, broken, namesake) {
		if f.Err != nil {
			t.Errorf("%s: %v", f.Path, f.Err)
		}
	}
	if copied.Err == nil || !strings.Contains(copied.Err.Error(), "boss-1.yaml is also called boss-1") {
		t.Errorf("the copy got %v", copied.Err)
	}
}

// additions is a store that notes the order of publishing.
type additions struct {
	*memory
	names []string
}

func (a *additions) AddVersion(ctx context.Context, v stored.Version, makeCurrent bool) (stored.Version, bool, error) {
	a.names = append(a.names, v.Name)
	return a.memory.AddVersion(ctx, v, makeCurrent)
}

func TestACampaignIsStoredAfterItsFights(t *testing.T) {
	store := &additions{memory: newMemory()}
	newRegistry(store, nil).PublishAll(t.Context(), game(2))
	if got := strings.Join(store.names, " "); got != "boss-0 boss-1 game" {
		t.Errorf("stored %s", got)
	}
}

// BenchmarkFolderGrowth should take ten times as long for ten times the fights.
func BenchmarkFolderGrowth(b *testing.B) {
	for _, fights := range []int{100, 1000} {
		b.Run(fmt.Sprint(fights), func(b *testing.B) {
			for b.Loop() {
				if !InMemory().PublishAll(b.Context(), game(fights)) {
					b.Fatal("the folder was refused")
				}
			}
		})
	}
}

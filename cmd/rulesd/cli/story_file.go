package cli

import (
	"io"
	"strings"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/rules"
)

// savedGame is what a client saves. Its other fields are named, so that a file which is something else is refused.
type savedGame struct {
	campaign.Past
	Format      int        `json:"format"`
	Playthrough string     `json:"playthrough" read:"required"`
	ID          decode.Raw `json:"id"`
	Online      decode.Raw `json:"online"`
	Owner       decode.Raw `json:"owner"`
	Open        decode.Raw `json:"open"`
}

// storyFile is the past that --story names.
type storyFile struct {
	campaign.Past
	// told is its story, even where only its endings give that.
	told story.Tally
}

// readStory takes the story route's reply, or a saved game.
func readStory(stdin io.Reader, path string) (file storyFile, err error) {
	in, err := readInput(stdin, path)
	if err != nil {
		return file, err
	}
	var saved savedGame
	if err = decode.Read(in.text, &saved); saved.Format == 0 {
		saved = savedGame{}
		err = decode.Read(in.text, &saved.Past)
	}
	if err != nil {
		return file, in.locate(err)
	}
	// A campaign with no fights finds the same mistakes as any other, and here they get this file's lines.
	game, err := new(campaign.Core).Resume(&saved.Past)
	if err != nil {
		return file, in.locate(err)
	}
	return storyFile{saved.Past, game.Story}, nil
}

// noteStrangers names the encounters of a past that are no fight of a campaign. A game may have such encounters,
// but so may a story with a slip in it, which would have that fight played again.
func noteStrangers(stderr io.Writer, set *rules.Set, past *campaign.Past) {
	fights := map[string]bool{}
	for _, fight := range set.Campaign().Fights {
		fights[names.Fold(fight.Name)] = true
	}
	var strangers []string
	for _, ended := range past.Endings {
		if name, _, _ := strings.Cut(ended.Encounter, "#"); !fights[names.Fold(name)] {
			strangers = append(strangers, name)
		}
	}
	if len(strangers) > 0 {
		console.New(stderr).Linef("note: these encounters of the story are not fights of %s: %s", set, names.Few(names.Distinct(strangers)))
	}
}

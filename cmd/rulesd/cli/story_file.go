package cli

import (
	"io"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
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
	told []story.Count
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
	file.Past = saved.Past
	for _, flag := range names.Sorted(game.Story) {
		file.told = append(file.told, story.Count{Flag: flag, Count: game.Story[flag]})
	}
	return file, nil
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// checkRequest is the body of either route. Its rules decide which.
type checkRequest struct {
	proof.Request
	Assists pacifist.Assists `json:"assists,omitzero"`
}

// checked is the report on a boss, a campaign or a folder.
type checked struct {
	ok        bool
	report    any
	printText func(*console.Writer)
	csv       func() string
	// svg is nil unless there is one campaign to draw.
	svg func() string
}

// MarshalJSONTo writes the report alone.
func (c *checked) MarshalJSONTo(to *jsontext.Encoder) error { return json.MarshalEncode(to, c.report) }

// checker is the state of one check command.
type checker struct {
	cmd            *cobra.Command
	storyPath, svg string
	events         bool
	story          storyFile
	// dir is empty unless the argument is a folder.
	dir string
}

func checkCommand() *cobra.Command {
	c := &checker{cmd: &cobra.Command{
		Use:   "check [FILE]",
		Short: "Prove that a boss can be spared, or that each ending of a campaign can be reached",
		Long: fmt.Sprintf(`
A boss's ways to end are raced against hazards. A campaign's report also lists the choices
that forfeit an ending. Its file finds its fights in the files beside it, and then in --db.
A folder stands for every document in and below it, and they may name each other.
There, a file hides a published set of its name, and a mercy set need only be valid. A boss in none of
the folder's campaigns gets a warning if it asks for a story flag that neither the folder nor --story gives.
A folder's JSON has ok and documents, each with its file, ok, errors, warnings, and a boss or a campaign.
It exits with %d if any rules are not ok. Warnings do not count.`, exitTestsFailed),
		Example: `  rulesd check kern --set choice.tie=lethal
  rulesd check warden.yaml
  rulesd check pilgrimage.yaml --svg map.svg
  rulesd check ./rules --story save.json`,
	}}
	flags := c.cmd.Flags()
	flags.StringVar(&c.storyPath, "story", "", "start a campaign from the story or saved game in this `file`, or - for standard input")
	flags.BoolVar(&c.events, "events", false, "with --json, give the events that play each step of a campaign's paths")
	flags.StringVar(&c.svg, "svg", "", "also draw a campaign's map in this `file`")
	return labCommand[checkRequest, checked]{
		begin:     c.begin,
		amend:     c.amend,
		subject:   func(request *checkRequest) subject { return subjectOf(&request.Subject) },
		run:       c.run,
		printText: func(out *console.Writer, reply *checked) { reply.printText(out) },
		csv:       func(reply *checked) string { return reply.csv() },
		finish:    c.finish,
	}.build(c.cmd)
}

func (c *checker) begin(args []string) (isWhole bool, err error) {
	flags, isPiped := c.cmd.Flags(), c.storyPath == stdinPath
	if len(args) > 0 && isFolder(args[0]) {
		c.dir = args[0]
		err = c.refuse("one rule set, and "+c.dir+" is a folder", "rules", "set")
	}
	switch {
	case err != nil:
		return false, err
	case c.events && flags.Lookup("json").Value.String() != "true":
		return false, usageErrorf("--events shows only in JSON; add --json")
	case isPiped && slices.Contains(append(args, flags.Lookup("rules").Value.String()), stdinPath):
		return false, errStdinTwice
	case c.storyPath != "":
		c.story, err = readStory(c.cmd.InOrStdin(), c.storyPath)
	}
	return c.dir != "" || isPiped && len(args) == 0, err
}

// refuse is nil unless one of the flags was given.
func (c *checker) refuse(onlyFor string, flags ...string) error {
	if i := slices.IndexFunc(flags, c.cmd.Flags().Changed); i >= 0 {
		return usageErrorf("--%s is for %s; leave it out", flags[i], onlyFor)
	}
	return nil
}

func (c *checker) amend(request *checkRequest) error {
	if c.storyPath != "" {
		request.Past = c.story.Past
	}
	request.Events = request.Events || c.events
	return nil
}

func (c *checker) run(ctx context.Context, ws *workspace, request *checkRequest) (*checked, error) {
	if c.dir != "" {
		return c.checkFolder(ctx, ws, request.Request)
	}
	set, err := ws.Lab.Find(ctx, lookup.AnySystem, request.Subject)
	switch {
	case err != nil:
		return nil, err
	case set.System() == rules.Campaign:
		return checkCampaign(ctx, ws, set, request)
	}
	if err := c.refuse("a campaign, which "+set.String()+" is not", "story", "events", "svg"); err != nil {
		return nil, err
	}
	return checkBoss(ctx, ws, set, request)
}

func (c *checker) finish(reply *checked) error {
	if c.svg != "" && reply.svg == nil {
		return &exitError{exitTestsFailed, errors.New("--svg: no campaign could be checked, so no map was drawn")}
	}
	if err := writePlot(c.svg, reply.svg); err != nil || reply.ok {
		return err
	}
	return &exitError{code: exitTestsFailed}
}

func checkBoss(ctx context.Context, ws *workspace, set *rules.Set, request *checkRequest) (*checked, error) {
	for _, field := range []struct {
		pointer string
		isGiven bool
	}{{"/endings", len(request.Endings) > 0}, {"/events", request.Events}} {
		if field.isGiven {
			return nil, fault.At(fault.InvalidRequest, field.pointer, "is for a campaign, which %s is not; leave it out", set)
		}
	}
	// Races make much garbage and keep little, so by default collecting it is a third of their time.
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(400)
		defer debug.SetGCPercent(usual)
	}
	report, err := call(ctx, ws, author.Check, &check.Request{Subject: request.Subject, Assists: request.Assists, Story: request.Story})
	if err != nil {
		return nil, err
	}
	return &checked{
		ok: report.OK, report: report,
		printText: func(out *console.Writer) { render.Check(out, report) },
		csv:       func() string { return render.CheckCSV(report) },
	}, nil
}

func checkCampaign(ctx context.Context, ws *workspace, set *rules.Set, request *checkRequest) (*checked, error) {
	if request.Assists != (pacifist.Assists{}) {
		return nil, fault.At(fault.InvalidRequest, "/assists", "is for a boss, and %s is a campaign; leave it out", set)
	}
	noteStrangers(ws.stderr(), set, &request.Past)
	report, err := call(ctx, ws, author.CheckCampaign, &request.Request)
	if err != nil {
		return nil, err
	}
	return &checked{
		ok: report.OK, report: report,
		printText: func(out *console.Writer) { render.Campaign(out, report) },
		csv:       func() string { return render.CampaignCSV(report) },
		svg:       func() string { return render.CampaignSVG(set.Campaign(), report) },
	}, nil
}

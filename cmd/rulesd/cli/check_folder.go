package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/rules"
)

// checkFolder asks each campaign what request does. A file that fails does not stop the others.
func (c *checker) checkFolder(ctx context.Context, ws *workspace, request proof.Request) (*checked, error) {
	files := gatherRuleFiles(nil, c.dir)
	if len(files) == 1 && files[0].Path == c.dir {
		return nil, files[0].Err
	}
	files = slices.DeleteFunc(files, func(f *registry.File) bool { return isSameFile(f.Path, c.storyPath) })
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds nothing but the story; name the folder of the rules", c.dir)
	}
	folder := ws.Registry.LoadAll(ctx, files)
	ws.study(folder)
	for _, f := range files {
		f.Err = cmp.Or(f.Err, folder.Clash(f))
	}
	if err := c.refuseIdleFlags(files); err != nil {
		return nil, err
	}

	documents, err := checkEach(ctx, ws, files, request)
	if err != nil {
		return nil, err
	}
	if err := c.warnOfFlags(ctx, folder, files, documents); err != nil {
		return nil, err
	}
	report := &render.FolderReport{Documents: documents}
	report.OK = !slices.ContainsFunc(report.Documents, func(d render.DocumentReport) bool { return !d.OK })
	reply := &checked{
		ok: report.OK, report: report,
		printText: func(out *console.Writer) { render.Folder(out, report) },
		csv:       func() string { return render.FolderCSV(report) },
	}
	for i, d := range report.Documents {
		if d.Campaign != nil {
			noteStrangers(ws.stderr(), files[i].Draft.Set, &request.Past)
			reply.svg = func() string { return render.CampaignSVG(files[i].Draft.Campaign(), d.Campaign) }
		}
	}
	return reply, nil
}

func isSameFile(a, b string) bool {
	one, _ := os.Stat(a) // A file that is not there is the same as no other.
	other, _ := os.Stat(b)
	return os.SameFile(one, other)
}

// refuseIdleFlags allows that a file with a mistake may be a campaign, so that the mistake is reported.
func (c *checker) refuseIdleFlags(files []*registry.File) error {
	campaigns, unread := 0, 0
	for _, f := range files {
		switch {
		case f.Draft == nil:
			unread++
		case f.Draft.System() == rules.Campaign:
			campaigns++
		}
	}
	switch {
	case campaigns+unread == 0:
		return c.refuse("a campaign, and "+c.dir+" has none", "events", "svg")
	case campaigns > 1:
		return c.refuse(fmt.Sprintf("one campaign, and %s has %d", c.dir, campaigns), "svg")
	}
	return nil
}

// checkEach uses every core, and has the bar count files.
func checkEach(ctx context.Context, ws *workspace, files []*registry.File, request proof.Request) ([]render.DocumentReport, error) {
	reports := make([]render.DocumentReport, len(files))
	ws.Lab.Options.Progress = nil
	var mu sync.Mutex
	var done int
	return reports, ws.Lab.Options.Each(ctx, len(files), func(ctx context.Context, i int) error {
		reports[i] = checkDocument(ctx, ws, files[i], request)
		mu.Lock()
		defer mu.Unlock()
		done++
		ws.labOptions.Progress(done, len(files))
		return ctx.Err() // Any other failure is in its report.
	})
}

func checkDocument(ctx context.Context, ws *workspace, f *registry.File, request proof.Request) render.DocumentReport {
	report, err := render.DocumentReport{File: f.Path}, cmp.Or(f.Err, ctx.Err())
	if f.Draft != nil {
		report.Rules, report.System, report.Notes = f.Draft.String(), f.Draft.System(), f.Draft.Notes()
	}
	request.Subject = lab.Subject{Document: string(f.Text)}
	switch {
	case err != nil:
	case report.System == rules.Pacifist:
		report.Boss, err = call(ctx, ws, author.Check, &check.Request{Subject: request.Subject})
	case report.System == rules.Campaign:
		report.Campaign, err = call(ctx, ws, author.CheckCampaign, &request)
	}
	report.Errors = mistakesOf(err)
	report.OK = err == nil && (report.Boss == nil || report.Boss.OK) && (report.Campaign == nil || report.Campaign.OK)
	return report
}

// warnOfFlags is for the bosses that no campaign uses. A campaign's own check knows better what its fights can be told.
func (c *checker) warnOfFlags(ctx context.Context, folder *registry.Folder, files []*registry.File, reports []render.DocumentReport) error {
	var askers, givers []*rules.Set
	used := map[string]bool{}
	for _, f := range files {
		if f.Draft == nil || f.Draft.System() != rules.Campaign {
			continue
		}
		for _, fight := range f.Draft.Campaign().Fights {
			set, err := folder.Find(ctx, fight.Rules)
			if err != nil {
				return err
			}
			givers, used[set.Name()] = append(givers, set), true
		}
	}
	// A warning names a set and not its version, so only the one that the name stands for is asked.
	asked := map[string]*render.DocumentReport{}
	for i, f := range files {
		if f.Draft == nil || f.Draft.System() != rules.Pacifist {
			continue
		}
		givers = append(givers, f.Draft.Set)
		if current, _ := folder.Find(ctx, f.Draft.Name()); current == f.Draft.Set && !used[current.Name()] {
			askers, asked[current.Name()] = append(askers, current), &reports[i]
		}
	}
	for _, warning := range proof.FlagsNeverGiven(askers, givers, c.story.told) {
		report := asked[warning.Fight]
		report.Warnings = append(report.Warnings, warning)
	}
	return nil
}

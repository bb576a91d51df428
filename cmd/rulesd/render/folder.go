package render

import (
	"fmt"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/rules"
)

// FolderReport is the check of every document in a folder.
type FolderReport struct {
	OK        bool             `json:"ok"`
	Documents []DocumentReport `json:"documents"`
}

// DocumentReport is the check of one of them.
type DocumentReport struct {
	File string `json:"file"`
	// Rules and System are empty for a document that could not be read.
	Rules  string       `json:"rules"`
	System rules.System `json:"system"`
	OK     bool         `json:"ok"`
	// Errors are what kept it from being checked.
	Errors []fault.Field `json:"errors"`
	Notes  []string      `json:"notes"`
	// Warnings are those that only the whole folder shows.
	Warnings []proof.Warning `json:"warnings"`
	Boss     *check.Report   `json:"boss,omitzero"`
	Campaign *proof.Report   `json:"campaign,omitzero"`
}

// Place is FILE:LINE, which editors can follow, or the file alone for a mistake with no line.
func Place(path string, mistake fault.Field) string {
	if mistake.Line == 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, mistake.Line)
}

// Folder gives a sound boss one line. The campaigns come last, since they have the most to say.
func Folder(out *console.Writer, f *FolderReport) {
	p := page{out}
	var failed []string
	for i := range f.Documents {
		d := &f.Documents[i]
		if d.Campaign == nil {
			p.document(d)
		}
		if !d.OK {
			failed = append(failed, d.File)
		}
	}
	for i := range f.Documents {
		if d := &f.Documents[i]; d.Campaign != nil {
			p.gap()
			p.document(d)
		}
	}
	p.gap()
	if f.OK {
		p.Linef("%s: %s.", counted(len(f.Documents), "document"), okOrNot(true))
	} else {
		p.Linef("%s, %s %s: %s", counted(len(f.Documents), "document"), count(len(failed)), okOrNot(false), names.Few(failed))
	}
}

func (p page) document(d *DocumentReport) {
	title, rest := d.File, ""
	if d.Rules != "" {
		title += " (" + d.Rules + ")"
	}
	switch {
	case d.Campaign != nil:
		rest = " " + d.Campaign.Message
	case d.OK && d.Boss != nil && len(d.Boss.Warnings) > 0:
		var codes []string
		for _, warning := range d.Boss.Warnings {
			codes = append(codes, warning.Code)
		}
		rest = " Warnings: " + listed(names.Distinct(codes)) + "."
	}
	p.Linef("%s: %s.%s", title, okOrNot(d.OK), rest)
	for _, f := range d.findings() {
		switch {
		case f.isDetail:
		case f.kind == "error":
			p.Linef("%s", f.message)
		default:
			p.Linef("  %s: %s", strings.TrimSpace(f.kind+" "+f.code), f.message)
		}
	}
	if d.Campaign != nil {
		p.campaign(d.Campaign)
	}
}

// FolderCSV has a row for each document, and then one for each of its errors, notes, problems, forfeits and warnings.
func FolderCSV(f *FolderReport) string {
	sheet := newSheet("file", "rules", "system", "ok", "kind", "code", "message")
	for _, d := range f.Documents {
		for _, found := range append([]finding{{kind: "document"}}, d.findings()...) {
			sheet.add(d.File, d.Rules, d.System, d.OK, found.kind, found.code, found.message)
		}
	}
	return sheet.String()
}

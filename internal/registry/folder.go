package registry

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// File is one of several documents, and what became of it.
type File struct {
	Path string
	Text []byte

	Draft       *Draft
	Publication *Publication
	Err         error

	heading heading
	started bool
}

// heading is what a document calls itself.
type heading struct {
	Name    string `json:"name" read:"literal"`
	Version string `json:"version" read:"literal"`
}

var nameLine = regexp.MustCompile(`(?m)^name:[ "']*([\w.-]+)`)

// readHeadings finds the name even of YAML that does not parse, so that a mistake is blamed on the right set.
func readHeadings(files []*File) {
	for _, f := range files {
		var h heading
		_ = decode.Read(f.Text, &h) // Every other field is unknown here; loading reports the real mistakes.
		if h.Name == "" {
			if line := nameLine.FindSubmatch(f.Text); line != nil {
				h.Name = string(line[1])
			}
		}
		f.heading = heading{names.Fold(h.Name), names.Fold(h.Version)}
	}
}

// LoadAll gives each file its Draft or its Err. The files may extend each other and name each other as foes, in any order.
func (r *Registry) LoadAll(ctx context.Context, files []*File) {
	readHeadings(files)
	for _, f := range files {
		r.loadAmong(ctx, f, files)
	}
}

func (r *Registry) loadAmong(ctx context.Context, f *File, files []*File) {
	if f.started || f.Err != nil {
		return
	}
	f.started = true
	f.Draft, f.Err = r.load(ctx, f.Text, func(ref string) (*rules.Set, error) {
		base := f.baseAmong(files, ref)
		if base == nil {
			return r.Find(ctx, ref)
		}
		r.loadAmong(ctx, base, files)
		if base.Draft == nil {
			return nil, fault.New(fault.InvalidRequest, "%s has a mistake, or needs this file in turn; fix that first", base.Path)
		}
		if !lookup.Matches(ref, base.Draft.Set) {
			return r.Find(ctx, ref)
		}
		return base.Draft.Set, nil
	})
}

// baseAmong returns the highest of the files that ref may stand for, or nil.
// For f, its own name stands only for earlier versions.
func (f *File) baseAmong(files []*File, ref string) *File {
	name, version, _ := rules.SplitRef(ref)
	return highest(files, func(h heading) bool {
		switch {
		case h.Name != name || h == f.heading:
			return false
		case version != "":
			return h.Version == version || h.Version == ""
		}
		return name != f.heading.Name || compareVersions(h.Version, f.heading.Version) < 0
	})
}

func highest(files []*File, wanted func(heading) bool) (top *File) {
	for _, f := range files {
		if wanted(f.heading) && (top == nil || compareVersions(f.heading.Version, top.heading.Version) > 0) {
			top = f
		}
	}
	return top
}

// PublishAll publishes the files if all of them are sound, and none otherwise.
// It gives each its Publication or its Err, and reports whether all went well.
//
// A name's highest version among them becomes current if it is new, so a
// rollback outlasts a restart with the same files.
func (r *Registry) PublishAll(ctx context.Context, files []*File) (ok bool) {
	readHeadings(files)
	r.checkAll(ctx, files)
	return !slices.ContainsFunc(files, (*File).failed) && r.addAll(ctx, files)
}

func (f *File) failed() bool { return f.Err != nil }

// checkAll loads files whose headings have been read, and gives an Err to each that could not be published.
func (r *Registry) checkAll(ctx context.Context, files []*File) {
	for _, f := range files {
		r.loadAmong(ctx, f, files)
	}
	for i, f := range files {
		if f.Err == nil {
			f.Err = cmp.Or(CheckAmongFiles(f, files[:i]), r.checkPublishable(ctx, f.Draft))
		}
	}
}

func (r *Registry) addAll(ctx context.Context, files []*File) (ok bool) {
	ordered := slices.Clone(files)
	slices.SortStableFunc(ordered, func(a, b *File) int { return compareVersions(a.Draft.Version(), b.Draft.Version()) })
	for _, f := range ordered {
		_, err := r.Find(ctx, f.Draft.String())
		promote := fault.Is(err, fault.UnknownRules) && f == highest(files, func(h heading) bool { return h.Name == f.heading.Name })
		f.Publication, f.Err = r.add(ctx, f.Draft, promote)
		if f.Err != nil {
			return false
		}
	}
	return true
}

// checkPublishable gives the error that publishing a draft would.
func (r *Registry) checkPublishable(ctx context.Context, d *Draft) error {
	versions, err := r.versionsOf(ctx, d.Name())
	if err != nil {
		return err
	}
	return cmp.Or(d.file.Locate(r.conflict(d.Set, versions)), r.requirePassing(ctx, d))
}

// CheckAmongFiles refuses files of one name that cannot be told apart, or that would take turns as its newest version.
func CheckAmongFiles(f *File, others []*File) error {
	for _, other := range others {
		switch {
		case other.Draft == nil || other.heading.Name != f.heading.Name:
		case other.Draft.System() != f.Draft.System():
			return fault.At(fault.InvalidRules, "/name", "%s gives this name to %s rules; use another name", other.Path, other.Draft.System())
		case other.Draft.numbered || f.Draft.numbered || other.Draft.Version() == f.Draft.Version():
			return fault.At(fault.InvalidRules, "/version", "%s is also called %s; give each of them a version of its own", other.Path, f.heading.Name)
		}
	}
	return nil
}

var digitRuns = regexp.MustCompile(`[0-9]+`)

// compareVersions puts 1.9 before 1.10, by padding each number to one width.
func compareVersions(a, b string) int {
	pad := func(digits string) string { return strings.Repeat("0", max(0, 64-len(digits))) + digits }
	return strings.Compare(digitRuns.ReplaceAllStringFunc(a, pad), digitRuns.ReplaceAllStringFunc(b, pad))
}

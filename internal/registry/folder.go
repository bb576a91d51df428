package registry

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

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

// Folder finds a set among some files first, and then in its registry. It is safe for concurrent use.
type Folder struct {
	registry *Registry
	// byName has the files of each name, in the order in which they were given.
	byName map[string][]*File

	mu sync.Mutex
	// published has each set that was found in the database, as often as it was.
	published []string
}

func byName(files []*File) map[string][]*File {
	index := map[string][]*File{}
	for _, f := range files {
		index[f.heading.Name] = append(index[f.heading.Name], f)
	}
	return index
}

// LoadAll gives each file its Draft or its Err. The files may extend each other and name each other as foes or fights, in any order.
// They may name the spares too. A spare gets a Draft or an Err only if its name is needed.
func (r *Registry) LoadAll(ctx context.Context, files []*File, spares ...*File) *Folder {
	all := slices.Concat(files, spares)
	readHeadings(all)
	d := &Folder{registry: r, byName: byName(all)}
	for _, f := range files {
		d.load(ctx, f)
	}
	needed := map[string]bool{}
	for _, f := range spares {
		needed[f.heading.Name] = needed[f.heading.Name] || f.started
	}
	// Nobody chose the spares, so one must not stand in for its copy in silence.
	apart := &Folder{byName: byName(spares)}
	for _, f := range spares {
		if needed[f.heading.Name] {
			d.load(ctx, f)
			f.Err = cmp.Or(f.Err, apart.Clash(f))
		}
	}
	return d
}

// Find is [Registry.Find], where a file hides a published set of its name.
func (d *Folder) Find(ctx context.Context, ref string) (*rules.Set, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.findFor(ctx, new(File), ref)
}

// Load is [Registry.Load], for a document that may name the files.
func (d *Folder) Load(ctx context.Context, text []byte) (*rules.Set, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	f := &File{Text: text}
	readHeadings([]*File{f})
	d.load(ctx, f)
	if f.Err != nil {
		return nil, f.Err
	}
	return f.Draft.Set, nil
}

// Published lists the sets that came from the database, since no file had them.
func (d *Folder) Published() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return names.Distinct(d.published)
}

func (d *Folder) load(ctx context.Context, f *File) {
	if f.started || f.Err != nil {
		return
	}
	f.started = true
	f.Draft, f.Err = d.registry.load(ctx, f.Text, func(ref string) (*rules.Set, error) { return d.findFor(ctx, f, ref) })
}

func (d *Folder) findFor(ctx context.Context, asker *File, ref string) (*rules.Set, error) {
	name, version, err := rules.SplitRef(ref)
	if err != nil {
		return nil, err
	}
	if base := asker.baseAmong(d.byName[name], version); base != nil {
		d.load(ctx, base)
		if base.Draft == nil {
			return nil, fault.New(fault.InvalidRequest, "%s has a mistake, or needs this file in turn; fix that first", base.Path)
		}
		if lookup.Matches(ref, base.Draft.Set) {
			return base.Draft.Set, nil
		}
	}
	set, err := d.registry.Find(ctx, ref)
	switch {
	case err == nil && !d.registry.isBuiltin(name):
		d.published = append(d.published, set.String())
	case fault.Is(err, fault.UnknownRules) && name != asker.heading.Name:
		err = cmp.Or(d.explainUnknown(asker, name, version), err)
	}
	return set, err
}

// explainUnknown is nil unless one of the files may have been meant.
func (d *Folder) explainUnknown(asker *File, name, version string) error {
	if namesakes := d.byName[name]; len(namesakes) > 0 {
		return fault.New(fault.UnknownRules, "%s has another version of %s than %s; leave the version out, or give that file this one", namesakes[0].Path, name, version)
	}
	others := slices.DeleteFunc(slices.Collect(maps.Keys(d.byName)), func(other string) bool { return other == "" || other == asker.heading.Name })
	if _, near := names.Nearest(name, others); near && version == "" {
		return fault.New(fault.UnknownRules, "%s", names.Unknown("rule set", name, others))
	}
	return nil
}

// Clash refuses a file that cannot be told from an earlier one of its name, or that would take turns with it as the newest version.
func (d *Folder) Clash(f *File) error {
	for _, other := range d.byName[f.heading.Name] {
		switch {
		case other == f || f.Draft == nil:
			return nil
		case other.Draft == nil:
		case other.Draft.System() != f.Draft.System():
			return fault.At(fault.InvalidRules, "/name", "%s gives this name to %s rules; use another name", other.Path, other.Draft.System())
		case other.Draft.numbered || f.Draft.numbered || other.Draft.Version() == f.Draft.Version():
			return fault.At(fault.InvalidRules, "/version", "%s is also called %s; give each of them a version of its own", other.Path, f.heading.Name)
		}
	}
	return nil
}

// baseAmong returns the highest of one name's files that a version, which may be empty, can stand for, or nil.
// For f, its own name stands only for earlier versions.
func (f *File) baseAmong(namesakes []*File, version string) *File {
	return highest(namesakes, func(h heading) bool {
		switch {
		case h == f.heading:
			return false
		case version != "":
			return h.Version == version || h.Version == ""
		}
		return h.Name != f.heading.Name || compareVersions(h.Version, f.heading.Version) < 0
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

var digitRuns = regexp.MustCompile(`[0-9]+`)

// compareVersions puts 1.9 before 1.10, by padding each number to one width.
func compareVersions(a, b string) int {
	pad := func(digits string) string { return strings.Repeat("0", max(0, 64-len(digits))) + digits }
	return strings.Compare(digitRuns.ReplaceAllStringFunc(a, pad), digitRuns.ReplaceAllStringFunc(b, pad))
}

package registry

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/rules"
)

const (
	// maxReasonBytes is how much of a file's mistakes a caller is told. The log has them all.
	maxReasonBytes = 500
	// archivePrefix files shipped sets under names that no document can have, so that none is ever taken for a published version.
	archivePrefix = "shipped/"
)

// shipment is what a registry of a game's own folder has beside that folder's sound files.
type shipment struct {
	// database has the rules of earlier launches, which are found only by a snapshot's hash.
	database *Registry
	leftOut  []*File
}

var errShipped = fault.New(fault.NameReserved, "this server plays only the folder that it was given as --shipped-rules; change the files there, and start it again")

// Shipped returns a registry of the built-in sets and of exactly these files, which is the same on every machine,
// whatever store holds. A file with a mistake gets its Err and is left out. Call [Registry.Archive] next.
func Shipped(ctx context.Context, store Store, files []*File) (*Registry, error) {
	earlier, err := New(ctx, store)
	if err != nil {
		return nil, err
	}
	readHeadings(files)
	// A later release's new built-in must not take the place of a game's own boss.
	own := make([]stored.Version, len(files))
	for i, f := range files {
		own[i].Name = f.heading.Name
	}
	r := newRegistry(newMemory(), own)
	r.checkAll(ctx, files)
	r.addAll(ctx, slices.DeleteFunc(slices.Clone(files), (*File).failed))
	r.shipped = &shipment{earlier, slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return !f.failed() })}
	return r, nil
}

// Archive keeps the pacifist sets among files, so that a fight begun under one can go on after the folder has changed.
// Each is filed under its hash, since its own version may stand for other content in an earlier or later launch.
func (r *Registry) Archive(ctx context.Context, files []*File) error {
	store := r.shipped.database.store
	for _, f := range files {
		if f.failed() || f.Draft.System() != rules.Pacifist {
			continue
		}
		d := f.Draft
		_, _, err := store.AddVersion(ctx, stored.Version{
			Name: archivePrefix + d.Name(), Version: d.Hash(), System: string(d.System()), Hash: d.Hash(), Document: encode.JSON(d.Document()),
		}, false)
		if err != nil {
			return err
		}
	}
	return nil
}

// checkLeftOut refuses a name of which any file has a mistake, or it might stand for an older one in silence.
func (s *shipment) checkLeftOut(name, version string) error {
	for _, f := range s.leftOut {
		if f.heading.Name == name && (version == "" || version == f.heading.Version) {
			return fault.New(fault.UnknownRules, "%s", f.whyLeftOut())
		}
	}
	return nil
}

func (f *File) whyLeftOut() string {
	return f.Path + " was left out of the shipped rules: " + names.Shorten(f.Err.Error(), maxReasonBytes)
}

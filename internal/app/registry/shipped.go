package registry

import (
	"context"
	"errors"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/rules"
)

// maxReasonBytes is how much of a file's mistakes a caller is told. The log has them all.
const maxReasonBytes = 500

// shipment is what a registry of a game's own folder has beside that folder's sound files.
type shipment struct {
	// archive has the rules of earlier launches, which are found only by a snapshot's hash.
	archive *Registry
	leftOut []*File
}

var errShipped = fault.New(fault.NameReserved, "this server plays only the folder that it was given as --shipped-rules; change the files there, and start it again")

// Shipped returns a registry of the built-in sets and of exactly these files, which is the same on every machine,
// whatever archive holds. A file with a mistake gets its Err and is left out. Call [Registry.Archive] next.
func Shipped(ctx context.Context, archive Store, files []*File) (*Registry, error) {
	earlier, err := New(ctx, archive)
	if err != nil {
		return nil, err
	}
	r := InMemory()
	r.checkAll(ctx, files)
	r.addAll(ctx, slices.DeleteFunc(slices.Clone(files), (*File).failed))
	r.shipped = &shipment{earlier, slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return !f.failed() })}
	return r, nil
}

// Archive keeps the pacifist sets among files, so that a fight begun under one can go on after the folder has changed.
// Each is filed under its hash, since its own version may stand for other content in an earlier or later launch.
func (r *Registry) Archive(ctx context.Context, files []*File) (err error) {
	store := r.shipped.archive.store
	for _, f := range files {
		if f.failed() || f.Draft.System() != rules.Pacifist {
			continue
		}
		d := f.Draft
		_, _, failure := store.AddVersion(ctx, stored.Version{
			Name: d.Name(), Version: d.Hash(), System: string(d.System()), Hash: d.Hash(), Document: encode.JSON(d.Document()),
		}, false)
		if fault.Is(failure, fault.StorageUnavailable) { // the rest would each wait as long
			return failure
		}
		err = errors.Join(err, failure)
	}
	return err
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

package cli

import (
	"context"
	"time"

	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/storage"
)

// A host stops at any fault in its database or its rules, for its operator to mend. A game, which has none, goes on.

func (c *serveConfig) openStore(ctx context.Context, log zerolog.Logger) (store *storage.Store, err error) {
	slow := time.AfterFunc(2*time.Second, func() { log.Info().Msg("still opening the database: one from an earlier release is migrated first") })
	defer slow.Stop()
	var aside *storage.SetAside
	if c.replaceDB {
		store, aside, err = storage.OpenOrReplace(ctx, c.db)
	} else {
		store, err = storage.Open(ctx, c.db)
	}
	if aside != nil {
		log.Warn().Err(aside.Cause).Str("folder", aside.Folder).Msg("the database could not be used, and was set aside")
	}
	if err == nil && store.Migrated() {
		log.Warn().Msg(migratedNote)
	}
	return store, err
}

func (c *serveConfig) openRegistry(ctx context.Context, store *storage.Store, log zerolog.Logger) (*registry.Registry, error) {
	if c.shippedDir == "" {
		return registry.New(ctx, store)
	}
	versions, err := registry.Shipped(ctx, store, c.ruleFiles)
	if err != nil {
		return nil, err
	}
	if err := versions.Archive(ctx, c.ruleFiles); err != nil {
		log.Error().Err(err).Msg("the shipped rules could not all be kept, so a fight begun now may start again after a patch")
	}
	return versions, nil
}

func (c *serveConfig) publishRules(ctx context.Context, versions *registry.Registry, log zerolog.Logger) error {
	if c.rulesDir != "" && !versions.PublishAll(ctx, c.ruleFiles) {
		return errorsOf(c.ruleFiles)
	}
	for _, file := range c.ruleFiles {
		if file.Err != nil {
			log.Error().Str("file", file.Path).Err(file.Err).Msg("left out")
			continue
		}
		log.Info().Str("file", file.Path).Str("rules", file.Publication.Rules).
			Bool("created", file.Publication.Created).Bool("current", file.Publication.Current).Msg("published")
		for _, note := range file.Draft.Notes() {
			log.Warn().Str("file", file.Path).Msg(note)
		}
	}
	return nil
}

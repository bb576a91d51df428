package cli

import (
	"context"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/storage"
)

const (
	upkeepInterval = time.Minute
	// scrubRest is how many times as long as a scrub took it then rests, since each reads the whole file.
	scrubRest = 10

	unscrubbedNote = "the file may keep traces of erased records until rulesd serve or rulesd prune next runs on it"
)

// startUpkeep prunes, if keep is set, and scrubs in the background. stop ends both, and gives the scrub a few last seconds.
func startUpkeep(ctx context.Context, store *storage.Store, keep age, log zerolog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { keepScrubbing(ctx, store, log) })
	if keep > 0 {
		running.Go(func() { keepPruning(ctx, store, keep, log) })
	}
	return func() {
		cancel()
		running.Wait()
		last, cancel := context.WithTimeout(context.WithoutCancel(ctx), storage.ScrubTimeAtStop)
		defer cancel()
		if err := store.Scrub(last); err != nil {
			log.Warn().Err(err).Msg(unscrubbedNote)
		}
	}
}

func keepScrubbing(ctx context.Context, store *storage.Store, log zerolog.Logger) {
	for {
		began := time.Now()
		if err := store.Scrub(ctx); err != nil && ctx.Err() == nil {
			log.Warn().Err(err).Msg("the traces of erased records could not all be wiped, and that will be tried again")
		}
		if !sleep(ctx, max(upkeepInterval, scrubRest*time.Since(began))) {
			return
		}
	}
}

// keepPruning prunes at once, and then every minute, or as often as keep if that is shorter.
func keepPruning(ctx context.Context, records ledger.Eraser, keep age, log zerolog.Logger) {
	for {
		erased, err := records.PruneStrikes(ctx, keep.cutoff())
		if erased > 0 {
			log.Info().Int64("erased", erased).Msg("pruned strikes")
		}
		if err != nil && ctx.Err() == nil {
			log.Error().Err(err).Msg("pruning failed, and will be tried again")
		}
		if !sleep(ctx, min(time.Duration(keep), upkeepInterval)) {
			return
		}
	}
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
		return true
	case <-ctx.Done():
		return false
	}
}

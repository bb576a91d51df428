package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/storage"
)

// fill makes a ledger of real endings, each in a playthrough of its own.
func fill(path string, count int) (err error) {
	ctx := context.Background()
	body, err := endings.body()
	var template referee.AdvanceRequest
	if err = cmp.Or(err, decode.Read(body, &template)); err != nil {
		return err
	}
	store, err := storage.Open(ctx, path)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, store.Close()) }()
	ref := referee.New(referee.Sets(), store)

	writers, ctx := errgroup.WithContext(ctx)
	writers.SetLimit(512)
	for i := 0; i < count && ctx.Err() == nil; i++ {
		writers.Go(func() error {
			request := template
			request.Start.Playthrough = fmt.Sprintf("%016x%016x%04x", rand.Uint64(), rand.Uint64(), i%0x10000)
			_, err := ref.Advance(ctx, &request)
			return err
		})
	}
	return writers.Wait()
}

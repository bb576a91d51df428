package token

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/rs/zerolog"
	"golang.org/x/sync/singleflight"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

const (
	// keysLifetime is how long the keys are used before a token has them read again, so that a withdrawn one is dropped.
	keysLifetime = time.Minute
	// minReadInterval keeps made-up key ids from flooding the keys' source.
	minReadInterval = time.Second
)

// errNoKeys is not a refusal of the token, which a game would then never send again.
var errNoKeys = fault.New(fault.Busy, "the keys of --player-jwks cannot be read just now, and the token's is not among those at hand; try again")

// keySet has the last good keys of a source. It starts nothing that outlasts one reading.
type keySet struct {
	source  string
	log     zerolog.Logger
	last    atomic.Pointer[reading]
	reading singleflight.Group
}

// reading is the keys in use after an attempt to read them, which may have failed.
type reading struct {
	keys   []jose.JSONWebKey
	at     time.Time
	failed bool
}

// openKeySet refuses a source that is wrong. One that is only away must not keep a server from starting.
func openKeySet(ctx context.Context, source string, log zerolog.Logger) (*keySet, error) {
	keys, err := readKeys(ctx, source)
	if errors.Is(err, errAway) {
		log.Error().Err(err).Msg("the players' keys could not be fetched, and tokens get 503 until they are")
	} else if err != nil {
		return nil, err
	}
	s := &keySet{source: source, log: log}
	s.last.Store(&reading{keys, time.Now(), err != nil})
	return s, nil
}

// verify returns the payload of a token that one of the keys has signed.
func (s *keySet) verify(ctx context.Context, signed *jose.JSONWebSignature) ([]byte, error) {
	header := signed.Signatures[0].Header
	named := func(key jose.JSONWebKey) bool { return header.KeyID == "" || key.KeyID == header.KeyID }
	last := s.last.Load()
	if !slices.ContainsFunc(last.keys, named) || time.Since(last.at) > 2*keysLifetime {
		// The issuer may have just changed keys, or have withdrawn this one while the server was idle.
		select {
		case <-s.readAgain():
		case <-ctx.Done():
		}
		last = s.last.Load()
	} else if time.Since(last.at) > keysLifetime {
		s.readAgain()
	}

	switch isKnown := slices.ContainsFunc(last.keys, named); {
	case !isKnown && last.failed:
		return nil, errNoKeys
	case !isKnown:
		return nil, refuse("names the key %s, which is not among those of --player-jwks; get a fresh one from the game's back end", names.Quote(header.KeyID))
	}
	for _, key := range last.keys {
		if named(key) && (key.Algorithm == "" || key.Algorithm == header.Algorithm) {
			if payload, err := signed.Verify(key.Key); err == nil {
				return payload, nil
			}
		}
	}
	return nil, refuse("has a signature that was not made with a key of --player-jwks")
}

// readAgain starts a reading, or joins the one under way, and returns a channel that tells of its end.
func (s *keySet) readAgain() <-chan singleflight.Result {
	return s.reading.DoChan("", func() (any, error) {
		last := s.last.Load()
		time.Sleep(minReadInterval - time.Since(last.at))
		keys, err := readKeys(context.Background(), s.source)
		if err != nil {
			s.log.Error().Err(err).Msg("the players' keys could not be read again, so the last good ones stay in use")
			keys = last.keys
		}
		s.last.Store(&reading{keys, time.Now(), err != nil})
		return nil, nil
	})
}

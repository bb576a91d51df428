// Package handlers is rulesd's HTTP API: routes, middleware, and errors as
// statuses. No game rule lives here. A Go server can mount it with [New].
package handlers

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/internal/tagcheck"
	"github.com/rulesd/rulesd/internal/token"
	"github.com/rulesd/rulesd/storage"
)

const (
	// DefaultMaxInFlight is how many requests are worked on at once, unless [Options] says otherwise.
	DefaultMaxInFlight = 512
	// DefaultPlayerRateLimit is how many requests a second a player may make, unless [Options] says otherwise.
	DefaultPlayerRateLimit = 200
)

// Players says whose tokens are accepted: those signed with Secret, by HS256, and those signed with the public keys at JWKS,
// a URL or a file. JWKS needs the Issuer and Audience of the game's own tokens. Claim names the player, and is "sub" if empty.
type Players = token.Config

// Options say who gets in, and what is logged. The zero value answers only to
// loopback host names, asks for no key, and logs nothing.
type Options struct {
	// PlayKeys open the routes that a game needs, and AuthorKeys open all.
	// Once there is any key, every route under /v1 needs one.
	PlayKeys   []string `json:"play_key" validate:"dive,key"`
	AuthorKeys []string `json:"author_key" validate:"dive,key"`
	// Players lets each player in with their own token, to their own playthroughs. It too closes every route under /v1.
	Players Players `json:"-" validate:"-"`
	// PlayerRateLimit bounds each player's requests a second, unless it is zero. If nil, it is [DefaultPlayerRateLimit].
	PlayerRateLimit *int `json:"player_rate_limit" validate:"omitnil,min=0"`
	// Open answers to any host name, even with no key.
	Open bool `json:"open"`
	// AllowOrigins are the web pages that may call, such as "https://game.example", or "*" for all.
	AllowOrigins []string `json:"allow_origin"`
	// MaxInFlight bounds the requests being worked on, and is [DefaultMaxInFlight] if zero. One more gets 503.
	MaxInFlight int `json:"max_in_flight" validate:"min=0"`
	// RateLimit bounds each address's requests a second, unless it is zero. One more gets 429.
	RateLimit int `json:"rate_limit" validate:"min=0"`
	// CheckContract logs each request and reply that departs from the OpenAPI
	// contract. It costs most of the server's speed.
	CheckContract bool `json:"check_contract"`
	// Logger gets a line for each request.
	Logger zerolog.Logger `json:"-" validate:"-"`
	// DroppedLogLines, if set, gives the metrics the count of lines that Logger's output has lost.
	DroppedLogLines func() uint64 `json:"-" validate:"-"`
}

type server struct {
	store                     *storage.Store
	services, playersServices *operations.Services
	access                    *access
	admission                 *admission
	transfers                 transfers
	lab                       *labSlot
	log                       zerolog.Logger
	metrics                   *metrics
}

// New returns the whole API, on rules and records kept in store. ctx bounds only the call.
// Close store after the last request, or the last second's counts of players' steps are lost.
func New(ctx context.Context, store *storage.Store, options Options) (http.Handler, error) {
	versions, err := registry.New(ctx, store)
	if err != nil {
		return nil, err
	}
	return NewWithRegistry(ctx, versions, store, options)
}

// NewWithRegistry is [New] for rulesd's own command, whose rules may come from elsewhere than store.
func NewWithRegistry(ctx context.Context, versions *registry.Registry, store *storage.Store, options Options) (http.Handler, error) {
	if err := tagcheck.Struct(&options); err != nil {
		return nil, err
	}
	access, err := newAccess(ctx, &options)
	if err != nil {
		return nil, err
	}
	checkOrigin, err := guardOrigin(options.AllowOrigins)
	if err != nil {
		return nil, err
	}
	s := &server{
		store: store, access: access, lab: newLabSlot(), log: options.Logger, admission: newAdmission(cmp.Or(options.MaxInFlight, DefaultMaxInFlight)),
		services: operations.NewServices(versions, store, store, labOptions()), playersServices: operations.ForPlayers(versions, store, store),
	}
	s.metrics = newMetrics(s.admission, options.DroppedLogLines)
	store.WarnOfSteps(s.warnOfSteps)

	router := chi.NewRouter()
	if options.CheckContract {
		router.Use(s.checkContract)
	}
	router.Use(s.observe, checkOrigin)
	if access.isOpen() && !options.Open {
		router.Use(requireLoopbackHost)
	}
	router.Use(middleware.GetHead)

	var limits chi.Middlewares
	if options.RateLimit > 0 {
		limits = append(limits, limitRate(options.RateLimit))
	}

	router.Group(s.openRoutes)
	for _, op := range slices.Concat(operations.Play(), author.Operations()) {
		info := op.Info()
		router.With(limits...).Method(info.Method, info.Path, s.serve(op))
	}
	// An operator needs metrics most when the server is at its limits.
	router.Get("/metrics", access.require(operations.RoleAuthor, s.metrics.handler()))
	router.NotFound(unknownRoute(router))
	router.MethodNotAllowed(unknownMethod(router))
	return router, nil
}

package handlers

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/httprate"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/token"
)

// access tells who sent a request.
type access struct {
	keys keyring
	// tokens is nil unless players' tokens are accepted, and playerRate if their rate has no limit.
	tokens          *token.Verifier
	playerRate      *httprate.RateLimiter
	playerRateLimit int
}

// caller is who sent a request. Only [operations.RolePlayer] has a player.
type caller struct {
	role   operations.Role
	player *token.Player
}

func newAccess(ctx context.Context, options *Options) (a *access, err error) {
	a = &access{keys: newKeyring(options.PlayKeys, options.AuthorKeys), playerRateLimit: *cmp.Or(options.PlayerRateLimit, new(DefaultPlayerRateLimit))}
	if a.playerRateLimit > 0 {
		a.playerRate = httprate.NewRateLimiter(a.playerRateLimit, time.Second, httprate.WithResponseHeaders(httprate.ResponseHeaders{}))
	}
	if options.Players.IsEmpty() {
		return a, options.Players.Check()
	}
	a.tokens, err = token.NewVerifier(ctx, options.Players, options.Logger)
	return a, err
}

func (a *access) isOpen() bool { return a.keys.isEmpty() && a.tokens == nil }

// check refuses a caller who lacks the role that a route needs, or a player who is over the rate limit.
func (a *access) check(w http.ResponseWriter, r *http.Request, needed operations.Role) (caller, error) {
	who, err := a.identify(r)
	switch {
	case err != nil:
		return who, err
	case who.player != nil && a.playerRate != nil && a.playerRate.OnLimit(w, r, who.player.Name):
		return who, errOverRate("player", a.playerRateLimit)
	case who.role >= needed:
		return who, nil
	case who.player != nil:
		return who, fault.New(operations.CodeForbidden, "a player's token does not open this route; call it from the game's own server, with a key")
	}
	return who, fault.New(operations.CodeForbidden, "a play key does not open this route; send one given to --author-key")
}

func (a *access) identify(r *http.Request) (caller, error) {
	if a.isOpen() {
		return caller{role: operations.RoleAuthor}, nil
	}
	text := bearer(r)
	switch role := a.keys.roleOf(text); {
	case text == "" && a.tokens != nil:
		return caller{}, fault.New(codeUnauthorized, "this server needs a player's token or a key; send the header Authorization: Bearer TOKEN")
	case text == "":
		return caller{}, fault.New(codeUnauthorized, "this server needs a key; send the header Authorization: Bearer KEY")
	case role != nobody:
		return caller{role: role}, nil
	case a.tokens == nil && strings.HasPrefix(text, "eyJ"): // Every JWT starts so.
		return caller{}, fault.New(codeUnauthorized, "this server takes no players' tokens; start it with --player-secret-file or --player-jwks")
	case a.tokens == nil:
		return caller{}, fault.New(codeUnauthorized, "the key is not one of this server's; send one given to --play-key or --author-key")
	}
	player, err := a.tokens.Verify(r.Context(), text)
	return caller{operations.RolePlayer, player}, err
}

// bearer is the request's key or token, or empty if it has none.
func bearer(r *http.Request) string {
	scheme, text, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(text)
}

// require guards a route that is no operation.
func (a *access) require(needed operations.Role, next http.Handler) http.HandlerFunc {
	return guard(next, func(w http.ResponseWriter, r *http.Request) error {
		_, err := a.check(w, r, needed)
		return err
	})
}

// hideOwners keeps a player's account from all but that player and an author.
func (c caller) hideOwners(reply any) {
	switch typed := reply.(type) {
	case *history.Record:
		if c.role < operations.RoleAuthor && (c.player == nil || typed.Owner != c.player.Name) {
			typed.HideOwner()
		}
	case *history.Playthrough:
		for i := range typed.Resolutions {
			c.hideOwners(&typed.Resolutions[i])
		}
	}
}

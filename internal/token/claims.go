package token

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/names"
)

const (
	playthroughsClaim = "playthroughs"
	// maxClockLag lets a new token in when this machine's clock is behind its issuer's.
	maxClockLag = time.Minute
	// maxExpiry is the year 5138 in seconds, and 1973 in milliseconds.
	maxExpiry = 1e11
)

// Player is whom a token names.
type Player struct {
	Name string
	// Shared is the playthroughs that the token lists, which may be other players'.
	Shared []string

	expiry time.Time
}

// Account is the owner of the player's records.
func (p *Player) Account() string { return p.Name }

// MayPlay reports whether a playthrough is the player's own or a shared one.
// An id is split at its last ~, so the player "a" cannot name one of the player "a~b".
func (p *Player) MayPlay(playthrough string) bool {
	last := strings.LastIndexByte(playthrough, '~')
	return last >= 0 && playthrough[:last] == p.Name || p.Shares(playthrough)
}

// Shares reports whether the token lists a playthrough.
func (p *Player) Shares(playthrough string) bool {
	return playthrough != "" && slices.Contains(p.Shared, playthrough)
}

var wholeNumber = regexp.MustCompile(`^\d+$`)

// readClaims is for a payload whose signature is good.
func readClaims(payload []byte, wanted Config) (*Player, error) {
	var claims map[string]jsontext.Value
	if json.Unmarshal(payload, &claims) != nil {
		return nil, refuse("holds no JSON object of claims")
	}
	var (
		player            Player
		expiry, notBefore *jwt.NumericDate
		issuer            string
		audience          jwt.Audience
	)
	// Some back ends number their players.
	if name := claims[wanted.claim()]; wholeNumber.Match(name) {
		claims[wanted.claim()] = slices.Concat([]byte(`"`), name, []byte(`"`))
	}
	for _, claim := range []struct {
		name, shape string
		into        any
	}{
		{"exp", "seconds since 1970", &expiry}, {"nbf", "seconds since 1970", &notBefore},
		{"iss", "a string", &issuer}, {"aud", "a string or a list of them", &audience},
		{wanted.claim(), "a string", &player.Name}, {playthroughsClaim, "a list of strings", &player.Shared},
	} {
		if value := claims[claim.name]; value != nil && value.Kind() != 'n' && json.Unmarshal(value, claim.into) != nil {
			return nil, refuse("has a claim %s that cannot be read; it must be %s", claim.name, claim.shape)
		}
	}

	switch now := time.Now(); {
	case expiry == nil:
		return nil, refuse("has no exp, so it would last for ever; have the back end add one")
	case *expiry > maxExpiry:
		return nil, refuse("has an exp thousands of years away; give it in seconds, and not in milliseconds")
	case !now.Before(expiry.Time()):
		return nil, refuse("expired at %s; get a fresh one from the game's back end", expiry.Time().UTC().Format(time.RFC3339))
	case notBefore != nil && now.Add(maxClockLag).Before(notBefore.Time()):
		return nil, refuse("is not valid until %s, by its nbf; check this server's clock", notBefore.Time().UTC().Format(time.RFC3339))
	case wanted.Issuer != "" && issuer != wanted.Issuer:
		return nil, refuse("has the issuer (iss) %s, which is not that of --player-issuer", names.Quote(issuer))
	case wanted.Audience != "" && !audience.Contains(wanted.Audience):
		return nil, refuse("has the audience (aud) %s, which does not hold that of --player-audience", names.Quote(strings.Join(audience, " ")))
	case player.Name == "":
		return nil, refuse("has no claim %s to name the player; set --player-claim to the one that does, such as uid for Nakama", wanted.claim())
	case names.Flaw(player.Name) != "":
		return nil, refuse("has a claim %s that %s", wanted.claim(), names.Flaw(player.Name))
	}
	player.expiry = expiry.Time()
	return &player, nil
}

// Sign makes a token that a [Verifier] with this secret accepts until a time.
func Sign(config Config, player Player, until time.Time) (string, error) {
	if err := config.Check(); err != nil {
		return "", err
	}
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.HS256, Key: []byte(config.Secret)}, new(jose.SignerOptions).WithType("JWT"))
	if err != nil {
		return "", err
	}
	standard := jwt.Claims{Issuer: config.Issuer, Expiry: jwt.NewNumericDate(until)}
	if config.Audience != "" {
		standard.Audience = jwt.Audience{config.Audience}
	}
	own := map[string]any{config.claim(): player.Name}
	if len(player.Shared) > 0 {
		own[playthroughsClaim] = player.Shared
	}
	return jwt.Signed(signer).Claims(standard).Claims(own).Serialize()
}

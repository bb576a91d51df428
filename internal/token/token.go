// Package token checks the signed tokens (JWTs) that a game's back end gives its players, and signs them for trials.
package token

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/go-jose/go-jose/v4"
	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

const (
	// Unauthorized is the code of every refusal of a token.
	Unauthorized fault.Code = "unauthorized"
	// DefaultClaim names the player, unless a [Config] says otherwise.
	DefaultClaim = "sub"
	// minSecretBytes is the size of HS256's hash. A shorter secret can be guessed from any one token.
	minSecretBytes = 32
)

var publicKeyAlgorithms = []jose.SignatureAlgorithm{
	jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512, jose.ES256, jose.ES384, jose.ES512, jose.EdDSA,
}

// Config says whose tokens are accepted. Its errors point at the flags of rulesd serve.
type Config struct {
	// Secret signs tokens with HS256.
	Secret string
	// JWKS is the URL or the file of a set of public keys.
	JWKS string
	// Issuer and Audience must be in a token of JWKS. With no JWKS, any that is set must be in a token of Secret.
	Issuer, Audience string
	// Claim names the player, and is [DefaultClaim] if empty.
	Claim string
}

// IsEmpty reports whether no token is accepted.
func (c Config) IsEmpty() bool { return c.Secret == "" && c.JWKS == "" }

// Check refuses settings that are unsafe, or that would do nothing.
func (c Config) Check() error {
	switch {
	case c.Secret != "" && len(c.Secret) < minSecretBytes:
		return fault.At(fault.InvalidRequest, "/player_secret_file", "the secret has %d bytes, so it could be guessed from a token; give your back end one of at least %d, "+
			"as from openssl rand -hex 32", len(c.Secret), minSecretBytes)
	case strings.Contains(c.Secret, "-----BEGIN") || strings.Contains(c.Secret, `"kty"`):
		return fault.At(fault.InvalidRequest, "/player_secret_file", "the file holds a key in PEM or JWK, and anyone could sign tokens with a public one; give a key set to --player-jwks")
	case c.JWKS != "" && (c.Issuer == "" || c.Audience == ""):
		return fault.At(fault.InvalidRequest, "/player_jwks", "such keys sign other games' tokens too; add --player-issuer and --player-audience, with the iss and aud of your own")
	case c.IsEmpty() && (c.Issuer != "" || c.Audience != "" || c.claim() != DefaultClaim):
		return fault.At(fault.InvalidRequest, "/player_secret_file", "is missing, so the other --player flags would do nothing; give it, or --player-jwks")
	}
	return nil
}

func (c Config) claim() string { return cmp.Or(c.Claim, DefaultClaim) }

// Verifier is safe for concurrent use.
type Verifier struct {
	config     Config
	algorithms []jose.SignatureAlgorithm
	keys       *keySet
	recent     recent
}

// NewVerifier reads the key set, if there is one, and logs each later failure to read it again. ctx bounds only the call.
func NewVerifier(ctx context.Context, config Config, log zerolog.Logger) (v *Verifier, err error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	v = &Verifier{config: config}
	if config.Secret != "" {
		v.algorithms = append(v.algorithms, jose.HS256)
	}
	if config.JWKS != "" {
		v.algorithms = append(v.algorithms, publicKeyAlgorithms...)
		if v.keys, err = openKeySet(ctx, config.JWKS, log); err != nil {
			return nil, fault.At(fault.InvalidRequest, "/player_jwks", "%v", err)
		}
	}
	return v, nil
}

// Verify returns the player that a token names. Its error says why a token is bad, and never repeats it.
func (v *Verifier) Verify(ctx context.Context, text string) (*Player, error) {
	if player := v.recent.find(text); player != nil {
		return player, nil
	}
	player, err := v.verify(ctx, text)
	if err == nil {
		v.recent.add(text, player)
	}
	return player, err
}

func (v *Verifier) verify(ctx context.Context, text string) (*Player, error) {
	signed, err := jose.ParseSignedCompact(text, v.algorithms)
	if other, ok := errors.AsType[*jose.ErrUnexpectedSignatureAlgorithm](err); ok {
		return nil, refuse("is signed with %s, but this server takes %v", names.Quote(string(other.Got)), v.algorithms)
	}
	if err != nil {
		return nil, refuse("is neither a JWT nor one of this server's keys; send the one that the game's back end gave the player, whole")
	}

	wanted := v.config
	var payload []byte
	if signed.Signatures[0].Header.Algorithm == string(jose.HS256) {
		if payload, err = signed.Verify([]byte(v.config.Secret)); err != nil {
			return nil, refuse("has a signature that was not made with the secret of --player-secret-file")
		}
		if v.keys != nil {
			wanted.Issuer, wanted.Audience = "", "" // They describe the key set's tokens.
		}
	} else if payload, err = v.keys.verify(ctx, signed); err != nil {
		return nil, err
	}
	return readClaims(payload, wanted)
}

func refuse(format string, args ...any) error {
	return fault.New(Unauthorized, "the token %s", fmt.Sprintf(format, args...))
}

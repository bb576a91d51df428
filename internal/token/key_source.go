package token

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/internal/loopback"
)

const (
	// fetchTimeout and minReadInterval together are within the 5 s that a client waits.
	fetchTimeout   = 3 * time.Second
	maxKeySetBytes = 1 << 20
)

var (
	// errAway marks a failure that may pass.
	errAway     = errors.New("the keys' source did not answer")
	errInsecure = errors.New("give an https:// URL or a file's path, since anyone on the way could swap keys that come over plain HTTP")
)

// httpsOnly refuses plain HTTP to another machine, also after a redirect.
type httpsOnly struct{}

func (httpsOnly) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme != "https" && (r.URL.Scheme != "http" || !loopback.Is(r.URL.Host)) {
		return nil, errInsecure
	}
	return http.DefaultTransport.RoundTrip(r)
}

// readKeys returns the public signing keys at a URL or in a file, of which there is at least one.
func readKeys(ctx context.Context, source string) (keys []jose.JSONWebKey, err error) {
	var content []byte
	if strings.Contains(source, "://") {
		content, err = fetch(ctx, source)
	} else {
		content, err = os.ReadFile(source)
	}
	if err != nil {
		return nil, err
	}
	text, err := decode.Text(content)
	if err != nil {
		return nil, err
	}
	if strings.Contains(text, "-----BEGIN") {
		return nil, errors.New("it holds keys in PEM; give them as a JWK set, which an issuer names as its jwks_uri")
	}
	var set struct {
		Keys []jsontext.Value `json:"keys"`
	}
	if err := json.Unmarshal([]byte(text), &set); err != nil {
		return nil, fmt.Errorf(`it is not a key set, which looks like {"keys": [...]}: %w`, err)
	}
	// The standard has a reader pass over the keys that it cannot use.
	for _, entry := range set.Keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(entry) == nil && key.IsPublic() && key.Use != "enc" {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 {
		return nil, errors.New(`it holds no public signing key; give a key set, which looks like {"keys": [{"kty": "RSA", ...}]}`)
	}
	return keys, nil
}

func fetch(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("the URL cannot be read; write it as https://HOST/PATH")
	}
	response, err := (&http.Client{Transport: httpsOnly{}}).Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		if errors.Is(failure, errInsecure) {
			return nil, errInsecure
		}
		return nil, fmt.Errorf("%w: %w", errAway, failure.Err) // The URL is left out, since its query may hold a secret.
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests:
		return nil, fmt.Errorf("%w: its status was %d", errAway, status)
	case status != http.StatusOK:
		return nil, fmt.Errorf("it answered with status %d; check the URL", status)
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxKeySetBytes))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errAway, err)
	}
	return content, nil
}

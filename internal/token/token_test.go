package token

import (
	"bytes"
	"context"
	"crypto"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/base/fault"
)

// Tokens are put together by hand here, so that the library is held to the standard and not to itself.

const (
	secret      = "0123456789abcdef0123456789abcdef"
	unityIssuer = "https://player-auth.services.api.unity.com"
)

var encode = base64.RawURLEncoding.EncodeToString

func inSeconds(seconds int64) int64 { return time.Now().Unix() + seconds }

func withSecret(secret, claims string) string {
	signed := encode([]byte(`{"alg":"HS256","typ":"JWT"}`)) + "." + encode([]byte(claims))
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(signed))
	return signed + "." + encode(mac.Sum(nil))
}

// nakama has the claims of Nakama's session token. A player sets vrs, so nothing in it may count.
func nakama(expiresIn int64) string {
	return fmt.Sprintf(`{"tid":"8f4e2a","uid":"5d3c1b0e-7a9f-4c2d-8e6b-1f0a9b8c7d6e","usn":"ada","vrs":{"playthroughs":"bo~1"},"exp":%d,"iat":%d}`, inSeconds(expiresIn), inSeconds(0))
}

// unity has the claims of Unity Authentication's access token.
func unity(project string) string {
	return fmt.Sprintf(`{"aud":["idd:d1","envName:production","envId:e1","upid:%s"],"exp":%d,"iat":%d,"nbf":%[3]d,"idd":"d1","iss":%q,"jti":"j1",`+
		`"project_id":%[1]q,"sign_in_provider":"anonymous","sub":"Xk3v9QmT2bLp7RzA1cYw5NdE8hUo"}`, project, inSeconds(3600), inSeconds(5), unityIssuer)
}

type issuersKey struct {
	id string
	*rsa.PrivateKey
}

func newKey(t testing.TB, id string) issuersKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	check(t, err)
	return issuersKey{"public:" + id, key}
}

func (k issuersKey) sign(claims string) string {
	signed := encode(fmt.Appendf(nil, `{"alg":"RS256","kid":%q,"typ":"JWT"}`, k.id)) + "." + encode([]byte(claims))
	digest := sha256.Sum256([]byte(signed))
	signature, _ := rsa.SignPKCS1v15(nil, k.PrivateKey, crypto.SHA256, digest[:])
	return signed + "." + encode(signature)
}

// set also has a key of an unknown type, and one that is no public key.
func (k issuersKey) set() string {
	return fmt.Sprintf(`{"keys":[{"kty":"future","kid":"x"},{"kty":"oct","kid":"shared","k":%q},{"use":"sig","kty":"RSA","kid":%q,"alg":"RS256","n":%q,"e":"AQAB"}]}`,
		encode([]byte(secret)), k.id, encode(k.N.Bytes()))
}

// source serves a key set on loopback. An empty one stands for an outage.
type source struct {
	url     string
	content atomic.Pointer[string]
	fetches atomic.Int64
}

func newSource(t testing.TB, content string) *source {
	s := new(source)
	s.content.Store(&content)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.fetches.Add(1)
		switch content := *s.content.Load(); {
		case r.URL.Path != "/.well-known/jwks.json":
			http.NotFound(w, r)
		case content == "":
			w.WriteHeader(http.StatusBadGateway)
		default:
			fmt.Fprint(w, content)
		}
	}))
	t.Cleanup(server.Close)
	s.url = server.URL + "/.well-known/jwks.json"
	return s
}

func unityConfig(jwks string) Config {
	return Config{JWKS: jwks, Issuer: unityIssuer, Audience: "upid:ours"}
}

func open(t testing.TB, config Config) *Verifier {
	t.Helper()
	v, err := NewVerifier(t.Context(), config, zerolog.Nop())
	check(t, err)
	return v
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantPlayer(t *testing.T, v *Verifier, text, name string, shared ...string) {
	t.Helper()
	if player, err := v.Verify(t.Context(), text); err != nil || player.Name != name || !slices.Equal(player.Shared, shared) {
		t.Errorf("got %v and the error %v, want %s with %v", player, err, name, shared)
	}
}

func wantRefusal(t *testing.T, v *Verifier, text, why string) {
	t.Helper()
	if _, err := v.Verify(t.Context(), text); !fault.Is(err, Unauthorized) || !strings.Contains(err.Error(), why) || strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one that says %q and does not repeat the token", err, why)
	}
}

// age makes the last reading of the keys that much older, and forgets the tokens that were checked.
func (v *Verifier) age(by time.Duration) {
	v.recent.players = nil
	last := v.keys.last.Load()
	v.keys.last.Store(&reading{last.keys, last.at.Add(-by), last.failed})
}

func TestTokensOfASecret(t *testing.T) {
	v := open(t, Config{Secret: secret, Claim: "uid"})
	live := func(claims string) string {
		return withSecret(secret, fmt.Sprintf(`{"exp":%d,%s}`, inSeconds(60), claims))
	}
	wantPlayer(t, v, withSecret(secret, nakama(60)), "5d3c1b0e-7a9f-4c2d-8e6b-1f0a9b8c7d6e")
	wantPlayer(t, v, live(`"uid":76561197960287930123,"playthroughs":["raid"],"aud":null`), "76561197960287930123", "raid")

	for text, why := range map[string]string{
		withSecret(secret, nakama(-1)):                                            "expired at",
		withSecret(secret+"x", nakama(60)):                                        "signature",
		withSecret(secret, `{"uid":"ada"}`):                                       "has no exp",
		withSecret(secret, `{"uid":"ada","exp":null}`):                            "has no exp",
		withSecret(secret, `{"uid":"ada","exp":"soon"}`):                          "claim exp",
		withSecret(secret, nakama(1e12)):                                          "milliseconds",
		withSecret(secret, `[]`):                                                  "no JSON object",
		withSecret(secret, `null`):                                                "has no exp",
		live(`"sub":"ada"`):                                                       "--player-claim",
		live(`"uid":"ada","uid":"bo"`):                                            "no JSON object",
		live(`"uid":"a\nb"`):                                                      "control character",
		live(`"uid":1.5`):                                                         "claim uid",
		live(`"uid":"ada","playthroughs":"raid"`):                                 "a list of strings",
		live(fmt.Sprintf(`"uid":"ada","nbf":%d`, inSeconds(600))):                 "not valid until",
		encode([]byte(`{"alg":"none"}`)) + "." + encode([]byte(nakama(60))) + ".": `signed with "none"`,
		newKey(t, "1").sign(nakama(60)):                                           `signed with "RS256"`,
		"a-mistyped-key":                                                          "neither a JWT",
	} {
		wantRefusal(t, v, text, why)
	}
	wantRefusal(t, open(t, Config{Secret: secret, Claim: "uid", Audience: "ours"}), withSecret(secret, nakama(60)), "audience")
}

func TestARememberedTokenStillExpiresAndIsCheckedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := open(t, Config{Secret: secret, Claim: "usn"})
		brief, long := withSecret(secret, nakama(2)), withSecret(secret, nakama(600))
		wantPlayer(t, v, brief, "ada")
		wantPlayer(t, v, long, "ada")
		v.config.Secret = strings.ToUpper(secret)
		time.Sleep(2 * time.Second)
		wantRefusal(t, v, brief, "signature")
		wantPlayer(t, v, long, "ada")
		time.Sleep(trustFor)
		wantRefusal(t, v, long, "signature")
	})
}

func TestTokensOfAKeySet(t *testing.T) {
	const player = "Xk3v9QmT2bLp7RzA1cYw5NdE8hUo"
	key := newKey(t, "1")
	file := filepath.Join(t.TempDir(), "jwks.json")
	check(t, os.WriteFile(file, []byte("\ufeff"+key.set()), 0o600))
	for _, jwks := range []string{newSource(t, key.set()).url, file} {
		v := open(t, unityConfig(jwks))
		wantPlayer(t, v, key.sign(unity("ours")), player)
		wantRefusal(t, v, key.sign(unity("another-game")), "audience")
		wantRefusal(t, v, key.sign(strings.Replace(unity("ours"), unityIssuer, "https://other.example", 1)), "issuer")
		wantRefusal(t, v, newKey(t, "1").sign(unity("ours")), "signature")
		wantRefusal(t, v, withSecret(secret, unity("ours")), `signed with "HS256"`)
	}

	both := unityConfig(file)
	both.Secret = strings.ToUpper(secret)
	v := open(t, both)
	wantPlayer(t, v, key.sign(unity("ours")), player)
	wantPlayer(t, v, withSecret(both.Secret, fmt.Sprintf(`{"sub":"ada","exp":%d}`, inSeconds(60))), "ada")
	wantRefusal(t, v, withSecret(secret, unity("ours")), "signature")
}

func TestKeysAreCachedAndRotatedAndOutlastAnOutage(t *testing.T) {
	const player = "Xk3v9QmT2bLp7RzA1cYw5NdE8hUo"
	first, second := newKey(t, "1"), newKey(t, "2")
	issuer := newSource(t, first.set())
	v := open(t, unityConfig(issuer.url))
	wantFetches := func(want int64) {
		t.Helper()
		if got := issuer.fetches.Load(); got != want {
			t.Fatalf("%d fetches, want %d", got, want)
		}
	}
	wantPlayer(t, v, first.sign(unity("ours")), player)
	wantFetches(1)

	// These wait for one fetch, which is a second after the last.
	issuer.content.Store(new(second.set()))
	var crowd sync.WaitGroup
	for range 50 {
		crowd.Go(func() { wantPlayer(t, v, second.sign(unity("ours")), player) })
	}
	crowd.Wait()
	wantFetches(2)
	v.age(minReadInterval)
	wantRefusal(t, v, first.sign(unity("ours")), "public:1")

	for _, outage := range []string{"", `{"keys":[]}`, "<html>"} {
		issuer.content.Store(&outage)
		v.age(minReadInterval)
		if _, err := v.Verify(t.Context(), first.sign(unity("ours"))); !fault.Is(err, fault.Busy) {
			t.Errorf("an unknown key in an outage got %v, and is not to be tried again", err)
		}
		wantPlayer(t, v, second.sign(unity("ours")), player)
	}
	wantFetches(6)

	// A key that is withdrawn is dropped though no token names a new one.
	issuer.content.Store(new(first.set()))
	v.age(keysLifetime)
	wantPlayer(t, v, second.sign(unity("ours")), player)
	for deadline := time.Now().Add(time.Minute); v.keys.last.Load().keys[0].KeyID != first.id; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the keys were not read again")
		}
	}
	issuer.content.Store(new(second.set()))
	v.age(time.Hour)
	wantRefusal(t, v, first.sign(unity("ours")), "public:1")
}

func TestASourceThatIsAwayAtTheStartIsWaitedFor(t *testing.T) {
	key, issuer := newKey(t, "1"), newSource(t, "")
	var log bytes.Buffer
	v, err := NewVerifier(t.Context(), unityConfig(issuer.url), zerolog.New(&log))
	check(t, err)
	v.age(minReadInterval)
	if _, err := v.Verify(t.Context(), key.sign(unity("ours"))); !fault.Is(err, fault.Busy) || !strings.Contains(log.String(), "502") {
		t.Errorf("got the error %v and the log %s", err, &log)
	}
	issuer.content.Store(new(key.set()))
	v.age(minReadInterval)
	wantPlayer(t, v, key.sign(unity("ours")), "Xk3v9QmT2bLp7RzA1cYw5NdE8hUo")
}

func TestUnsafeOrWrongSettingsAreRefused(t *testing.T) {
	issuer := newSource(t, `{"keys":[]}`)
	redirect := httptest.NewServer(http.RedirectHandler("http://keys.invalid/", http.StatusFound))
	defer redirect.Close()
	for config, why := range map[Config]string{
		{Secret: secret[1:]}:                               "31 bytes",
		{JWKS: issuer.url, Issuer: unityIssuer}:            "--player-audience",
		{JWKS: issuer.url, Audience: "ours"}:               "--player-issuer",
		{Secret: "-----BEGIN PUBLIC KEY-----" + secret}:    "anyone could sign",
		{Claim: "uid"}:                                     "would do nothing",
		unityConfig(issuer.url):                            "no public signing key",
		unityConfig(issuer.url + "x"):                      "status 404",
		unityConfig("http://keys.invalid/"):                "plain HTTP",
		unityConfig(redirect.URL):                          "plain HTTP",
		unityConfig(filepath.Join(t.TempDir(), "no.json")): "no.json",
	} {
		if _, err := NewVerifier(t.Context(), config, zerolog.Nop()); !fault.Is(err, fault.InvalidRequest) || !strings.Contains(err.Error(), why) {
			t.Errorf("%+v: got the error %v, want %q", config, err, why)
		}
	}
}

func TestWhosePlaythroughAnIDIs(t *testing.T) {
	player := Player{Name: "a~b", Shared: []string{"raid", ""}}
	for id, want := range map[string]bool{"a~b~1": true, "a~b~": true, "raid": true, "a~b": false, "a~b~c~1": false, "A~B~1": false, "xa~b~1": false, "": false} {
		if player.MayPlay(id) != want {
			t.Errorf("MayPlay(%q) is not %t", id, want)
		}
	}
}

func BenchmarkVerify(b *testing.B) {
	key := newKey(b, "1")
	config := unityConfig(newSource(b, key.set()).url)
	config.Secret = secret
	v := open(b, config)
	for name, text := range map[string]string{"HS256": withSecret(secret, unity("ours")), "RS256": key.sign(unity("ours"))} {
		for when, verify := range map[string]func(context.Context, string) (*Player, error){"first": v.verify, "again": v.Verify} {
			b.Run(name+"/"+when, func(b *testing.B) {
				for b.Loop() {
					if _, err := verify(b.Context(), text); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

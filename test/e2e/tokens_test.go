package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestTheCommandSignsATokenThatTheServerTakes(t *testing.T) {
	t.Parallel()
	write := func(content string) string {
		path := filepath.Join(t.TempDir(), "secret")
		check(t, os.WriteFile(path, []byte(content), 0o600))
		return path
	}
	secret := strings.Repeat("s", 32)
	flags := []string{"--player-claim", "uid", "--player-issuer", "us", "--player-audience", "game", "--player-secret-file"}
	s := testkit.Serve(t, append(flags, write(secret))...)
	text, code := rulesd(t, append(append([]string{"token", "ada", "--playthrough", "raid"}, flags...), write("\ufeff "+secret+"\r\n"))...)
	same(t, text, code, 0)
	for playthrough, want := range map[string]int{"ada~1": http.StatusOK, "raid": http.StatusOK, "bo~1": http.StatusForbidden} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+"/v1/playthroughs/"+playthrough, nil)
		check(t, err)
		request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(text))
		response, err := client.Do(request)
		check(t, err)
		check(t, response.Body.Close())
		same(t, playthrough, response.StatusCode, want)
	}

	wantRun(t, 2, "--player-secret-file is required", "token", "ada")
	wantRun(t, 2, "31 bytes", "token", "ada", "--player-secret-file", write(secret[1:]+"\n"))
	for phrase, flags := range map[string][]string{
		"31 bytes":          {"--player-secret-file", write(secret[1:] + "\n")},
		"has no secret":     {"--player-secret-file", write("\n")},
		"--player-audience": {"--player-jwks", "keys.json", "--player-issuer", "us"},
		"would do nothing":  {"--player-claim", "uid"},
	} {
		if output, code := rulesd(t, append([]string{"serve", "--listen", "127.0.0.1:0", "--exit-on-stdin-close"}, flags...)...); code == 0 || !strings.Contains(output, phrase) {
			t.Errorf("serve %v exited with %d: %s", flags, code, output)
		}
	}
}

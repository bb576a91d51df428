package cli

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// serveApart starts a server in a process of its own, and returns a way to GET from it.
func serveApart(t *testing.T, stdin string, args ...string) (get func(path string) string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "rulesd", append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(stdin)
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's end kills it
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("the server did not start: %v", err)
	}
	return func(path string) string {
		t.Helper()
		response, err := http.Get(strings.TrimSpace(strings.TrimPrefix(line, "listening on ")) + path)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if err != nil || response.StatusCode != http.StatusOK {
			t.Fatalf("%s: %s %s, %v", path, response.Status, body, err)
		}
		return string(body)
	}
}

func TestServePublishesPipedRules(t *testing.T) {
	serveApart(t, "{name: gentle, extends: mineuchi}", "--rules", "-")("/v1/rules/gentle/1")
}

func TestTheContractIsParsedOnFirstUse(t *testing.T) {
	get := serveApart(t, "")
	total := regexp.MustCompile(`(?m)^go_memstats_alloc_bytes_total (.+)$`)
	allocated := func() float64 {
		bytes, _ := strconv.ParseFloat(total.FindStringSubmatch(get("/metrics"))[1], 64)
		return bytes
	}
	time.Sleep(time.Second) // for any parsing beside the start to end
	before := allocated()
	get("/openapi.json")
	if cost := allocated() - before; cost < 8<<20 {
		t.Errorf("the first call for the contract allocated only %.0f bytes, so it had been parsed already", cost)
	}
}

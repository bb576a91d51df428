package storage

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// The driver is C that was translated against one version of libc, and its authors support no other.
// Go selects the highest version that any module asks for, so upgrading another module can break the pair.
func TestLibcIsTheVersionThatTheDriverPins(t *testing.T) {
	const driver, libc = "modernc.org/sqlite", "modernc.org/libc"
	goList := func(format, module string) string {
		cmd := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", format, module)
		cmd.Stderr = t.Output()
		output, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v", cmd, err)
		}
		return strings.TrimSpace(string(output))
	}
	requirements, err := os.ReadFile(goList("{{.GoMod}}", driver))
	if err != nil {
		t.Fatal(err)
	}
	pin := regexp.MustCompile(regexp.QuoteMeta(libc) + ` (v\S+)`).FindSubmatch(requirements)
	if pin == nil {
		t.Fatalf("%s no longer requires %s", driver, libc)
	}
	if selected := goList("{{(or .Replace .).Version}}", libc); selected != string(pin[1]) {
		t.Errorf("%s is at %s, but %s pins %s; `go mod graph` shows which module to hold back", libc, selected, driver, pin[1])
	}
}

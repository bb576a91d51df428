//go:build unix

package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func compile(t testing.TB, source string, flags ...string) (program string) {
	t.Helper()
	program = filepath.Join(t.TempDir(), "program")
	cc := testkit.Compiler(t)
	run(t, cc[0], slices.Concat(cc[1:], []string{"-O2", "-Wall", "-Wextra", "-Werror", "-pthread", "-I.", "-o", program, source}, flags)...)
	return program
}

func run(t testing.TB, program string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return strings.TrimSpace(string(output))
}

func wantOutput(t *testing.T, want, program string, args ...string) {
	t.Helper()
	if got := run(t, program, args...); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

const kernsGift = `You receive: ["open_rune"]`

func TestCSparesKern(t *testing.T) {
	wantOutput(t, kernsGift, compile(t, "../../examples/library/kern.c", testkit.Library(t)))
}

func TestLuaJITSparesKern(t *testing.T) {
	wantOutput(t, kernsGift, testkit.Tool(t, "luajit"), "../../examples/library/kern.lua", testkit.Library(t))
}

func TestTheManualsProgramSparesItsOwnBoss(t *testing.T) {
	source := filepath.Join(t.TempDir(), "troll.c")
	if err := os.WriteFile(source, []byte(manual.Example(t, "c", "docs/library.md#a-first-fight")), 0o600); err != nil {
		t.Fatal(err)
	}
	reply := run(t, compile(t, source, testkit.Library(t)))
	if !strings.Contains(reply, `"result":"spared","ending":"","rewards":["bridge_pass"]`) {
		t.Error(reply)
	}
}

func TestMisuseIsAnErrorAndNoCrash(t *testing.T) {
	wantOutput(t, "survived", compile(t, "testdata/misuse.c", testkit.Library(t)))
}

func TestRivalThreadsEndEachFightOnce(t *testing.T) {
	// Each of 8 threads opens a referee of its own for one fight in 20.
	wantOutput(t, "shared 100, own 40, failed 0", compile(t, "testdata/threads.c", testkit.Library(t)))
}

func TestAHostsCollectorMayStopAThreadInMidCall(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only there does a collector use signals")
	}
	cc := testkit.Compiler(t)
	if !filepath.IsAbs(run(t, cc[0], "-print-file-name=libgc.so")) {
		testkit.Missing(t, "the Boehm collector, libgc, is not installed")
	}
	wantOutput(t, "status 200, lost 0, still loaded 1", compile(t, "testdata/collector.c", "-lgc", "-ldl"), testkit.Library(t))
}

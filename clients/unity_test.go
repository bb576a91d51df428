package clients_test

import (
	"bufio"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestUnityCoreUnderMono(t *testing.T) {
	t.Parallel()
	mcs, mono := testkit.Tool(t, "mcs"), testkit.Tool(t, "mono")
	dir := t.TempDir()
	copyFolder(t, filepath.Join(dir, "core"), "unity/com.rulesd.client/Runtime/Core")
	copyFolder(t, filepath.Join(dir, "test"), "unity/test")
	// Built apart, so that the suite can use only what a game can.
	run(t, dir, nil, mcs, "-warnaserror", "-target:library", "-out:Rulesd.dll", "-recurse:core/*.cs")
	run(t, dir, nil, mcs, "-warnaserror", "-reference:Rulesd.dll", "-out:suite.exe", "test/*.cs")
	env := append(serve(t), "SUITE_RULESD="+testkit.Binary(t))

	t.Run("suite", func(t *testing.T) { run(t, dir, env, mono, "suite.exe") })

	t.Run("guide", func(t *testing.T) {
		copyFolder(t, filepath.Join(dir, "engine"), "unity/com.rulesd.client/Runtime/Engine")
		writeFile(t, dir, "test/guide/KernFight.cs", pointAt(t, testkit.Serve(t).URL, manual.Example(t, "csharp", "docs/unity.md#a-first-fight")))
		writeFile(t, dir, "test/guide/GuideSuite.cs", manual.Fill(t, "clients/unity/test/guide/GuideSuite.cs"))
		shipRulesd(t, dir)
		run(t, dir, nil, mcs, "-warnaserror", "-define:GUIDE", "-reference:Rulesd.dll", "-out:guide.exe", "engine/*.cs", "-recurse:test/*.cs")
		run(t, dir, append(env, shownNames(t, "docs/unity.md")), mono, "guide.exe")
	})

	t.Run("only a WebGL build says what may block a page's call", func(t *testing.T) {
		testkit.Long(t)
		webGL := t.TempDir()
		copyFolder(t, webGL, dir)
		run(t, webGL, nil, mcs, "-warnaserror", "-define:UNITY_WEBGL", "-target:library", "-out:Rulesd.dll", "-recurse:core/*.cs")
		for _, build := range []string{dir, webGL} {
			detail := run(t, build, env, mono, "suite.exe", "say-unreachable")
			for _, cause := range []string{"--allow-origin", "Local Network Access"} {
				if want := build == webGL; strings.Contains(detail, cause) != want {
					t.Errorf("got %q, want it to name %s: %t", detail, cause, want)
				}
			}
		}
	})

	t.Run("a sidecar stops when its game is killed", func(t *testing.T) {
		game := exec.CommandContext(t.Context(), mono, filepath.Join(dir, "suite.exe"), "host-a-sidecar")
		game.Dir, game.Env = t.TempDir(), append(os.Environ(), env...)
		// The sidecar cannot be waited for, and makes a file as it stops, which can fail one removal.
		t.Cleanup(func() {
			for tries := 0; os.RemoveAll(game.Dir) != nil && tries < 100; tries++ {
				time.Sleep(10 * time.Millisecond)
			}
		})
		stdout, err := game.StdoutPipe()
		if err == nil {
			err = game.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		line, _ := bufio.NewReader(stdout).ReadString('\n')
		address := strings.TrimPrefix(strings.TrimSpace(line), "http://")
		idle, err := net.Dial("tcp", address)
		_ = game.Process.Kill()
		_ = game.Wait()
		if err != nil {
			t.Fatalf("the sidecar was not listening at %q: %v", line, err)
		}
		defer idle.Close()

		// A server that is still up would hold the connection open after its reply, for minutes.
		_, _ = io.WriteString(idle, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
		_ = idle.SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := io.ReadAll(idle); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Error("the sidecar outlived its game")
		}
	})
}

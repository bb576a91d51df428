package clients_test

import (
	"bufio"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

const unitySource = "unity/com.rulesd.client"

// compileUnity builds each of a package's assemblies as Unity would with these symbols, on the stand-in for the engine.
// It gives their folder, which also has the tests' sources, and the compiler's options for a game there.
func compileUnity(t *testing.T, pkg string, symbols ...string) (dir string, options []string) {
	t.Helper()
	mcs, dir := testkit.Tool(t, "mcs"), t.TempDir()
	copyFolder(t, filepath.Join(dir, "test"), "unity/test")
	options = []string{"-warn:4", "-warnaserror", "-define:" + strings.Join(append(symbols, "UNITY_5_3_OR_NEWER"), ";")}
	compile := func(assembly string, sources ...string) {
		run(t, dir, nil, mcs, slices.Concat(options, sources, []string{"-target:library", "-out:" + assembly + ".dll"})...)
		options = append(options, "-reference:"+assembly+".dll")
	}
	compileOurs := func(assembly, folder string) {
		copyFolder(t, filepath.Join(dir, folder), filepath.Join(pkg, folder))
		// 1591 asks for a comment on every public member, and the generated constants speak for themselves.
		compile(assembly, "-doc:"+assembly+".xml", "-nowarn:1591", "-recurse:"+folder+"/*.cs")
	}
	compileOurs("Rulesd", "Runtime/Core")
	compile("UnityEngine", "test/stand-in/UnityEngine.cs")
	isEditor := slices.Contains(symbols, "UNITY_EDITOR")
	if isEditor {
		compile("UnityEditor", "test/stand-in/UnityEditor.cs")
	}
	compileOurs("Rulesd.Engine", "Runtime/Engine")
	if isEditor {
		compileOurs("Rulesd.Editor", "Editor")
	}
	return dir, options
}

// TestUnityFirstFight compiles for the editor, a desktop and WebGL.
func TestUnityImportsTheLibraryOnlyWhereItIsShipped(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	for symbols, want := range map[string]string{
		"UNITY_ANDROID": "librulesd", "UNITY_IOS RULESD_IOS_LIBRARY": "__Internal",
		"UNITY_IOS": "", "UNITY_PS5": "", "UNITY_EDITOR UNITY_WEBGL": "", "UNITY_EDITOR UNITY_IOS RULESD_IOS_LIBRARY": "",
	} {
		dir, _ := compileUnity(t, unitySource, strings.Fields(symbols)...)
		if got := importOf(t, dir); got != want {
			t.Errorf("with %s, the core imports %q, want %q", symbols, got, want)
		}
	}
}

// importOf gives the native library that a compiled core names. An assembly keeps such names in UTF-8, and its strings in UTF-16.
func importOf(t *testing.T, dir string) string {
	t.Helper()
	return regexp.MustCompile(`librulesd|__Internal`).FindString(readText(t, filepath.Join(dir, "Rulesd.dll")))
}

// compileCoreSuite gives a folder with the core and suite.exe.
func compileCoreSuite(t testing.TB) (dir string) {
	t.Helper()
	mcs, dir := testkit.Tool(t, "mcs"), t.TempDir()
	copyFolder(t, filepath.Join(dir, "core"), unitySource+"/Runtime/Core")
	copyFolder(t, filepath.Join(dir, "test"), "unity/test")
	// Built apart, so that the suite can use only what a game can.
	run(t, dir, nil, mcs, "-warnaserror", "-target:library", "-out:Rulesd.dll", "-recurse:core/*.cs")
	run(t, dir, nil, mcs, "-warnaserror", "-reference:Rulesd.dll", "-out:suite.exe", "test/*.cs")
	return dir
}

// BenchmarkUnityMainThread logs what idle ticks and large rounds cost a game's main thread, under Mono.
func BenchmarkUnityMainThread(b *testing.B) {
	mono, dir := testkit.Tool(b, "mono"), compileCoreSuite(b)
	env := serve(b)
	for b.Loop() {
		run(b, dir, env, mono, "suite.exe", "benchmark")
	}
}

func TestUnityCoreUnderMono(t *testing.T) {
	t.Parallel()
	mcs, mono, dir := testkit.Tool(t, "mcs"), testkit.Tool(t, "mono"), compileCoreSuite(t)
	env := append(serve(t), "SUITE_RULESD="+testkit.Binary(t))

	t.Run("suite", func(t *testing.T) { run(t, dir, env, mono, "suite.exe") })

	t.Run("guide", func(t *testing.T) {
		game, options := compileUnity(t, unitySource, "UNITY_STANDALONE")
		writeFile(t, game, "test/guide/GuideSuite.cs", pointAt(t, testkit.Serve(t).URL, manual.Fill(t, "clients/unity/test/guide/GuideSuite.cs")))
		shipRulesd(t, game)
		library := testkit.Library(t)
		copyFile(t, filepath.Join(game, filepath.Base(library)), library)
		run(t, game, nil, mcs, append(options, "-define:GUIDE", "-out:guide.exe", "test/*.cs", "test/guide/*.cs")...)
		run(t, game, append(env, shownNames(t, "docs/unity.md")), mono, "guide.exe")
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

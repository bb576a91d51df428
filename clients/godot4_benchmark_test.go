package clients_test

import (
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

// BenchmarkGodot4Call logs how many frames a call takes on loopback.
func BenchmarkGodot4Call(b *testing.B) { benchmarkGodot(b, "benchmark.gd", false) }

// BenchmarkGodot4Frame logs the longest frame of a large round, against the engine's own JSON of the same data.
func BenchmarkGodot4Frame(b *testing.B) { benchmarkGodot(b, "frame_benchmark.gd", true) }

// BenchmarkGodot4Tick logs how long 100 encounters take over a tick in which nothing is due.
func BenchmarkGodot4Tick(b *testing.B) { benchmarkGodot(b, "tick_benchmark.gd", false) }

func benchmarkGodot(b *testing.B, script string, needsLibrary bool) {
	b.Helper()
	project := newGodotProject(b, testkit.Godot(b))
	rules := b.TempDir()
	copyFolder(b, rules, "testdata/rules")
	project.env = append(project.env, "SUITE_URL="+testkit.Serve(b, "--rules", rules).URL)
	if needsLibrary {
		writeFile(b, project.dir, "override.cfg", enabledPlugin)
		addGodotLibrary(b, project.dir)
	}
	for b.Loop() {
		project.run(b, "--no-header", "--script", script)
	}
}

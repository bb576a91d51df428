package handlers_test

import (
	"os"
	"os/exec"
	"runtime"
	"testing"
)

// The contract is loaded once in a process, so this test runs again in a process of its own.
func TestAMountedHandlerLeavesItsHostsCollectorAlone(t *testing.T) {
	const alone = "RULESD_TEST_ALONE"
	if os.Getenv(alone) == "" {
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), alone+"=1")
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
		return
	}
	newService(t).get("/openapi.json").ok(`{"openapi": "3.0.3"}`)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if memory.NumForcedGC != 0 {
		t.Errorf("it forced %d collections", memory.NumForcedGC)
	}
}

package local_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func TestALongGameForgetsOldRoundsButNoEnding(t *testing.T) {
	call := callerOf(t, open(t))
	_, ending := call(http.MethodPost, "/v1/pacifist/advance", "{rules: kern, start: {playthrough: p}, events: [{type: finish}]}")
	targets := make([]any, 2000)
	for i := range targets {
		targets[i] = map[string]any{"name": fmt.Sprintf("%0200d", i), "target": map[string]string{"body": "squirrel"}}
	}
	var ids []string
	var bytesAfter []int
	for total := 0; total < 36<<20; {
		body, _ := json.Marshal(map[string]any{"id": fmt.Sprint(total), "targets": targets})
		_, reply := call(http.MethodPost, "/v1/mercy/round", string(body))
		for i := range bytesAfter {
			bytesAfter[i] += len(body) + len(reply)
		}
		ids, bytesAfter, total = append(ids, field(reply, "resolution_id")), append(bytesAfter, 0), total+len(body)+len(reply)
	}

	isKept := func(id string) bool {
		status, _ := call(http.MethodGet, "/v1/resolutions/"+id, "")
		return status == http.StatusOK
	}
	for i, id := range ids {
		if kept := isKept(id); kept && bytesAfter[i] > 34<<20 || !kept && bytesAfter[i] < 16<<20 {
			t.Errorf("with %d bytes recorded after it, a round is kept: %t", bytesAfter[i], kept)
		}
	}
	if !isKept(field(ending, "resolution_id")) {
		t.Error("the ending is gone")
	}
}

// finish ends a fight, and returns what became of its record, and the bytes of its reply.
func (call caller) finish(playthrough, encounter any) (record string, size int) {
	_, reply := call(http.MethodPost, "/v1/pacifist/advance",
		fmt.Sprintf(`{"rules": "kern", "start": {"playthrough": "%v", "encounter": "%v"}, "events": [{"type": "finish"}]}`, playthrough, encounter))
	return field(reply, "record"), len(reply)
}

func (call caller) countEndings(playthrough any) int {
	_, reply := call(http.MethodGet, fmt.Sprint("/v1/playthroughs/", playthrough, "/story"), "")
	return strings.Count(reply, `"resolution_id"`)
}

func TestALongGameForgetsOnlyThePlaythroughsThatItHasLeft(t *testing.T) {
	call := callerOf(t, open(t, "name: judge\nextends: kern\npacifist: {lock_when: {story: {flag: x, at_least: 1}}}"))
	uses := map[string]func(){
		"ended again": func() { call.finish("ended again", "a") },
		"in a fight": func() {
			call(http.MethodPost, "/v1/pacifist/advance", "{rules: kern, start: {playthrough: in a fight}}")
		},
		"predicted": func() {
			call(http.MethodPost, "/v1/pacifist/advance", "{rules: judge, dry_run: true, start: {playthrough: predicted}}")
		},
		"read": func() { call.countEndings("read") },
	}
	for playthrough := range uses {
		call.finish(playthrough, "a")
	}
	var bytesBefore []int
	total := 0
	for load := 0; total < 13<<20; load++ {
		_, size := call.finish(load, "a")
		bytesBefore, total = append(bytesBefore, total), total+size
		if load%500 == 0 {
			for _, use := range uses {
				use()
			}
		}
	}

	for playthrough := range uses {
		if record, _ := call.finish(playthrough, "a"); record != "found" {
			t.Errorf("the ending of the playthrough that was %s is %s", playthrough, record)
		}
	}
	for load, before := range bytesBefore {
		// A record also holds its request, which is a tenth of the reply at most.
		if kept, after := call.countEndings(load) == 1, total-before; kept && after > 8<<20 || !kept && after < 4<<20*9/10 {
			t.Fatalf("with %d bytes of endings after it, a load's is kept: %t", after, kept)
		}
	}
}

func TestOnePlaythroughKeepsEveryEndingThatRivalCallersGiveIt(t *testing.T) {
	const callers, each = 4, 1000 // over two generations
	call := callerOf(t, open(t))
	var group sync.WaitGroup
	for caller := range callers {
		group.Go(func() {
			for i := range each {
				call.finish("p", caller*each+i)
			}
		})
	}
	group.Wait()
	if got := call.countEndings("p"); got != callers*each {
		t.Errorf("%d endings are left", got)
	}
}

// BenchmarkLongGame sets the most heap in the last 6,000 loads of 24,000 against the most in the first 6,000.
func BenchmarkLongGame(b *testing.B) {
	for b.Loop() {
		call := callerOf(b, open(b))
		var peaks [4]uint64
		for load := range 24_000 {
			call.finish(load, "kern")
			if load%100 == 0 {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				peaks[load/6000] = max(peaks[load/6000], stats.HeapAlloc)
			}
		}
		b.ReportMetric(float64(peaks[3])/1e6, "MB")
		b.ReportMetric(float64(peaks[3])/float64(peaks[0]), "last/first")
	}
}

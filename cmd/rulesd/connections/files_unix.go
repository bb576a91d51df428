//go:build unix

package connections

import (
	"math"
	"syscall"
)

// fileLimit is how many files the process may have open. Go has already raised it as far as it goes.
func fileLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}

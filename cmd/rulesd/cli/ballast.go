package cli

import "runtime"

// ballastBytes is how much more garbage may gather between collections.
//
// A server has only a few megabytes in use, so Go would collect after every few
// hundred requests, and one in a hundred would wait on that. A higher GOGC would
// also multiply the memory of a server that is busy with large bodies.
const ballastBytes = 4 << 20

// holdBallast counts as memory in use, until released. It is never touched, so it is not resident.
func holdBallast() (release func()) {
	ballast := make([]byte, ballastBytes)
	return func() { runtime.KeepAlive(ballast) }
}

package seed

import (
	crypto "crypto/rand"
	"math/rand/v2"
	"sync"
)

// The module is started when it is built, so Go's own generator gives the same numbers in every copy.
// This one takes its key from the host at the first call. The module has one thread, and needs no lock.
var generator = sync.OnceValue(func() *rand.ChaCha8 {
	var key [32]byte
	crypto.Read(key[:])
	return rand.NewChaCha8(key)
})

func random() uint64 { return generator().Uint64() }

package seed

import (
	"crypto/rand"
	"encoding/binary"
)

// random asks the host. The module is started when it is built, so Go's own generator gives the same numbers in every copy.
func random() uint64 {
	var bytes [8]byte
	rand.Read(bytes[:])
	return binary.LittleEndian.Uint64(bytes[:])
}

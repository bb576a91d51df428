package stored

import (
	"crypto/sha256"
	"encoding/hex"
)

// ResolutionID names the record of a strike or a round, by the id that its game gave it. It never changes.
func ResolutionID(kind, playthrough, id string) string {
	prefix := "str_"
	if kind == "round" {
		prefix = "rnd_"
	}
	if playthrough != "" {
		id = playthrough + "\x00" + id // No id holds a control character, so no two keys meet.
	}
	sum := sha256.Sum256([]byte(id))
	return prefix + hex.EncodeToString(sum[:16])
}

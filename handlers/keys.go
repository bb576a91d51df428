package handlers

import (
	"crypto/sha256"
	"crypto/subtle"
	"strings"

	"github.com/rulesd/rulesd/internal/operations"
)

// nobody is the role of a key that the server does not know.
const nobody operations.Role = 0

// keyring holds digests, whose comparison takes the same time whatever a key's length.
type keyring []key

type key struct {
	digest [sha256.Size]byte
	role   operations.Role
}

// newKeyring puts author keys last, so that a key given as both is an author's.
func newKeyring(playKeys, authorKeys []string) keyring {
	return keyring{}.with(operations.RolePlay, playKeys).with(operations.RoleAuthor, authorKeys)
}

func (ring keyring) with(r operations.Role, texts []string) keyring {
	for _, text := range texts {
		ring = append(ring, key{sha256.Sum256([]byte(strings.TrimSpace(text))), r})
	}
	return ring
}

func (ring keyring) isEmpty() bool { return len(ring) == 0 }

// roleOf tries every key, so that its time does not tell which one matched.
func (ring keyring) roleOf(text string) operations.Role {
	sent, found := sha256.Sum256([]byte(text)), int(nobody)
	for _, k := range ring {
		found = subtle.ConstantTimeSelect(subtle.ConstantTimeCompare(sent[:], k.digest[:]), int(k.role), found)
	}
	return operations.Role(found)
}

package handlers

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/app/history"
	"github.com/rulesd/rulesd/internal/app/operations"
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

// keyOf is empty if the request has none.
func keyOf(r *http.Request) string {
	scheme, text, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(text)
}

// hideOwners keeps players' accounts from all but an author, since a play key is in every copy of a game.
func (ring keyring) hideOwners(r *http.Request, reply any) {
	hide := func(record *history.Record) {
		if record.Owner != "" && !ring.isEmpty() && ring.roleOf(keyOf(r)) < operations.RoleAuthor {
			record.HideOwner()
		}
	}
	switch typed := reply.(type) {
	case *history.Record:
		hide(typed)
	case *history.Playthrough:
		for i := range typed.Resolutions {
			hide(&typed.Resolutions[i])
		}
	}
}

func (ring keyring) require(needed operations.Role) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		if ring.isEmpty() {
			return next
		}
		return guard(next, func(r *http.Request) error {
			text := keyOf(r)
			if text == "" {
				return fault.New(codeUnauthorized, "this server needs a key; send the header Authorization: Bearer KEY")
			}
			switch held := ring.roleOf(text); {
			case held == nobody:
				return fault.New(codeUnauthorized, "the key is not one of this server's; send one given to --play-key or --author-key")
			case held < needed:
				return fault.New(codeForbidden, "a play key does not open this route; send one given to --author-key")
			}
			return nil
		})
	}
}

// guard lets a request on to next unless check refuses it.
func guard(next http.Handler, check func(*http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := check(r); err != nil {
			refuse(w, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}

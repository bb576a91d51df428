package token

import (
	"crypto/sha256"
	"sync"
	"time"
)

const (
	// trustFor is how long a good token goes unchecked, and so may outlast its key.
	trustFor = 10 * time.Second
	// maxRecent bounds the tokens that are remembered. When there are more, it starts again from nothing.
	maxRecent = 4096
)

// recent remembers good tokens, since checking one costs more than the call that it comes with.
type recent struct {
	mu      sync.RWMutex
	players map[[sha256.Size]byte]trusted
}

type trusted struct {
	player *Player
	until  time.Time
}

func (r *recent) find(text string) *Player {
	digest := sha256.Sum256([]byte(text))
	r.mu.RLock()
	known := r.players[digest]
	r.mu.RUnlock()
	if now := time.Now(); now.Before(known.until) && now.Before(known.player.expiry) {
		return known.player
	}
	return nil
}

func (r *recent) add(text string, player *Player) {
	digest := sha256.Sum256([]byte(text))
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.players == nil || len(r.players) >= maxRecent {
		r.players = map[[sha256.Size]byte]trusted{}
	}
	r.players[digest] = trusted{player, time.Now().Add(trustFor)}
}

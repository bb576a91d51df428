// Package dice gives rolls that depend only on a seed and a label.
//
// No roll depends on the ones before it, so changing one rule leaves the other
// rolls alone and two rule versions can be compared on the same luck.
//
// A roll is the 64-bit FNV-1a hash of the seed, a zero byte and the label,
// passed through SplitMix64's finalizer; the top 32 bits are then scaled to
// millionths. The function is part of the contract and never changes.
package dice

import "strconv"

// Sides is the number of values that a roll can take: 0 to 0.999999.
const Sides = 1_000_000

const (
	fnvOffset = 0xcbf29ce484222325
	fnvPrime  = 0x100000001b3
)

// Dice is a seed, ready to roll.
type Dice struct {
	hash uint64
}

// New returns the dice of a seed.
func New(seed string) Dice {
	return Dice{absorb(fnvOffset, seed)}
}

// Fork returns the dice of this seed followed by "/n", without building that
// text: New("demo").Fork(3) equals New("demo/3").
func (d Dice) Fork(n int) Dice {
	text := [21]byte{'/'}
	return Dice{absorb(d.hash, strconv.AppendInt(text[:1], int64(n), 10))}
}

// Roll returns the roll with this label, in millionths.
func (d Dice) Roll(label string) int64 {
	h := absorb(d.hash*fnvPrime, label) // Multiplying by the prime hashes the zero byte.
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	h ^= h >> 31
	return int64((h >> 32) * Sides >> 32)
}

func absorb[Text string | []byte](hash uint64, text Text) uint64 {
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * fnvPrime
	}
	return hash
}

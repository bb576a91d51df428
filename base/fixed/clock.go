package fixed

// Clock is a time in seconds, or else [InTurns], which reads and writes as the word [TurnsWord].
type Clock Milli

// InTurns is the reading of a clock that counts turns.
const InTurns = Clock(-Unit)

// TurnsWord is how [InTurns] is written.
const TurnsWord = "turns"

const quotedTurns = `"` + TurnsWord + `"`

// Append appends the clock's JSON to text.
func (c Clock) Append(text []byte) []byte {
	if c == InTurns {
		return append(text, quotedTurns...)
	}
	return Milli(c).Append(text)
}

// MarshalJSON writes a plain number, or the word.
func (c Clock) MarshalJSON() ([]byte, error) { return c.Append(nil), nil }

// UnmarshalJSON takes the word, or else is [Milli.UnmarshalJSON].
func (c *Clock) UnmarshalJSON(text []byte) error {
	if string(text) == quotedTurns {
		*c = InTurns
		return nil
	}
	return (*Milli)(c).UnmarshalJSON(text)
}

package fixed

import (
	"bytes"
	"strconv"
)

const (
	milliDecimals = 3
	microDecimals = 6
	// maxDigits has room for any int64, with its sign and a point.
	maxDigits = 21
	// tooLarge keeps a parsed number, and the sum of a few, inside an int64.
	tooLarge = 1e18
)

// String gives the shortest decimal form: 2.05, not 2.050.
func (m Milli) String() string { return string(m.Append(make([]byte, 0, maxDigits))) }

// String gives the shortest decimal form: 0.6, not 0.600000.
func (m Micro) String() string { return string(m.Append(make([]byte, 0, maxDigits))) }

// Append appends the shortest decimal form to text.
func (m Milli) Append(text []byte) []byte { return appendDecimal(text, int64(m), uint64(Unit)) }

// Append appends the shortest decimal form to text.
func (m Micro) Append(text []byte) []byte { return appendDecimal(text, int64(m), uint64(One)) }

// MarshalJSON writes a plain number, never an exponent.
func (m Milli) MarshalJSON() ([]byte, error) { return m.Append(nil), nil }

// MarshalJSON writes a plain number, never an exponent.
func (m Micro) MarshalJSON() ([]byte, error) { return m.Append(nil), nil }

// UnmarshalJSON rounds a decimal number to three places, half away from zero.
// It fails with [strconv.ErrSyntax] or [strconv.ErrRange].
func (m *Milli) UnmarshalJSON(text []byte) error {
	return parseDecimal((*int64)(m), text, milliDecimals)
}

// UnmarshalJSON rounds a decimal number to six places, half away from zero.
// It fails with [strconv.ErrSyntax] or [strconv.ErrRange].
func (m *Micro) UnmarshalJSON(text []byte) error {
	return parseDecimal((*int64)(m), text, microDecimals)
}

func appendDecimal(text []byte, n int64, unit uint64) []byte {
	if n < 0 {
		text = append(text, '-')
	}
	text = strconv.AppendUint(text, magnitude(n)/unit, 10)
	fraction := magnitude(n) % unit
	if fraction == 0 {
		return text
	}
	// Adding the unit keeps the fraction's leading zeros; its 1 becomes the point.
	point := len(text)
	text = strconv.AppendUint(text, unit+fraction, 10)
	text[point] = '.'
	return bytes.TrimRight(text, "0")
}

// parseDecimal works on the digits, so that what is rounded is the number as
// written and not the nearest float.
func parseDecimal(into *int64, text []byte, decimals int) error {
	if string(text) == "null" {
		return nil
	}
	text, negative := cutSign(text)
	whole, text := cutDigits(text)
	var fraction []byte
	if len(text) > 0 && text[0] == '.' {
		fraction, text = cutDigits(text[1:])
	}
	exponent, ok := parseExponent(text)
	if !ok || len(whole)+len(fraction) == 0 {
		return strconv.ErrSyntax
	}

	digit := func(i int) int64 {
		switch {
		case i < 0 || i >= len(whole)+len(fraction):
			return 0
		case i < len(whole):
			return int64(whole[i] - '0')
		}
		return int64(fraction[i-len(whole)] - '0')
	}
	kept := len(whole) + exponent + decimals
	var n int64
	for i := 0; i < kept && (n > 0 || i < len(whole)+len(fraction)); i++ {
		if n > tooLarge/10 {
			return strconv.ErrRange
		}
		n = n*10 + digit(i)
	}
	if digit(kept) >= 5 {
		n++
	}
	if negative {
		n = -n
	}
	*into = n
	return nil
}

func parseExponent(text []byte) (exponent int, ok bool) {
	if len(text) == 0 {
		return 0, true
	}
	if text[0] != 'e' && text[0] != 'E' {
		return 0, false
	}
	text, negative := cutSign(text[1:])
	digits, rest := cutDigits(text)
	// No text is long enough for a larger exponent to change the result.
	const ceiling = 1 << 26
	for _, c := range digits {
		exponent = min(exponent*10+int(c-'0'), ceiling)
	}
	if negative {
		exponent = -exponent
	}
	return exponent, len(digits) > 0 && len(rest) == 0
}

func cutSign(text []byte) (rest []byte, negative bool) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

func cutDigits(text []byte) (digits, rest []byte) {
	n := 0
	for n < len(text) && '0' <= text[n] && text[n] <= '9' {
		n++
	}
	return text[:n], text[n:]
}

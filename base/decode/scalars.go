package decode

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

const (
	decimalComma = "a number is written with a decimal comma; use a point, as in 0.4 (in C#, format with CultureInfo.InvariantCulture)"
	notFinite    = "a number is inf or nan; send a finite one, and look for a division by zero"
	flattened    = "PowerShell has flattened an object to text such as System.Collections.Hashtable; build the body with ConvertTo-Json -Depth 32"
)

var (
	nonZeroNumber = regexp.MustCompile(`^[^eE]*[1-9]`)
	commaNumber   = regexp.MustCompile(`^[-+]?\d[\d.]*(,\d+)+(\.\d+)?$`)
	groupedNumber = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3}){1,6}(\.\d{1,9})?$`)
	// curlyQuoted matches a name in curly quotes, or either half of one that YAML has split at a comma or a comment.
	curlyQuoted    = regexp.MustCompile(`(?s)^\s*([“”„‘’‚«»‹›].*[“”‘’«»‹›"']|["'].*[“”‘’]|[“„«][^“”»"]*|‘[^’']*|[^“„«"]*[”»])\s*$`)
	infiniteNumber = regexp.MustCompile(`(?i)^[-+]?(\.?inf|infinity|\.?nan|nan\(ind\)|∞|1\.#\w+)$`)
	powerShellText = regexp.MustCompile(`System\.Collections\.|System\.Object\[\]|^"?@\{`)
)

// bindScalar takes a value that is not empty.
func (b *binder) bindScalar(v reflect.Value, p *plan, raw Raw) {
	kind := raw.Kind()
	if kind == '{' || kind == '[' {
		b.mismatch(p, raw)
		return
	}
	switch {
	case p.isFormula && kind == '0':
		v.SetString(string(raw))
	case p.isClock && string(bare(raw)) == fixed.TurnsWord:
		v.SetInt(int64(fixed.InTurns))
	case p.shape == shapeString && kind == '0':
		v.SetString(b.numberAsText(string(raw)))
	case p.shape == shapeEnum && kind == '"':
		text := string(unquote(raw))
		b.checkQuotes(text)
		if value, ok := names.Among(text, p.values); ok {
			text = value
		}
		v.SetString(text)
	case p.shape == shapeEnum && kind == '0':
		b.mistakef("is a number; send the enum's name as a string, %s", p.wanted())
	case p.shape == shapeBool:
		b.bindBool(v, p, raw)
	case p.shape == shapeInt || p.shape == shapeMilli || p.shape == shapeMicro:
		b.bindNumber(v, p, raw)
	default:
		b.mismatch(p, raw)
	}
}

// bare returns a scalar without its quotes and padding.
func bare(raw Raw) []byte {
	if raw[0] != '"' {
		return raw
	}
	return bytes.TrimSpace(unquote(raw))
}

func (b *binder) bindBool(v reflect.Value, p *plan, raw Raw) {
	text := bare(raw)
	switch strings.ToLower(string(text)) {
	case "true", "yes", "on":
		v.SetBool(true)
	case "false", "no", "off":
		v.SetBool(false)
	default:
		var n fixed.Micro
		if string(text) == "null" || n.UnmarshalJSON(text) != nil || n != 0 && n != fixed.One {
			b.mismatch(p, raw)
		}
		v.SetBool(n != 0)
	}
}

func (b *binder) bindNumber(v reflect.Value, p *plan, raw Raw) {
	text := bare(raw)
	n, err := parseNumber(text, p.shape)
	switch {
	case err == nil && n == 0 && b.zeroIsAbsent && nonZeroNumber.Match(text):
		b.mistakef("is %.40s, which rounds to 0, and 0 stands for leaving it out; send a larger number", text)
	case err == nil:
		v.SetInt(n)
	case errors.Is(err, strconv.ErrRange):
		b.mistakef("is far too large; check its unit")
	case commaNumber.Match(text):
		b.mistakef("%s", commaInNumber(text))
	case infiniteNumber.Match(text):
		b.mistakef(notFinite)
	case p.shape == shapeMicro && strings.HasSuffix(string(text), "%"):
		b.mistakef("is a percentage; send a fraction from 0 to 1, such as 0.4 for 40%%")
	default:
		b.mismatch(p, raw)
	}
}

// commaInNumber gives both readings of 1,000, since either may be meant.
func commaInNumber(number []byte) string {
	if !groupedNumber.Match(number) {
		return decimalComma
	}
	text := string(number)
	message := fmt.Sprintf("the number %s has a thousands separator; write %s", text, strings.ReplaceAll(text, ",", ""))
	if strings.Count(text, ",") == 1 && !strings.Contains(text, ".") {
		message += ", or " + strings.Replace(text, ",", ".", 1) + " if that is a decimal comma"
	}
	return message
}

// checkQuotes refuses a name in a word processor's curly quotes. They would be
// part of the name, so it would never match. A game's JSON is left alone.
func (b *binder) checkQuotes(name string) {
	if (b.patch || b.yaml) && !b.inText && strings.ContainsAny(name, "“”„‘’‚«»‹›") && curlyQuoted.MatchString(name) {
		b.mistakef("%s is in curly quotes, which would be part of the name; use straight quotes, or none", names.Shorten(name, 80))
	}
}

func parseNumber(text []byte, shape shape) (int64, error) {
	if len(text) == 0 || string(text) == "null" {
		return 0, strconv.ErrSyntax
	}
	if shape == shapeMilli {
		var n fixed.Milli
		err := n.UnmarshalJSON(text)
		return int64(n), err
	}
	var n fixed.Micro
	err := n.UnmarshalJSON(text)
	switch {
	case shape == shapeMicro:
		return int64(n), err
	case err == nil && n%fixed.One != 0:
		return 0, strconv.ErrSyntax
	}
	return int64(n / fixed.One), err
}

// numberAsText makes 42 and 42.0 the same id as "42".
func (b *binder) numberAsText(number string) string {
	const (
		exactUpTo = 1 << 53
		// roundedFrom is where C's %g, which keeps the fewest digits, starts to drop some.
		roundedFrom = 1e6
	)
	f, _ := strconv.ParseFloat(number, 64) // A number that is out of range gives an infinity, which is refused below.
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	written := strings.TrimLeft(strings.Replace(mantissa, ".", "", 1), "-0")
	switch size := math.Abs(f); {
	case size > exactUpTo, size == exactUpTo && strings.TrimRight(written, "0") > "9007199254740992": // As a float, 2^53+1 reads as 2^53.
		b.mistakef("is a number above 2^53, whose last digits engines lose; send it as a string")
	case size >= roundedFrom && size >= math.Pow10(len(written)):
		b.mistakef(`is %.40s, which lacks its last digits, as when Lua or C rounds a long number; send it as a string of every digit, in Lua with string.format("%%.0f", id) and not tostring`, number)
	case f == math.Trunc(f):
		return strconv.FormatInt(int64(f), 10)
	}
	return number
}

func (b *binder) mismatch(p *plan, raw Raw) {
	switch kind := raw.Kind(); {
	case b.full():
	case kind == '"' && powerShellText.Match(raw):
		b.mistakef(flattened)
	case kind == '"' && isEncodedTwice(raw):
		b.mistakef(encodedTwice)
	case kind == '"':
		b.mistakef("is the text %s; give %s", names.Quote(string(unquote(raw))), p.wanted())
	case kind == '{':
		b.mistakef("is an object; give %s", p.wanted())
	case kind == '[':
		b.mistakef("is a list; give %s", p.wanted())
	case p.shape == shapeString && !p.isFormula:
		b.mistakef("is %s; give text, in quotes", raw)
	default:
		b.mistakef("is %.40s; give %s", raw, p.wanted())
	}
}

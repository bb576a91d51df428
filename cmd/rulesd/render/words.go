package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
)

// clipped cuts text to at most so many letters.
func clipped(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}

func float(m fixed.Micro) float64 { return float64(m) / float64(fixed.One) }

func shareOf(part, whole int) fixed.Micro { return fixed.MulDiv(fixed.One, part, whole) }

// percent never rounds what can happen to 0%, or what can fail to 100%.
func percent(m fixed.Micro) string { return percentage(m) + "%" }

func percentage(m fixed.Micro) string {
	for decimals := 1; ; decimals++ {
		text := strconv.FormatFloat(float(m)*100, 'f', decimals, 64)
		shown, _ := strconv.ParseFloat(strings.TrimPrefix(text, "-"), 64)
		if shown != 0 && shown != 100 || m%fixed.One == 0 {
			return text
		}
	}
}

// count groups digits in threes.
func count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

func listed(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}

func mark(set bool, word string) string {
	if set {
		return word
	}
	return ""
}

// ofFoe puts the name of a group's foe before what is said of it.
func ofFoe(foe, text string) string {
	if foe == "" {
		return text
	}
	return foe + ": " + text
}

// qualified reads "spared (bribed)", or "spared" if there is no detail.
func qualified[Word, Detail ~string](word Word, detail Detail) string {
	if detail == "" {
		return string(word)
	}
	return fmt.Sprintf("%s (%s)", word, detail)
}

package rimworld

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// maxIDBytes leaves room for a number within the limit on names.
const maxIDBytes = 150

var notOfIDs = regexp.MustCompile(`[^\pL\pM\pN]+`)

// idOf makes left_front_claw of "Left front claw".
func idOf(label, otherwise string) string {
	id := notOfIDs.ReplaceAllString(strings.ToLower(label), "_")
	return cmp.Or(strings.Trim(strings.ToValidUTF8(id[:min(len(id), maxIDBytes)], ""), "_"), otherwise)
}

// giveIDs turns so many labels into ids, and numbers those that repeat.
func giveIDs(count int, otherwise string, label func(i int) *string) {
	uses, last := map[string]int{}, map[string]int{}
	for i := range count {
		*label(i) = idOf(*label(i), otherwise)
		uses[*label(i)]++
	}
	for i := range count {
		id := label(i)
		// A label such as "leg 2" may have taken a number already.
		for stem := *id; uses[stem] > 1 && uses[*id] > 0; {
			last[stem]++
			*id = fmt.Sprint(stem, "_", last[stem])
		}
	}
}

package cost

import (
	"fmt"
	"strings"
)

const progress = "/v1/campaign/progress"

// campaignSamples multiply a campaign's fights by what they wait for, what they ask and what has ended.
func campaignSamples() []sample {
	campaign := func(fights, more string) string {
		return fmt.Sprintf(`{"document": %q%s}`, `{"name": "a", "campaign": {"fights": [`+fights+`]}}`, more)
	}
	var (
		wide     = strings.Repeat("É", 95)
		anyOrder = times(500, `{"name": "f#", "rules": "kern", "after": [], "repeat": "until_resolved"}`)
		story    = `, "story": [` + times(10_000, `{"flag": "s#", "count": 1}`) + `]`
	)
	return []sample{
		written("fights times what they wait for", progress, 200, campaign(anyOrder+","+times(85, `{"name": "g#", "rules": "kern", "after": [`+times(500, `"f#"`)+`]}`), "")),
		written("fights times misspelt fights", progress, 422, campaign(times(1000, `{"name": "`+wide+`#", "rules": "kern", "after": ["`+wide+`-#"]}`), "")),
		written("fights times misspelt rules", progress, 404, campaign(times(1000, `{"name": "kern#"}`), "")),
		written("a loop of every fight", progress, 422, campaign(`{"name": "kern", "after": ["`+wide+`998"]},`+times(999, `{"name": "`+wide+`#", "rules": "kern"}`), "")),
		written("fights times rematches", progress, 200, campaign(anyOrder, `, "endings": [`+strings.ReplaceAll(times(16_000, `{"encounter": "f0~#", "result": "lost"}`), "~", "#")+`]`)),
		written("checks times flags", progress, 200, campaign(times(1000, `{"name": "f#", "rules": "kern", "after": [], "when": {"all": [`+times(5, `{"story": {"flag": "s999#"}}`)+`]}}`), story)),
		written("fights times formulas", progress, 200, campaign(times(400, `{"name": "f#", "rules": "kern", "after": [], "when": {"value": {"at_least": 1, "of": "`+strings.Repeat(`story(\"s#\")+`, 33)+`1"}}}`), story)),
	}
}

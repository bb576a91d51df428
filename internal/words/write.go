package words

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
)

// The template has no date, so that it changes only when the texts do.
const templateHeader = `# The texts of a game's fights, from rulesd strings.
msgid ""
msgstr ""
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
`

var poEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)

// WriteTemplate writes a gettext template.
func WriteTemplate(w io.Writer, entries []*Entry) error {
	var text strings.Builder
	text.WriteString(templateHeader)
	for _, entry := range entries {
		text.WriteString("\n")
		for _, note := range entry.Notes {
			fmt.Fprintf(&text, "#. %s\n", note)
		}
		for _, place := range entry.Places {
			if strings.Contains(place, " ") {
				place = "\u2068" + place + "\u2069" // Otherwise gettext reads it as two places.
			}
			fmt.Fprintf(&text, "#: %s\n", place)
		}
		if entry.HasPlaceholders {
			text.WriteString("#, csharp-format\n") // That syntax is also {0}, so msgfmt can check a translation's placeholders.
		}
		fmt.Fprintf(&text, "msgid \"%s\"\nmsgstr \"\"\n", poEscapes.Replace(entry.English))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// WriteCSV writes one table for two engines. Unity needs a column named Key, and passes over those that it does not know.
// Godot takes the first column for keys, passes over one that starts with an underscore, and reads escapes in the rest.
// No cell is marked against being run as a formula, since that would change a key.
func WriteCSV(w io.Writer, entries []*Entry) error {
	rows := [][]string{{"Key", "en", "_notes"}}
	for _, entry := range entries {
		rows = append(rows, []string{entry.English, strings.ReplaceAll(entry.English, `\`, `\\`), strings.Join(entry.Notes, " ")})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

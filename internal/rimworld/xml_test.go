package rimworld_test

import (
	"encoding/binary"
	"os"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestFilesAsEditorsSaveThem(t *testing.T) {
	text := defs(weapon("Rod", tool("épée", "Blunt", "")))
	wide, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff<?xml version=\"1.0\" encoding=\"utf-16\"?>"+text)))
	for how, saved := range map[string]string{
		"a byte order mark": "\ufeff<?xml version=\"1.0\" encoding=\"utf-8\" ?>\n" + text,
		"UTF-16":            string(wide),
		"CRLF and indents":  strings.ReplaceAll(text, ">", ">\r\n\t"),
		"comments":          strings.NewReplacer("épée", "ép<!-- <li> -->ée", "<tools>", "<tools><!--"+tool("old", "Cut", "")+"-->").Replace(text),
		"CDATA, entities":   strings.ReplaceAll(text, "épée", "&#233;<![CDATA[pée]]>"),
	} {
		enter(t, files{"m/Defs/a.xml": saved})
		got := load(t, optionsFor("m"))
		equal(t, how, toolIDs(got.Weapons["rod"].Tools), "épée")
		got.wantNotes(t)
	}
}

func TestABadFileCostsOnlyItsOwnDefinitions(t *testing.T) {
	for text, note := range map[string]string{
		strings.Replace(stick("Bad"), "</Defs>", "<a></b></Defs>", 1):  `bad.xml:3: .*not valid XML.*<a> closed by </b>`,
		strings.TrimSuffix(stick("Bad"), "</Defs>"):                    `bad.xml:3: .*not valid XML`,
		`<!DOCTYPE d [<!ENTITY e SYSTEM "good.xml">]><Defs>&e;</Defs>`: `bad.xml:1: .*not valid XML.*&e;`,
		stick("Bad") + "\n<Defs/>":                                     `bad.xml:4: .*second root`,
		"":                                                             `bad.xml: .*no XML element`,
		strings.Repeat("<a>", 1_000_000):                               `bad.xml:1: .*nested over 256 deep`,
	} {
		enter(t, files{"m/Defs/bad.xml": text, "m/Defs/good.xml": stick("Good")})
		got := load(t, optionsFor("m"))
		equal(t, note, got.own(), "good")
		got.wantNotes(t, note)
	}
}

func TestAHugeFileIsNotRead(t *testing.T) {
	enter(t, files{"m/Defs/huge.xml": "", "m/Defs/good.xml": stick("Good")})
	if err := os.Truncate("m/Defs/huge.xml", 32<<20+1); err != nil {
		t.Fatal(err)
	}
	load(t, optionsFor("m")).wantNotes(t, `huge.xml: skipped the file: it is over 32 MiB`)
}

func TestAnotherEncodingIsNoted(t *testing.T) {
	got := loadDefs(t, weapon("Rod", tool("caf\xe9", "Blunt", "")))
	equal(t, "imported", got.own(), "rod")
	got.wantNotes(t, `a.xml:3: .*not valid UTF-8`)
}

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func withPage(text string) fstest.MapFS {
	return fstest.MapFS{"README.md": {Data: []byte("# A player's token\n")}, "docs/page.md": {Data: []byte("## Here\n" + text)}}
}

func TestOnlyDeadLinksFail(t *testing.T) {
	for text, want := range map[string]string{
		"[a](../README.md#a-players-token) [b](#here) [c](../docs) [d](https://example.com/e)": "",
		"`f[0](gone)`\n```js\nf[0](gone)\n```\n":                                               "",
		"[`a[0]`](gone.md)":                                                                    "no file",
		"![a](gone.png)":                                                                       "no file",
		"[a](../../README.md)":                                                                 "no file",
		"[a](../README.md#here)":                                                               "no heading",
		"[a\nb](#gone)":                                                                        "no heading",
	} {
		if err := check(withPage(text)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestOnlyLinksToTheRestOfTheSourceBecomeWords(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, withPage("[a](../README.md) [the tests](../test) [`test`](../test) [b](gone.md)")); err != nil {
		t.Fatal(err)
	}
	if err := unlink(folder, fstest.MapFS{"README.md": {}, "test/a.go": {}}); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(folder, "docs", "page.md"))
	if want := "## Here\n[a](../README.md) the tests (`test` in rulesd's source) `test` [b](gone.md)"; string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

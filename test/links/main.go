// Command links fails if a Markdown page in a package has a dead link. Run it from the repository's root.
//
//	go run ./test/links PACKAGE [MANUAL]
//
// MANUAL is a folder with a part of the repository. Its links to the other parts are first put into words.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rulesd/rulesd/test/manual"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 && len(os.Args) != 3 {
		log.Fatal("usage: links PACKAGE [MANUAL]")
	}
	if len(os.Args) == 3 {
		if err := unlink(os.Args[2], os.DirFS(".")); err != nil {
			log.Fatal(err)
		}
	}
	if err := check(os.DirFS(os.Args[1])); err != nil {
		log.Fatal(err)
	}
}

func unlink(folder string, repository fs.FS) error {
	shipped := os.DirFS(folder)
	return eachPage(shipped, func(page, text string) error {
		text = manual.ReplaceLinks(page, text, func(link manual.Link) string {
			switch {
			case exists(shipped, link.Path) || !exists(repository, link.Path):
				return link.Markdown
			case strings.Trim(link.Text, "`/") == link.Path:
				return link.Text
			}
			return fmt.Sprintf("%s (`%s` in rulesd's source)", link.Text, link.Path)
		})
		return os.WriteFile(filepath.Join(folder, page), []byte(text), 0o644)
	})
}

func check(files fs.FS) error {
	var dead []error
	err := eachPage(files, func(page, text string) error {
		for _, link := range manual.DeadLinks(files, page, text) {
			dead = append(dead, errors.New(link))
		}
		return nil
	})
	return errors.Join(append(dead, err)...)
}

func eachPage(files fs.FS, visit func(page, text string) error) error {
	return fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".md" {
			return err
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return visit(name, string(text))
	})
}

func exists(files fs.FS, name string) bool {
	_, err := fs.Stat(files, name)
	return err == nil
}

// Command notices prints the licences of Go and of each module in some programs, as those licences ask.
//
//	go run ./test/notices OS/ARCH PACKAGE [OS/ARCH PACKAGE...]
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

func main() {
	if len(os.Args) < 3 || len(os.Args)%2 == 0 {
		log.Fatal("usage: notices OS/ARCH PACKAGE [OS/ARCH PACKAGE...]")
	}
	fmt.Print("==== Go ====\n\n")
	if !printLicences(strings.TrimSpace(runGo(os.Args[1], "env", "GOROOT"))) { // some systems package Go without it
		fmt.Println("https://go.dev/LICENSE")
	}
	var listing strings.Builder
	for program := range slices.Chunk(os.Args[1:], 2) {
		listing.WriteString(runGo(program[0], "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", program[1]))
	}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(listing.String()))) {
		if module, dir, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			fmt.Printf("\n==== %s ====\n\n", module)
			printLicences(dir)
		}
	}
}

// runGo turns cgo on, or the library's own files would be passed over. Listing needs no C compiler.
func runGo(target string, args ...string) string {
	system, processor, _ := strings.Cut(target, "/")
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=1", "GOOS="+system, "GOARCH="+processor), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		log.Fatal(err)
	}
	return string(output)
}

func printLicences(dir string) (found bool) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range entries {
		if entry.Type().IsRegular() && licenceFile.MatchString(entry.Name()) {
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				log.Fatal(err)
			}
			fmt.Print(string(text))
			found = true
		}
	}
	return found
}

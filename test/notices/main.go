// Command notices prints the licences of Go and of each module in a program, as those licences ask.
//
//	go run ./test/notices OS/ARCH PACKAGE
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
	if len(os.Args) != 3 {
		log.Fatal("usage: notices OS/ARCH PACKAGE")
	}
	fmt.Print("==== Go ====\n\n")
	if !printLicences(strings.TrimSpace(runGo("env", "GOROOT"))) { // some systems package Go without it
		fmt.Println("https://go.dev/LICENSE")
	}
	listing := runGo("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", os.Args[2])
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(listing))) {
		if module, dir, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			fmt.Printf("\n==== %s ====\n\n", module)
			printLicences(dir)
		}
	}
}

func runGo(args ...string) string {
	system, processor, _ := strings.Cut(os.Args[1], "/")
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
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

// Command unitymeta gives a copy of the Unity package a .meta file for each file and folder that a release has added to it.
//
//	go run ./clients/internal/codegen/unitymeta FOLDER
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/rulesd/rulesd/clients/internal/codegen"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("unitymeta: give the folder of a copy of com.rulesd.client")
	}
	folder := os.Args[1]
	files, err := codegen.UnityRelease(os.DirFS(folder))
	if err != nil {
		log.Fatalf("unitymeta: %s: %v", folder, err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644); err != nil {
			log.Fatal("unitymeta: ", err)
		}
	}
}

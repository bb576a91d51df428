// Command zip writes a folder's contents to standard output as a zip archive. Git for Windows comes with no such program.
//
//	go run ./test/zip FOLDER
package main

import (
	"archive/zip"
	"errors"
	"log"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: zip FOLDER")
	}
	archive := zip.NewWriter(os.Stdout)
	if err := errors.Join(archive.AddFS(os.DirFS(os.Args[1])), archive.Close()); err != nil {
		log.Fatal(err)
	}
}

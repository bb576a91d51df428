package codegen

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	unityPackage = "unity/com.rulesd.client"
	metaSuffix   = ".meta"
)

// The spaces at the ends of lines are Unity's, which would otherwise rewrite the file.
const (
	externalObjects = "  externalObjects: {}\n"
	metaEnd         = "  userData: \n  assetBundleName: \n  assetBundleVariant: \n"
	folderImporter  = "folderAsset: yes\nDefaultImporter:\n" + externalObjects
)

// importers goes by a file's name, or else its extension.
var importers = map[string]string{
	"package.json": "PackageManifestImporter:\n" + externalObjects,
	".asmdef":      "AssemblyDefinitionImporter:\n" + externalObjects,
	".md":          "TextScriptImporter:\n" + externalObjects,
	".cs": "MonoImporter:\n" + externalObjects +
		"  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n",
}

// unity gives the package's generated code, and a .meta file for each of its files and folders.
// Unity cannot write those in a package from a git URL, and ignores whatever has none.
func unity(c *contract, clients fs.FS) (Files, error) {
	files := csharp(c)
	assets, err := handWrittenAssets(clients)
	if err != nil {
		return nil, err
	}
	for _, asset := range slices.AppendSeq(assets, maps.Keys(files)) {
		importer, ok := importers[path.Base(asset)]
		if !ok {
			importer, ok = importers[path.Ext(asset)]
		}
		if !ok {
			return nil, fmt.Errorf("no Unity importer is known for %s; add one to importers", asset)
		}
		files[asset+metaSuffix] = meta(asset, importer)
		for folder := path.Dir(asset); folder != unityPackage; folder = path.Dir(folder) {
			files[folder+metaSuffix] = meta(folder, folderImporter)
		}
	}
	return files, nil
}

func handWrittenAssets(clients fs.FS) (assets []string, err error) {
	err = fs.WalkDir(clients, unityPackage, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isHidden := strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(name, "~") // from Unity
		switch {
		case entry.IsDir() && (isHidden || name+"/" == csharpFolder):
			return fs.SkipDir
		case !entry.IsDir() && !isHidden && !strings.HasSuffix(name, metaSuffix):
			assets = append(assets, name)
		}
		return nil
	})
	return assets, err
}

// meta derives the GUID from the path. Games refer to an assembly by its GUID, so an asmdef must not move.
func meta(asset, importer string) string {
	sum := sha256.Sum256([]byte(asset))
	return fmt.Sprintf("fileFormatVersion: 2\nguid: %x\n%s%s", sum[:16], importer, metaEnd)
}

package codegen

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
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
	".rsp":         "DefaultImporter:\n" + externalObjects,
	".cs": "MonoImporter:\n" + externalObjects +
		"  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n",
}

// unity gives the package's generated code, and a .meta file for each of its files and folders.
// Unity cannot write those in a package from a git URL or a tarball, and ignores whatever has none.
func unity(c *contract, clients fs.FS) (Files, error) {
	pkg, err := fs.Sub(clients, unityPackage)
	if err != nil {
		return nil, err
	}
	assets, err := assetsIn(pkg)
	if err != nil {
		return nil, err
	}
	assets = slices.DeleteFunc(assets, func(asset string) bool { return strings.HasPrefix(path.Join(unityPackage, asset), csharpFolder) })
	files := csharp(c)
	for name := range files {
		assets = append(assets, strings.TrimPrefix(name, unityPackage+"/"))
	}
	return files, addMetas(files, unityPackage, assets)
}

// addMetas adds the .meta files of assets and of their folders, each named by its path in the package, below prefix.
func addMetas(files Files, prefix string, assets []string) error {
	for _, asset := range assets {
		importer := cmp.Or(plugins[asset], importers[path.Base(asset)], importers[path.Ext(asset)])
		if importer == "" {
			return fmt.Errorf("no Unity importer is known for %s; leave it out, or add one to importers or plugins in clients/internal/codegen", asset)
		}
		for ; asset != "."; asset, importer = path.Dir(asset), folderImporter {
			files[path.Join(prefix, asset)+metaSuffix] = meta(path.Join(unityPackage, asset), importer)
		}
	}
	return nil
}

func assetsIn(pkg fs.FS) (assets []string, err error) {
	err = fs.WalkDir(pkg, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		isHidden := strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(name, "~") // from Unity
		switch {
		case entry.IsDir() && isHidden:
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

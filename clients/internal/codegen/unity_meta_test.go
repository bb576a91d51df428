package codegen

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/rulesd/rulesd/api"
)

func unityPackageOf(t *testing.T, names ...string) (Files, error) {
	t.Helper()
	c, err := readContract(api.OpenAPI())
	if err != nil {
		t.Fatal(err)
	}
	clients := fstest.MapFS{}
	for _, name := range names {
		clients[unityPackage+"/"+name] = &fstest.MapFile{}
	}
	return unity(c, clients)
}

func TestEachUnityAssetHasAMetaFileWithItsImporterAndItsOwnGUID(t *testing.T) {
	files, err := unityPackageOf(t, "package.json", "LICENSE.md", "A/B/C.cs", "A/D.asmdef",
		"Gone.cs.meta", ".DS_Store", "Samples~/E.cs", "Runtime/Core/Contract/Stale.cs")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{
		"package.json": "PackageManifestImporter", "LICENSE.md": "TextScriptImporter",
		"A/B/C.cs": "MonoImporter", "A/D.asmdef": "AssemblyDefinitionImporter",
	}
	for _, folder := range []string{"A", "A/B", "Runtime", "Runtime/Core", "Runtime/Core/Contract"} {
		want[folder] = "DefaultImporter"
	}
	got, guids := map[string]string{}, map[string]bool{}
	for name, content := range files {
		asset, isMeta := strings.CutSuffix(strings.TrimPrefix(name, unityPackage+"/"), metaSuffix)
		if !isMeta {
			want[asset] = "MonoImporter"
			continue
		}
		var fields map[string]yaml.Node
		if err := yaml.Unmarshal([]byte(content), &fields); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for key := range fields {
			if strings.HasSuffix(key, "Importer") {
				got[asset] = key
			}
		}
		guid := fields["guid"].Value
		if len(guid) != 32 || guids[guid] {
			t.Errorf("%s has the GUID %q, want 32 digits of its own", name, guid)
		}
		guids[guid] = true
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("importers (-want +got):\n%s", diff)
	}
}

func TestAUnityAssetOfAnUnknownKindIsRefused(t *testing.T) {
	if _, err := unityPackageOf(t, "icon.png"); err == nil || !strings.Contains(err.Error(), "icon.png") {
		t.Errorf("got the error %v, want one that names icon.png", err)
	}
}

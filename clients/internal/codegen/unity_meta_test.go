package codegen

import (
	"fmt"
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

func TestEachUnityLibraryIsForItsOwnPlayerAndNeverTheEditor(t *testing.T) {
	for library, want := range map[string]string{
		"linux-amd64/librulesd.so":         "map[Standalone:Linux64] x86_64 []",
		"windows-amd64/librulesd.dll":      "map[Standalone:Win64] x86_64 []",
		"windows-arm64/librulesd.dll":      "map[Standalone:Win64] ARM64 [UNITY_2023_1_OR_NEWER]",
		"darwin-universal/librulesd.dylib": "map[Standalone:OSXUniversal] AnyCPU []",
		"android-arm64/librulesd.so":       "map[Android:Android] ARM64 []",
		"android-amd64/librulesd.so":       "map[Android:Android] X86_64 []",
		"ios-arm64/librulesd.a":            "map[iPhone:iOS] AnyCPU []",
	} {
		files, err := UnityRelease(fstest.MapFS{"Plugins/" + library: {}, "Sidecar~/linux-amd64/rulesd": {}})
		if err != nil {
			t.Fatal(err)
		}
		var settings struct {
			Importer struct {
				Symbols   []string `yaml:"defineConstraints"`
				Platforms []struct {
					First  map[string]string
					Second struct {
						Enabled  int
						Settings map[string]string
					}
				} `yaml:"platformData"`
			} `yaml:"PluginImporter"`
		}
		if err := yaml.Unmarshal([]byte(files["Plugins/"+library+metaSuffix]), &settings); err != nil {
			t.Fatal(err)
		}
		var enabled string
		for _, platform := range settings.Importer.Platforms {
			if platform.Second.Enabled != 0 {
				enabled += fmt.Sprintf("%v %s %v", platform.First, platform.Second.Settings["CPU"], settings.Importer.Symbols)
			}
		}
		if enabled != want || files["Plugins.meta"] == "" {
			t.Errorf("%s is enabled for %q, want %q, in a folder with a .meta file", library, enabled, want)
		}
		if _, links := files["Runtime/Core/csc.rsp"]; links != strings.HasPrefix(library, "ios") {
			t.Errorf("with only %s, an iOS build links the library: %t", library, links)
		}
	}
}

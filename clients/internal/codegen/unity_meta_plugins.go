package codegen

import (
	"fmt"
	"io/fs"
	"slices"
)

const iOSLibrary = "Plugins/ios-arm64/librulesd.a"

// plugins has the importer of each library that a release may put in the package.
var plugins = map[string]string{
	"Plugins/linux-amd64/librulesd.so":         plugin("Standalone: Linux64", "x86_64", ""),
	"Plugins/windows-amd64/librulesd.dll":      plugin("Standalone: Win64", "x86_64", ""),
	"Plugins/darwin-universal/librulesd.dylib": plugin("Standalone: OSXUniversal", "AnyCPU", ""),
	"Plugins/android-arm64/librulesd.so":       plugin("Android: Android", "ARM64", ""),
	"Plugins/android-amd64/librulesd.so":       plugin("Android: Android", "X86_64", ""),
	iOSLibrary:                                 plugin("iPhone: iOS", "AnyCPU", ""),
	// An earlier Unity has no such player, and might take this for a second library for x86_64.
	"Plugins/windows-arm64/librulesd.dll": plugin("Standalone: Win64", "ARM64", "UNITY_2023_1_OR_NEWER"),
}

// plugin enables a library for one platform, and never for the editor, which could not unload it.
// Unity passes over a misspelt platform in silence, as Unity 2022 does a serializedVersion of 3.
func plugin(platform, cpu, neededSymbol string) string {
	return fmt.Sprintf(`PluginImporter:
%s  serializedVersion: 2
  iconMap: {}
  executionOrder: {}
  defineConstraints: [%s]
  isPreloaded: 0
  isOverridable: 1
  isExplicitlyReferenced: 0
  validateReferences: 1
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 0
      settings:
        DefaultValueInitialized: true
  - first:
      %s
    second:
      enabled: 1
      settings:
        CPU: %s
`, externalObjects, neededSymbol, platform, cpu)
}

// UnityRelease gives the files that a copy of the Unity package needs once a release has added to it, by their paths in it.
func UnityRelease(pkg fs.FS) (Files, error) {
	assets, err := assetsIn(pkg)
	if err != nil {
		return nil, err
	}
	files := Files{}
	if slices.Contains(assets, iOSLibrary) {
		// Native.cs says why. Unity gives this file to the compiler of the assembly beside it.
		const options = "Runtime/Core/csc.rsp"
		files[options] = "-define:RULESD_IOS_LIBRARY\n"
		assets = append(assets, options)
	}
	return files, addMetas(files, "", assets)
}

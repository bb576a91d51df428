using System;
using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Rulesd
{
    /// <summary>
    /// Gives each build what its <see cref="RulesdReferee"/> needs, and stops one whose referee could not open.
    /// It leaves alone a project with no folder of rules, which calls a server.
    /// </summary>
    internal sealed class RulesdBuild : BuildPlayerProcessor, IPostprocessBuildWithReport
    {
        const string PackPath = "Library/" + RulesdReferee.PackName;

        public override void PrepareForBuild(BuildPlayerContext context) => Step(() =>
        {
            foreach (var file in FilesFor(context.BuildPlayerOptions.target)) RulesdReferee.Package.Require(file);
            RulesdReferee.OpenAsync().GetAwaiter().GetResult().Dispose();
            File.WriteAllText(PackPath, RuleFiles.Read(RulesdReferee.RulesFolder).Pack());
            context.AddAdditionalPathToStreamingAssets(Path.GetFullPath(PackPath), RulesdReferee.PackName);
        });

        public void OnPostprocessBuild(BuildReport report)
        {
            if (report.summary.platform == BuildTarget.WebGL) Step(() => WebPage.AddReferee(RulesdReferee.Package, report.summary.outputPath));
        }

        // Unity logs any other exception from a callback, and may go on with the build.
        static void Step(Action step)
        {
            if (!Directory.Exists(RulesdReferee.RulesFolder)) return;
            try
            {
                step();
            }
            catch (Exception failure)
            {
                throw new BuildFailedException(failure.Message);
            }
        }

        static IEnumerable<string> FilesFor(BuildTarget target)
        {
            switch (target)
            {
                case BuildTarget.StandaloneLinux64: return new[] { "Plugins/linux-amd64/librulesd.so" };
                case BuildTarget.StandaloneWindows64: return new[] { "Plugins/windows-amd64/librulesd.dll" };
                case BuildTarget.StandaloneOSX: return new[] { "Plugins/darwin-universal/librulesd.dylib" };
                case BuildTarget.iOS: return new[] { "Plugins/ios-arm64/librulesd.a" };
                case BuildTarget.Android: return FilesForAndroid(PlayerSettings.Android.targetArchitectures);
                case BuildTarget.WebGL: return WebPage.Files;
                default:
                    throw new NotSupportedException(
                        $"rulesd has no library for {target}; build for a 64-bit desktop, a phone or WebGL, or call a hosted rulesd and build without {RulesdReferee.RulesFolder}");
            }
        }

        static IEnumerable<string> FilesForAndroid(AndroidArchitecture processors)
        {
            if ((processors & ~(AndroidArchitecture.ARM64 | AndroidArchitecture.X86_64)) != 0)
            {
                throw new NotSupportedException(
                    "rulesd has no library for 32-bit Android; in Project Settings > Player > Other Settings, choose IL2CPP, tick ARM64, and untick ARMv7 and x86");
            }
            if (processors.HasFlag(AndroidArchitecture.ARM64)) yield return "Plugins/android-arm64/librulesd.so";
            if (processors.HasFlag(AndroidArchitecture.X86_64)) yield return "Plugins/android-amd64/librulesd.so";
        }
    }
}

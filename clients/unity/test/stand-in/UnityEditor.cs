// A stand-in for as much of Unity's editor as the package uses, with the signatures of Unity's reference source.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace UnityEditor
{
    public enum BuildTarget { StandaloneWindows, StandaloneWindows64, StandaloneOSX, StandaloneLinux64, iOS, Android, WebGL }

    [Flags]
    public enum AndroidArchitecture : uint { ARMv7 = 1, ARM64 = 2, X86_64 = 8 }

    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public struct BuildPlayerOptions
    {
        public BuildTarget target { get; set; }
    }

    public static class PlayerSettings
    {
        public static class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; }
        }
    }

    public static class EditorApplication
    {
        public static event Action<PlayModeStateChange> playModeStateChanged;

        public static void Raise(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        public static void Raise() => beforeAssemblyReload?.Invoke();
    }
}

namespace UnityEditor.PackageManager
{
    public sealed class PackageInfo
    {
        public string resolvedPath => Environment.GetEnvironmentVariable("SUITE_PACKAGE");

        public static PackageInfo FindForAssembly(Assembly assembly) => new PackageInfo();
    }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IPostprocessBuildWithReport : IOrderedCallback
    {
        void OnPostprocessBuild(Reporting.BuildReport report);
    }

    public abstract class BuildPlayerProcessor : IOrderedCallback
    {
        public virtual int callbackOrder => 0;

        public abstract void PrepareForBuild(BuildPlayerContext buildPlayerContext);
    }

    public sealed class BuildPlayerContext
    {
        public readonly Dictionary<string, string> StreamingAssets = new Dictionary<string, string>();

        public BuildPlayerOptions BuildPlayerOptions { get; set; }

        public void AddAdditionalPathToStreamingAssets(string directoryOrFile, string pathInStreamingAssets) => StreamingAssets.Add(pathInStreamingAssets, directoryOrFile);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        public BuildTarget platform { get; set; }
        public string outputPath { get; set; }
    }

    public sealed class BuildReport
    {
        public BuildSummary summary { get; set; }
    }
}

using System;
using System.IO;
using System.Threading.Tasks;
#if UNITY_EDITOR
using UnityEditor;
#endif
using UnityEngine;

namespace Rulesd
{
    /// <summary>
    /// The referee inside a game, with the rules in Assets/RulesdRules and no server. It is a sidecar in the editor, a script
    /// in the page in WebGL, and the C library in any other build. Make it in Awake or Start, and use it from the main thread.
    /// </summary>
    public sealed class RulesdReferee : IDisposable
    {
        internal const string RulesFolder = "Assets/RulesdRules";
        // A build has the rules as this one file, in its StreamingAssets.
        internal const string PackName = "rulesd-rules.json";

        readonly WaitingTransport transport;

        /// <summary>Begins to open the referee. If that fails, the reason is logged as an error.</summary>
        public RulesdReferee()
        {
            transport = new WaitingTransport(OpenAsync(), new UnityTransport());
            Client = new RulesdClient(transport, LibraryTransport.Url);
            LogFailure();
#if UNITY_EDITOR
            // The editor outlives a game that forgets to dispose of its referee.
            EditorApplication.playModeStateChanged += DisposeAfterPlay;
            AssemblyReloadEvents.beforeAssemblyReload += Dispose;
#endif
        }

        /// <summary>Its client, which may be used at once. Calls wait until the referee is open.</summary>
        public RulesdClient Client { get; }

        /// <summary>
        /// Ends when the referee is open. Or else it fails, as each call then does, with a <see cref="RulesdException"/>
        /// that names each mistake in the rules by file and line, or says what the game lacks.
        /// </summary>
        public Task Ready => transport.Ready;

        /// <summary>Drops the referee and its ledger. A saved game needs neither.</summary>
        public void Dispose()
        {
#if UNITY_EDITOR
            EditorApplication.playModeStateChanged -= DisposeAfterPlay;
            AssemblyReloadEvents.beforeAssemblyReload -= Dispose;
#endif
            transport.Dispose();
        }

        async void LogFailure()
        {
            try
            {
                await Ready;
            }
            catch (RulesdException failure)
            {
                Debug.LogError(failure.Message);
            }
        }

#if UNITY_EDITOR
        internal static PackageFiles Package => new PackageFiles(UnityEditor.PackageManager.PackageInfo.FindForAssembly(typeof(RulesdReferee).Assembly)?.resolvedPath);

        // It goes on without the main thread, so a build may block on it. The editor empties Temp as it closes.
        internal static Task<IReferee> OpenAsync()
        {
            var package = Package;
            return Task.Run(() => SidecarReferee.OpenAsync(package, RuleFiles.Read(RulesFolder), Path.GetFullPath("Temp/rulesd")));
        }

        void DisposeAfterPlay(PlayModeStateChange change)
        {
            if (change == PlayModeStateChange.EnteredEditMode) Dispose();
        }
#else
        static async Task<IReferee> OpenAsync()
        {
            var rules = await ReadPackAsync(Application.streamingAssetsPath + "/" + PackName);
#if UNITY_WEBGL
            return await PageReferee.OpenAsync(new UnityTransport(), rules);
#else
            return await LibraryReferee.OpenAsync(rules);
#endif
        }

        static async Task<RuleFiles> ReadPackAsync(string path)
        {
            try
            {
                // On Android it is inside the game's archive, and in WebGL on the web. A web server's refusal is no pack.
                return RuleFiles.Unpack(path.Contains("://") ? (await new UnityTransport().SendAsync(new HttpCall(path, "", null))).Body : File.ReadAllText(path));
            }
            catch (Exception cause) when (cause is IOException || cause is FormatException)
            {
                throw new IOException($"this game's rules cannot be read from {path}; build it with the folder {RulesFolder} in its project, and ship all of the build", cause);
            }
        }
#endif
    }
}

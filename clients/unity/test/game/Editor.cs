// Plays the editor's part: it builds a game, or ends one that has left its referee open.
#if UNITY_EDITOR
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Rulesd;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

static class Editor
{
    public static async Task EndForgetfulGames()
    {
        foreach (var end in new Action[] { () => EditorApplication.Raise(PlayModeStateChange.EnteredEditMode), AssemblyReloadEvents.Raise })
        {
            var client = new RulesdReferee().Client;
            Func<Task<string>> call = async () => (await client.AdvanceAsync(new AdvanceRequest { rules = "warden" })).state.rules;
            EditorApplication.Raise(PlayModeStateChange.EnteredPlayMode);
            await Game.Log(call);
            end();
            await Game.Log(call);
        }
    }

    public static Task Build(string platform, string output, string processors)
    {
        var target = (BuildTarget)Enum.Parse(typeof(BuildTarget), platform);
        PlayerSettings.Android.targetArchitectures = (AndroidArchitecture)Enum.Parse(typeof(AndroidArchitecture), processors);
        var processor = Activator.CreateInstance(Assembly.Load("Rulesd.Editor").GetTypes().Single(typeof(BuildPlayerProcessor).IsAssignableFrom));
        var context = new BuildPlayerContext { BuildPlayerOptions = new BuildPlayerOptions { target = target } };
        try
        {
            ((BuildPlayerProcessor)processor).PrepareForBuild(context);
            foreach (var asset in context.StreamingAssets)
            {
                File.Copy(asset.Value, Path.Combine(Directory.CreateDirectory(Path.Combine(output, "StreamingAssets")).FullName, asset.Key), overwrite: true);
            }
            ((IPostprocessBuildWithReport)processor).OnPostprocessBuild(new BuildReport { summary = new BuildSummary { platform = target, outputPath = output } });
        }
        catch (BuildFailedException failure)
        {
            Debug.LogError(failure.Message);
        }
        return Task.CompletedTask;
    }
}
#endif

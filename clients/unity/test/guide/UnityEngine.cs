// A stand-in for as much of Unity as the guide and UnityTransport use. It shows nothing about Unity itself.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Runtime.Serialization.Formatters.Binary;
using System.Text;
using UnityEditor;

namespace Unity.Services.Authentication
{
    sealed class AuthenticationService
    {
        public static readonly AuthenticationService Instance = new AuthenticationService();

        public string AccessToken => Environment.GetEnvironmentVariable("SUITE_TOKEN");
        public string PlayerId => "ada";
    }
}

namespace UnityEditor
{
    enum InsecureHttpOption { NotAllowed, AlwaysAllowed }

    static class PlayerSettings
    {
        public static InsecureHttpOption insecureHttpOption;
    }
}

namespace UnityEngine
{
    public class MonoBehaviour { }

    enum RuntimePlatform { LinuxPlayer, WindowsPlayer, WindowsEditor }

    static class Application
    {
        public static RuntimePlatform platform = RuntimePlatform.LinuxPlayer;
        public static string streamingAssetsPath = Path.GetFullPath("."), persistentDataPath = Path.GetFullPath(".");
    }

    static class Time
    {
        public static float deltaTime, timeScale = 1;
        public static double realtimeSinceStartupAsDouble => TimeSpan.FromTicks(DateTime.UtcNow.Ticks).TotalSeconds;
    }

    static class Debug
    {
        public static readonly List<object> Lines = new List<object>();
        public static void Log(object line) => Lines.Add(line);
        public static void LogWarning(object line) => Lines.Add(line);
    }

    static class GUILayout
    {
        public static string Shown, Pressed;
        public static void Label(string text) => Shown = text;
        public static bool Button(string text) => text == Pressed;
    }

    // It writes no JSON, but like Unity's it keeps the fields of [Serializable] classes.
    static class JsonUtility
    {
        public static string ToJson(object value)
        {
            var bytes = new MemoryStream();
            new BinaryFormatter().Serialize(bytes, value);
            return Convert.ToBase64String(bytes.ToArray());
        }

        public static T FromJson<T>(string text) => (T)new BinaryFormatter().Deserialize(new MemoryStream(Convert.FromBase64String(text)));
    }
}

namespace UnityEngine.Networking
{
    sealed class DownloadHandlerBuffer
    {
        public string text;
    }

    sealed class UploadHandlerRaw
    {
        public readonly byte[] data;
        public UploadHandlerRaw(byte[] data) => this.data = data;
    }

    // It sends at once, and only calls that have a body and succeed.
    sealed class UnityWebRequest : IDisposable
    {
        public enum Result { Success, ProtocolError }

        public static readonly List<UnityWebRequest> Tried = new List<UnityWebRequest>();

        readonly WebClient web = new WebClient { Proxy = null };
        readonly string url, method;

        public DownloadHandlerBuffer downloadHandler { get; set; }
        public UploadHandlerRaw uploadHandler { get; set; }
        public int timeout { get; set; }
        public bool useHttpContinue { get; set; } = true;
        public Result result => Result.Success;
        public long responseCode => 200;
        public string error => null;

        public event Action<object> completed { add => value(this); remove { } }

        public UnityWebRequest(string url, string method)
        {
            this.url = url;
            this.method = method;
        }

        public UnityWebRequest SendWebRequest()
        {
            Tried.Add(this);
            if (new Uri(url).Scheme == "http" && PlayerSettings.insecureHttpOption == InsecureHttpOption.NotAllowed)
            {
                throw new InvalidOperationException("Insecure connection not allowed");
            }
            downloadHandler.text = Encoding.UTF8.GetString(web.UploadData(url, method, uploadHandler.data));
            return this;
        }

        public void SetRequestHeader(string name, string value)
        {
            if (value.Any(char.IsControl)) throw new InvalidOperationException("a header's value has a character that is not allowed");
            web.Headers[name] = value;
        }

        public string GetResponseHeader(string name) => web.ResponseHeaders[name];
        public void Dispose() => web.Dispose();
    }
}

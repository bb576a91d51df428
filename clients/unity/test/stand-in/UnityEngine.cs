// A stand-in for as much of Unity as the guide and the package use. It shows nothing about Unity itself.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Runtime.Serialization.Formatters.Binary;
using System.Text;

namespace Unity.Services.Authentication
{
    public sealed class AuthenticationService
    {
        public static readonly AuthenticationService Instance = new AuthenticationService();

        public string AccessToken => Environment.GetEnvironmentVariable("SUITE_TOKEN");
        public string PlayerId => "ada";
    }
}

namespace UnityEngine
{
    public class MonoBehaviour { }

    public enum RuntimePlatform { LinuxPlayer, WindowsPlayer, WindowsEditor }

    public static class Application
    {
        public static RuntimePlatform platform = RuntimePlatform.LinuxPlayer;
        public static string streamingAssetsPath = Path.GetFullPath("."), persistentDataPath = Path.GetFullPath(".");
    }

    public static class Time
    {
        public static float deltaTime, timeScale = 1;
        public static double realtimeSinceStartupAsDouble => TimeSpan.FromTicks(DateTime.UtcNow.Ticks).TotalSeconds;
    }

    public static class Debug
    {
        public static readonly List<object> Lines = new List<object>();
        public static void Log(object line) => Lines.Add(line);
        public static void LogWarning(object line) => Lines.Add(line);
        public static void LogError(object line) => Lines.Add("error: " + line);
    }

    public static class GUILayout
    {
        public static string Shown, Pressed;
        public static void Label(string text) => Shown = text;
        public static bool Button(string text) => text == Pressed;
    }

    // It writes no JSON, but like Unity's it keeps the fields of [Serializable] classes.
    public static class JsonUtility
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

namespace UnityEngine.Scripting
{
    public static class GarbageCollector
    {
        public enum Mode { Disabled, Enabled, Manual }

        static Mode mode = Mode.Enabled;

        public static event Action<Mode> GCModeChanged;

        public static Mode GCMode
        {
            get { return mode; }
            set
            {
                if (mode == value) return;
                mode = value;
                GCModeChanged?.Invoke(value);
            }
        }
    }
}

namespace UnityEngine.Networking
{
    public sealed class DownloadHandlerBuffer
    {
        public string text;
    }

    public sealed class UploadHandlerRaw
    {
        public readonly byte[] data;
        public UploadHandlerRaw(byte[] data) => this.data = data;
    }

    // It sends at once, and only to loopback: to the URL itself, or in a WebGL game to the fetch of its page.
    public sealed class UnityWebRequest : IDisposable
    {
        public enum Result { Success, ConnectionError, ProtocolError }

        public static readonly List<UnityWebRequest> Tried = new List<UnityWebRequest>();
        // The project's "Allow downloads over HTTP".
        public static bool AllowsPlainHttp;

        readonly WebClient web = new WebClient { Proxy = null };
        readonly string url, method;

        public DownloadHandlerBuffer downloadHandler { get; set; }
        public UploadHandlerRaw uploadHandler { get; set; }
        public int timeout { get; set; }
        public bool useHttpContinue { get; set; } = true;
        public Result result { get; private set; }
        public long responseCode { get; private set; }
        public string error { get; private set; }

        public event Action<object> completed { add => value(this); remove { } }

        public UnityWebRequest(string url, string method)
        {
            this.url = url;
            this.method = method;
        }

        public UnityWebRequest SendWebRequest()
        {
            Tried.Add(this);
            if (new Uri(url).Scheme == "http" && !AllowsPlainHttp)
            {
                throw new InvalidOperationException("Insecure connection not allowed");
            }
            var page = Environment.GetEnvironmentVariable("SUITE_PAGE");
            var address = new Uri(page == null ? url : $"{page}/{Uri.EscapeDataString(url)}");
            if (!address.IsLoopback) throw new NotSupportedException($"{url} is not the test's own");
            try
            {
                downloadHandler.text = Encoding.UTF8.GetString(method == "GET" ? web.DownloadData(address) : web.UploadData(address, method, uploadHandler?.data ?? new byte[0]));
                responseCode = 200;
            }
            catch (WebException failure)
            {
                error = failure.Message;
                result = failure.Response == null ? Result.ConnectionError : Result.ProtocolError;
                if (failure.Response == null) return this;
                responseCode = (long)((HttpWebResponse)failure.Response).StatusCode;
                downloadHandler.text = new StreamReader(failure.Response.GetResponseStream()).ReadToEnd();
            }
            return this;
        }

        public void SetRequestHeader(string name, string value)
        {
            if (value.Any(char.IsControl)) throw new InvalidOperationException("a header's value has a character that is not allowed");
            web.Headers[name] = value;
        }

        public string GetResponseHeader(string name) => web.ResponseHeaders?[name];
        public void Dispose() => web.Dispose();
    }
}

#if UNITY_EDITOR
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>
    /// The editor's referee, which must do just as the library will. So it has a new database each time,
    /// and takes its rules as a host does: one mistake stops it, where --shipped-rules would go on.
    /// </summary>
    internal sealed class SidecarReferee : IReferee
    {
        const string CopyPattern = @"rules[/\\]([0-9]+)\.yaml";

        readonly Sidecar sidecar;

        SidecarReferee(Sidecar sidecar)
        {
            this.sidecar = sidecar;
        }

        /// <summary>Starts the package's rulesd, with all its files in a new folder below scratch.</summary>
        public static async Task<IReferee> OpenAsync(PackageFiles package, RuleFiles rules, string scratch)
        {
            var program = FindProgram(package);
            var home = Path.Combine(scratch, RulesdClient.NewId());
            var copies = Directory.CreateDirectory(Path.Combine(home, "rules")).FullName;
            for (var i = 0; i < rules.Texts.Count; i++) File.WriteAllText(Path.Combine(copies, $"{i:D6}.yaml"), rules.Texts[i]);
            try
            {
                return new SidecarReferee(await Sidecar.StartAsync(program, start =>
                {
                    start.WorkingDirectory = home;
                    // The developer's own settings, such as a key or a database, are for another server.
                    foreach (var name in start.Environment.Keys.Where(name => name.StartsWith("RULESD_", StringComparison.OrdinalIgnoreCase)).ToList())
                    {
                        start.Environment.Remove(name);
                    }
                    if (rules.Texts.Count > 0) start.Arguments += " --rules rules";
                }));
            }
            catch (IOException failure) when (Regex.IsMatch(failure.Message, CopyPattern))
            {
                throw rules.Refusal(InTheLibrarysWords(failure.Message));
            }
        }

        // UnityWebRequest would need the project to allow plain HTTP, which its builds do not need.
        public Task<HttpReply> SendAsync(HttpCall call) => Task.Run(() =>
        {
            try
            {
                return Read(Request(call).GetResponse());
            }
            catch (WebException failure)
            {
                return Read(failure.Response ?? throw new IOException("the editor's sidecar: " + failure.Message, failure));
            }
        });

        public void Dispose() => sidecar.Dispose();

        static string FindProgram(PackageFiles package)
        {
            var processor = RuntimeInformation.ProcessArchitecture == Architecture.Arm64 ? "arm64" : "amd64";
            if (RuntimeInformation.IsOSPlatform(OSPlatform.Windows)) return package.Require($"Sidecar~/windows-{processor}/rulesd.exe");
            var program = package.Require($"Sidecar~/{(RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? "darwin" : "linux")}-{processor}/rulesd");
            // Unpacking a package can drop the permission. If this cannot mend that, starting the program says so.
            var permit = new ProcessStartInfo("chmod", "u+x rulesd") { WorkingDirectory = Path.GetDirectoryName(program), UseShellExecute = false };
            using (var chmod = Process.Start(permit)) chmod.WaitForExit();
            return program;
        }

        // The command says "rules/000002.yaml:7: ..." where the library says "rules[2], line 7: ...".
        static string InTheLibrarysWords(string log) =>
            Regex.Replace(log.Substring(Regex.Match(log, CopyPattern).Index), CopyPattern + "(?::([0-9]+))?", place =>
                $"rules[{place.Groups[1]}]" + (place.Groups[2].Success ? $", line {place.Groups[2]}" : ""));

        static HttpReply Read(WebResponse response)
        {
            using (response)
            using (var body = new StreamReader(response.GetResponseStream()))
            {
                return new HttpReply((int)((HttpWebResponse)response).StatusCode, body.ReadToEnd(), response.Headers["Retry-After"]);
            }
        }

        WebRequest Request(HttpCall call)
        {
            var request = WebRequest.CreateHttp(sidecar.Url + call.Path);
            request.Proxy = null;
            // Either would hold back the body of each call.
            request.ServicePoint.Expect100Continue = request.ServicePoint.UseNagleAlgorithm = false;
            request.Timeout = (int)Math.Min(call.TimeoutSeconds * 1000, int.MaxValue);
            request.Method = call.Method;
            if (call.Body == null) return request;
            var body = Encoding.UTF8.GetBytes(call.Body);
            using (var stream = request.GetRequestStream()) stream.Write(body, 0, body.Length);
            return request;
        }
    }
}
#endif

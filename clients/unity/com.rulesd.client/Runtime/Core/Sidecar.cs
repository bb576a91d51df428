using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Text;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>
    /// A rulesd that runs beside a desktop game, on a free loopback port. It stops when its standard
    /// input closes: on <see cref="Dispose"/>, or when the game ends in any way, a crash included.
    /// </summary>
    public sealed class Sidecar : IDisposable
    {
        const string ReadyPrefix = "listening on ";
        const string HowToMakeItRun =
            "check that it is rulesd's build for this system and processor and, on macOS and Linux, that it has execute permission (chmod +x)";

        readonly Process process;
        readonly Queue<string> log = new Queue<string>();
        bool isDisposed;

        Sidecar(Process process)
        {
            this.process = process;
        }

        /// <summary>The URL to give a <see cref="RulesdClient"/>.</summary>
        public string Url { get; private set; }

        /// <summary>Starts rulesd and waits until it listens. If it cannot be run, or exits instead, an IOException says why.</summary>
        /// <param name="executable">The path of rulesd.</param>
        /// <param name="database">The path of its SQLite file, in a folder that the player can write to. One that cannot be used is set aside.</param>
        /// <param name="rulesFolder">A folder of the game's rule sets, which new fights get exactly.</param>
        /// <param name="keepStrikes">How long the record of a strike is kept, such as "30d". If empty, for ever.</param>
        public static Task<Sidecar> StartAsync(string executable, string database, string rulesFolder = "", string keepStrikes = "") => StartAsync(executable, start =>
        {
            // Variables need no quoting, whatever is in the player's user name.
            start.EnvironmentVariables["RULESD_DB"] = database;
            start.EnvironmentVariables["RULESD_SHIPPED_RULES"] = rulesFolder;
            start.EnvironmentVariables["RULESD_KEEP_STRIKES"] = keepStrikes;
            start.EnvironmentVariables.Remove("RULESD_RULES");
        });

        internal static async Task<Sidecar> StartAsync(string executable, Action<ProcessStartInfo> setUp)
        {
            if (!File.Exists(executable))
            {
                throw new FileNotFoundException($"there is no file at {executable}; give the path of rulesd's executable itself, and ship it with the game", executable);
            }
            var start = new ProcessStartInfo(executable, "serve --listen 127.0.0.1:0 --exit-on-stdin-close --log-level warn --replace-unusable-db")
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardErrorEncoding = Encoding.UTF8,
            };
            setUp(start);

            Sidecar sidecar;
            try
            {
                sidecar = new Sidecar(Process.Start(start));
            }
            catch (Win32Exception cause)
            {
                throw new IOException($"{executable} did not start; {HowToMakeItRun}. The system said: {cause.Message}", cause);
            }
            var logEnded = sidecar.ReadLogAsync();
            var line = await sidecar.process.StandardOutput.ReadLineAsync();
            if (line == null || !line.StartsWith(ReadyPrefix, StringComparison.Ordinal))
            {
                sidecar.process.StandardInput.Close();
                await logEnded;
                sidecar.process.Dispose();
                // Under Mono, a program for another system seems to start, and then exits without a word.
                throw new IOException($"{executable} did not start" + (sidecar.log.Count == 0 ? $"; {HowToMakeItRun}" : ": " + string.Join("\n", sidecar.log)));
            }
            sidecar.Url = line.Substring(ReadyPrefix.Length);
            return sidecar;
        }

        /// <summary>Asks rulesd to stop. It finishes the calls under way first.</summary>
        public void Dispose()
        {
            if (isDisposed) return;
            isDisposed = true;
            process.StandardInput.Close();
            process.Dispose();
        }

        // A pipe that nobody reads fills up, and the server would drop its later log lines.
        async Task ReadLogAsync()
        {
            var errors = process.StandardError;
            string line;
            while ((line = await errors.ReadLineAsync().ConfigureAwait(false)) != null)
            {
                if (Url == null) log.Enqueue(line);
            }
        }
    }
}

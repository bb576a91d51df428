using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Rulesd
{
    /// <summary>Puts the referee into the page of a WebGL build, whichever template made it.</summary>
    internal static class WebPage
    {
        public static readonly string[] Files = { "Web~/rulesd-page.js", "Web~/rulesd.wasm" };

        const string Tag = "<script src=\"rulesd-page.js\"></script>";

        // Latin-1 keeps each byte as it is, whatever the page's own encoding.
        static readonly Encoding Bytes = Encoding.GetEncoding(28591);
        static readonly Regex CommentOrScript = new Regex(@"<!--.*?-->|(<script\b[^>]*>)", RegexOptions.IgnoreCase | RegexOptions.Singleline);

        public static void AddReferee(PackageFiles package, string build)
        {
            foreach (var file in Files) File.Copy(package.Require(file), Path.Combine(build, Path.GetFileName(file)), overwrite: true);

            var path = Path.Combine(build, "index.html");
            var page = File.Exists(path) ? Bytes.GetString(File.ReadAllBytes(path)) : "";
            var scripts = CommentOrScript.Matches(page).Cast<Match>().Where(match => match.Groups[1].Success).ToList();
            if (scripts.Count == 0)
            {
                throw new IOException($"{path} is missing or loads no script, so rulesd cannot be added to it; use a WebGL template whose index.html starts the game");
            }
            // A build into the same folder may keep the last one's page.
            if (scripts.Exists(script => script.Value.Contains("rulesd-page.js"))) return;
            File.WriteAllBytes(path, Bytes.GetBytes(page.Insert(scripts[0].Index, Tag)));
        }
    }
}

#if UNITY_WEBGL && !UNITY_EDITOR
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>A referee in the page around a WebGL build, where rulesd-page.js answers one reserved address.</summary>
    internal sealed class PageReferee : IReferee
    {
        readonly ITransport page;
        readonly string url;

        PageReferee(ITransport page, string url)
        {
            this.page = page;
            this.url = url;
        }

        public static async Task<IReferee> OpenAsync(ITransport page, RuleFiles rules)
        {
            var request = new Dictionary<string, object> { ["rules"] = rules.Texts.ToList<object>() };
            var url = $"{LibraryTransport.Url}/referees/{RulesdClient.NewId()}";
            HttpReply reply;
            try
            {
                // It has no timeout, since it waits for the module to be downloaded.
                reply = await page.SendAsync(new HttpCall(url, "", Json.Write(request)));
            }
            catch (IOException cause)
            {
                throw new IOException(
                    "no referee answers in this page; upload rulesd-page.js and rulesd.wasm from beside the build's index.html,"
                    + " and have a page of your own load <script src=\"rulesd-page.js\"></script> before the game", cause);
            }
            return reply.Status == 200 ? new PageReferee(page, url) : throw rules.Refusal(Json.Parse(reply.Body).TextAt("detail"));
        }

        public Task<HttpReply> SendAsync(HttpCall call) => page.SendAsync(new HttpCall(url, call.Path, call.Body) { TimeoutSeconds = call.TimeoutSeconds });

        public void Dispose() => page.SendAsync(new HttpCall(url, "", null) { Method = "DELETE" });
    }
}
#endif

using System;
using System.IO;
using System.Text;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.Networking;

namespace Rulesd
{
    /// <summary>Sends through UnityWebRequest. Use it from the main thread; it needs no other.</summary>
    public sealed class UnityTransport : ITransport
    {
        /// <inheritdoc/>
        public async Task<HttpReply> SendAsync(HttpCall call)
        {
            // UnityWebRequest.Post would percent-encode the body as a form.
            using (var request = new UnityWebRequest(call.Url, call.Method))
            {
                request.downloadHandler = new DownloadHandlerBuffer();
                if (call.Body != null)
                {
                    request.uploadHandler = new UploadHandlerRaw(Encoding.UTF8.GetBytes(call.Body));
                }
                foreach (var header in call.Headers)
                {
                    request.SetRequestHeader(header.Key, header.Value);
                }
                request.timeout = (int)Math.Ceiling(call.TimeoutSeconds);
                // Waiting for a "100 Continue" before the body would cost a round trip.
                request.useHttpContinue = false;

                var done = new TaskCompletionSource<bool>();
                try
                {
                    request.SendWebRequest().completed += _ => done.SetResult(true);
                }
                catch (InvalidOperationException cause) when (cause.Message.Contains("Insecure connection"))
                {
                    // Unity's own message does not name the setting.
                    throw new InvalidOperationException(
                        "this Unity project forbids plain HTTP; set Project Settings > Player > Other Settings > Allow downloads over HTTP"
                        + " to Always allowed, or use an https URL", cause);
                }
                await done.Task;

                // A protocol error is a reply like any other, with a status of 400 or more.
                if (request.result != UnityWebRequest.Result.Success && request.result != UnityWebRequest.Result.ProtocolError)
                {
                    throw new IOException(request.error);
                }
                return new HttpReply((int)request.responseCode, request.downloadHandler.text, request.GetResponseHeader("Retry-After"));
            }
        }

        /// <inheritdoc/>
        public async Task WaitAsync(double seconds)
        {
            // Task.Delay needs a thread, and never ends in a WebGL build.
            var until = Time.realtimeSinceStartupAsDouble + seconds;
            while (Time.realtimeSinceStartupAsDouble < until)
            {
                await Task.Yield();
            }
        }
    }
}

using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Text;
using System.Threading.Tasks;
using Rulesd;

static class Check
{
    /// <summary>Compares values as text, with those of a list joined by spaces.</summary>
    public static void Equal(string want, params object[] got)
    {
        if (Show(got) != want) throw new Exception($"got \"{Show(got)}\", want \"{want}\"");
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (Exception error) when ((error is AggregateException ? error.InnerException : error) is T)
        {
            return error as T ?? (T)error.InnerException;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    static string Show(object value) => value is IEnumerable items && !(value is string)
        ? string.Join(" ", items.Cast<object>().Select(Show))
        : FormattableString.Invariant($"{value}");
}

/// <summary>Real HTTP, with waits that are noted and take no time.</summary>
sealed class Wire : ITransport
{
    public readonly List<string> Bodies = new List<string>();
    public readonly List<double> Waits = new List<double>();
    public readonly RulesdClient Client;

    Task gate = Task.CompletedTask;

    /// <summary>Connects through the relay, where requests meet these faults in turn.</summary>
    public Wire(string faults = "pass", string key = null, string url = null)
    {
        var link = $"{Environment.GetEnvironmentVariable("SUITE_RELAY")}/{RulesdClient.NewId()}";
        Client = new RulesdClient(this, url ?? $"{link}/{faults}/", key ?? Environment.GetEnvironmentVariable("SUITE_KEY")) { TimeoutSeconds = 300 };
    }

    /// <summary>Holds calls back until the returned action is run.</summary>
    public Action Hold()
    {
        var release = new TaskCompletionSource<bool>();
        gate = release.Task;
        return () => release.SetResult(true);
    }

    public Task WaitAsync(double seconds)
    {
        Waits.Add(seconds);
        return Task.CompletedTask;
    }

    public Task<HttpReply> SendAsync(HttpCall call)
    {
        Bodies.Add(call.Body);
        var turn = gate;
        return Task.Run(async () =>
        {
            await turn;
            try
            {
                return Send(call);
            }
            catch (WebException error)
            {
                throw new IOException(error.Message);
            }
        });
    }

    static HttpReply Send(HttpCall call)
    {
        var request = WebRequest.CreateHttp(call.Url);
        request.Method = call.Method;
        request.Proxy = null;
        request.KeepAlive = false;
        request.ServicePoint.Expect100Continue = false;
        request.Timeout = (int)(call.TimeoutSeconds * 1000);
        request.ContentType = call.Headers["Content-Type"];
        request.Headers["Authorization"] = call.Headers["Authorization"];
        if (call.Body != null)
        {
            using (var body = new StreamWriter(request.GetRequestStream(), new UTF8Encoding(false))) body.Write(call.Body);
        }
        using (var response = ResponseTo(request))
        {
            var body = new MemoryStream();
            response.GetResponseStream().CopyTo(body);
            if (body.Length < response.ContentLength) throw new IOException("the reply was cut short");
            return new HttpReply((int)response.StatusCode, Encoding.UTF8.GetString(body.ToArray()), response.Headers["Retry-After"]);
        }
    }

    static HttpWebResponse ResponseTo(WebRequest request)
    {
        try
        {
            return (HttpWebResponse)request.GetResponse();
        }
        catch (WebException refusal) when (refusal.Response != null)
        {
            return (HttpWebResponse)refusal.Response;
        }
    }
}

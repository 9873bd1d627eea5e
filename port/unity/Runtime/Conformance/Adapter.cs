using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

namespace Muster
{
    /// <summary>Answers the requests of <c>muster conform</c> and of the vectors for a port.</summary>
    public static class Adapter
    {
        const int Protocol = 1;

        /// <summary>All that a console program's Main need call. What the port prints goes to stderr.</summary>
        public static void Serve(IPort port)
        {
            var utf8 = new UTF8Encoding(false);
            Console.SetOut(Console.Error);
            using (var requests = new StreamReader(Console.OpenStandardInput(), utf8, false, 1 << 16))
            using (var replies = new StreamWriter(Console.OpenStandardOutput(), utf8, 1 << 16))
            {
                Serve(port, requests, replies);
            }
        }

        /// <summary>Answers each line with a line, until the requests end.</summary>
        public static void Serve(IPort port, TextReader requests, TextWriter replies)
        {
            for (string line; (line = requests.ReadLine()) != null;)
            {
                replies.Write(OrError(() => Dispatch(port, Json.Parse(line))) + "\n");
                replies.Flush();
            }
        }

        /// <summary>An exception becomes a reply with an <c>error</c>.</summary>
        public static Json Answer(IPort port, Json request) => OrError(() => Dispatch(port, request));

        static Json OrError(Func<Json> answer)
        {
            try
            {
                return answer();
            }
            catch (Exception fault)
            {
                return new Json { { "error", $"{fault.GetType().Name}: {fault.Message}" } };
            }
        }

        static Json Dispatch(IPort port, Json request)
        {
            switch (request["op"].String)
            {
                case "hello":
                    var hello = new Json { { "protocol", Protocol } };
                    if (port is IPortWithAdditions newer) hello.Add("additions", Json.List(newer.Additions.Select(name => (Json)name)));
                    return hello;
                case "load":
                    port.Load(request["pack"], request["source"].String);
                    return new Json { { "ok", true } };
                case "start":
                    port.Start(request["seed"].Digits, request["difficulty"].String);
                    return new Json { { "ok", true } };
                case "step":
                    return port.Step(request["in"]).AddTo(new Json());
                case "random":
                    var values = port.Draw(ReadDraw(request)).Select(value => (Json)value.ToString(CultureInfo.InvariantCulture));
                    return new Json { { "values", Json.List(values) } };
                default:
                    throw new NotSupportedException($"there is no request {request["op"]}");
            }
        }

        static DrawRequest ReadDraw(Json request) => new DrawRequest
        {
            Seed = request["seed"].Digits,
            Starts = request["starts"].Long,
            Stream = checked((ulong)request["stream"].Long),
            Kind = (DrawKind)Enum.Parse(typeof(DrawKind), request["draw"].String, true),
            Args = request["args"].Items.Select(arg => checked((long)arg.Digits)).ToArray(),
            Count = request["count"].Int,
        };
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using NUnit.Framework;

namespace Muster.Tests
{
    [TestFixture]
    public sealed class AdapterTests
    {
        /// <summary>Answers every step with the events that it was given, and can do nothing else.</summary>
        sealed class EchoPort : IPort
        {
            public string Events = "[]";

            public void Load(Json pack, string source) => throw new NotImplementedException("no packs yet");
            public void Start(ulong seed, string difficulty) => throw new NotImplementedException();
            public IReadOnlyList<long> Draw(DrawRequest request) => throw new NotImplementedException();
            public StepResult Step(Json input) => new StepResult { Events = new List<Json>(Json.Parse(Quoted(Events)).Items) };
        }

        static string Quoted(string json) => json.Replace('\'', '"');

        static string Difference(string events) => VectorCase.Parse(Quoted(
            @"{'vectors': 1, 'suite': 'arrival', 'events': ['born'], 'cases': [{'name': 'one', 'cites': ['ARR-1'], 'exchanges': [
                {'ask': {'op': 'step', 'in': {}}, 'expect': {'out': [{'type': 'born', 'pos': [1, 2, 3]}], 't': 0}}]}]}"))[0]
            .FirstDifference(new EchoPort { Events = events });

        [Test]
        public void AVectorSkipsLaterEventsAndUnknownFields()
        {
            Assert.IsNull(Difference("[{'type': 'intent'}, {'pos': [1, 2, 3.0], 'type': 'born', 'colour': 'red'}]"));
        }

        [TestCase("[{'type': 'born', 'pos': [1, 2, 4]}]", "`out[0].pos[2]` should be 3, and the port gives 4")]
        [TestCase("[{'type': 'born'}]", "`out[0].pos` should be [1,2,3], and the port gives null")]
        [TestCase("[]", "and the port gives []")]
        [TestCase("[{'type': 'born', 'pos': [1, 2, 3]}, {'type': 'born'}]", "`out` should be")]
        [TestCase("not json", "the port threw FormatException")]
        public void AVectorNamesTheFirstDifference(string events, string words)
        {
            StringAssert.Contains(words, Difference(events));
        }

        [Test]
        public void AVectorDoesNotAskForTheNameOfASkippedChoice()
        {
            VectorCase one = VectorCase.Parse(Quoted(@"{'vectors': 1, 'suite': 'draws', 'events': ['skipped'], 'cases': [{'name': 'one', 'exchanges': [
                {'ask': {'op': 'step', 'in': {}}, 'expect': {'out': [{'type': 'skipped', 'choice': 0, 'enemy': 'ant'}]}}]}]}"))[0];
            Assert.IsNull(one.FirstDifference(new EchoPort { Events = "[{'type': 'skipped', 'choice': 0}]" }));
            Assert.IsNotNull(one.FirstDifference(new EchoPort { Events = "[{'type': 'skipped', 'choice': 1}]" }));
        }

        [Test]
        public void AFaultIsAReplyAndThePortGoesOn()
        {
            var replies = new StringWriter();
            Adapter.Serve(new EchoPort(), new StringReader(Quoted("junk\n{'op':'load','source':''}\n{'op':'hello'}\n")), replies);
            Assert.AreEqual(Quoted("{'error':'FormatException: bad JSON: expected a value at character 1'}\n" +
                                   "{'error':'NotImplementedException: no packs yet'}\n{'protocol':1}\n"), replies.ToString());
        }

        [TestCase("\uFEFF { 'a' : [ 20.0, 1E+3, null, true ] }", "{'a':[20,1000,null,true]}")]
        [TestCase("[-9223372036854775808,9223372036854775807]", "[-9223372036854775808,9223372036854775807]")]
        [TestCase(@"'é\u00e9\n\\\/ '", @"'\u00e9\u00e9\u000a\\/ '")]
        public void JsonIsReadExactly(string json, string written)
        {
            Assert.AreEqual(Quoted(written), Json.Parse(Quoted(json)).ToString());
        }

        [Test]
        public void BadJsonIsRefused()
        {
            string deep = new string('[', 100000);
            foreach (string bad in new[] { "", "2.5", "9223372036854775808", "[1,]", "{'a' 1}", "'open", @"'\u12'", "1 2", deep })
            {
                Assert.Throws<FormatException>(() => Json.Parse(Quoted(bad)), bad);
            }
        }
    }
}

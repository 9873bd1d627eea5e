using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Muster.Rules;
using NUnit.Framework;

namespace Muster.Tests
{
    [TestFixture]
    public sealed class ReferenceTests
    {
        const string Source = @"{ ""format"": 1, ""name"": ""forêt"", ""difficulties"": [""normal"", ""dür""],
            ""population"": { ""hard_cap"": 400 }, ""enemies"": { ""grunt"": { ""cost"": 1 } },
            ""profiles"": { ""horde"": { ""income_per_s"": 100, ""ceiling"": 300, ""cadence_s"": [3, 4],
                                         ""group_size"": [200, 300], ""pool"": [""grunt""] } },
            ""stages"": [{ ""name"": ""field"", ""profile"": ""horde"" }] }";

        static readonly Json[] Opening =
        {
            Json.Parse(@"{""type"":""party"",""players"":[{""id"":1,""life"":1,""alive"":true,""pos"":[0,0,0],""area"":0}]}"),
            new Json { { "type", "start_stage" }, { "stage", "field" }, { "number", 1 } },
        };

        static readonly Json Advance = new Json { { "type", "advance" }, { "ms", 4000 } };

        static ReferenceRun Opened()
        {
            using (var pack = new ReferencePack(Source))
            {
                ReferenceRun run = pack.Start(ulong.MaxValue, "dür");
                foreach (Json input in Opening) run.Step(input);
                return run;
            }
        }

        static void AssertRefused(MusterStatus status, string words, TestDelegate call)
        {
            var refusal = Assert.Throws<MusterException>(call);
            Assert.AreEqual(status, refusal.Status);
            StringAssert.Contains(words, refusal.Message);
        }

        // On a new thread, whose buffer has not grown yet.
        [Test]
        public void ASaveIsCarriedOntoAPatchedPackByBothDirectors()
        {
            using (ReferenceRun run = Opened())
            using (var patched = new ReferencePack(Source.Replace("400", "150").Replace("[200, 300]", "[1, 2]")))
            {
                run.Step(Advance);
                byte[] saved = run.Save();
                Pack pack = Pack.Load(patched.Compile());
                AssertRefused(MusterStatus.BadSnapshot, "RestoreOnto", () => Director.Restore(pack, saved));

                Director director = Director.RestoreOnto(pack, saved, out List<Change> changes);
                Assert.AreEqual(150, director.Pending);
                Assert.GreaterOrEqual(changes.Count, 50); // more than the binding's first buffer holds
                Assert.AreEqual(ChangeSort.Cancelled, changes[0].What);
                Assert.AreEqual(151, changes[0].Id);
                using (ReferenceRun carried = patched.RestoreOnto(saved, out List<Change> same))
                {
                    CollectionAssert.AreEqual(changes, same);
                    CollectionAssert.AreEqual(director.Save(), carried.Save());
                }
            }
        }

        [Test]
        public void AStepTooLongForTheBufferIsPlayedOnce()
        {
            using (ReferenceRun run = Opened())
            {
                StepResult result = null;
                var thread = new System.Threading.Thread(() => result = run.Step(Advance));
                thread.Start();
                thread.Join();
                Assert.AreEqual(4000, result.TimeMs);
                Assert.GreaterOrEqual(result.Events[0]["members"].Items.Count, 200);
            }
        }

        [Test]
        public void ACopyAndARestoredRunGoOnAlike()
        {
            using (var pack = new ReferencePack(Source))
            using (ReferenceRun run = Opened(), copy = run.Copy(), restored = pack.Restore(run.Save()))
            {
                string line = run.StepLine(Advance.ToString());
                Assert.AreEqual(line, copy.StepLine(Advance.ToString()));
                Assert.AreEqual(line, restored.StepLine(Advance.ToString()));
            }
        }

        [Test]
        public void ARefusalNamesItsCause()
        {
            AssertRefused(MusterStatus.BadPack, "did you mean `grunt`", () => new ReferencePack(Source.Replace("[\"grunt\"]", "[\"grnut\"]")));
            using (var pack = new ReferencePack(Source))
            using (ReferenceRun run = Opened())
            {
                AssertRefused(MusterStatus.BadArgument, "`dür`", () => pack.Start(1, "hard"));
                AssertRefused(MusterStatus.BadInput, "`ms`", () => run.Step(new Json { { "type", "advance" } }));
                AssertRefused(MusterStatus.BadSnapshot, "cut short", () => pack.Restore(run.Save().Take(30).ToArray()));
                run.Dispose();
                Assert.Throws<ObjectDisposedException>(() => run.Step(Advance));
            }
        }

        [Test]
        public void ALogIsTheReferencesOwnTrace()
        {
            var text = new StringWriter();
            using (var pack = new ReferencePack(Source))
            using (ReferenceRun run = pack.Start(ulong.MaxValue, "dür"), twin = run.Copy())
            using (var log = new TraceLog(text, pack.Compile(), ulong.MaxValue, "dür"))
            {
                string expected = Json.Parse(twin.Header()).ToString() + "\n";
                foreach (Json input in Opening.Concat(new[] { Advance }))
                {
                    log.Write(input, run.Step(input));
                    expected += twin.StepLine(input.ToString()) + "\n";
                }
                Assert.AreEqual(expected, text.ToString());
            }
        }

        [Test]
        public void ALogNeverReplacesAFile()
        {
            string path = Path.GetTempFileName();
            File.WriteAllText(path, "an earlier playtest");
            using (var pack = new ReferencePack(Source))
            {
                Assert.Throws<IOException>(() => TraceLog.Create(path, pack.Compile(), 1, "normal"));
            }
            Assert.AreEqual("an earlier playtest", File.ReadAllText(path));
            File.Delete(path);
        }
    }
}

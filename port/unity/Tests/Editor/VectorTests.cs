using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;

namespace Muster.Tests
{
    /// <summary>One test for each case of the vectors. Derive from it to test a port.</summary>
    public abstract class VectorTests
    {
        static readonly string[] Suites =
            { "random", "income", "draws", "groups", "arrival", "boss", "reports", "squads", "opt-in" };

        /// <summary>Where <c>muster vectors</c> wrote them. Unity's working directory is the project's.</summary>
        static string Folder => Environment.GetEnvironmentVariable("MUSTER_VECTORS") ?? "MusterVectors";

        protected abstract IPort NewPort();

        /// <summary>The last suite that the port is meant to pass so far. Later ones are reported as ignored.</summary>
        protected virtual string Through => Suites.Last();

        static string FileOf(string suite) => Path.Combine(Folder, suite + ".json");

        public static IEnumerable<TestCaseData> Cases() =>
            from suite in Suites
            where File.Exists(FileOf(suite))
            from each in VectorCase.Load(FileOf(suite))
            select new TestCaseData(each).SetName(each.ToString()).SetCategory(suite.Replace("-", ""));

        [Test]
        public void EverySuiteIsThere()
        {
            CollectionAssert.Contains(Suites, Through);
            CollectionAssert.IsEmpty(Suites.Select(FileOf).Where(file => !File.Exists(file)), "run: muster vectors " + Folder);
        }

        [Test, TestCaseSource(typeof(VectorTests), nameof(Cases))]
        public void Passes(VectorCase each)
        {
            if (Array.IndexOf(Suites, each.Suite) > Array.IndexOf(Suites, Through)) Assert.Ignore("after " + Through);
            IPort port = NewPort();
            using (port as IDisposable)
            {
                string difference = each.FirstDifference(port);
                if (difference != null) Assert.Fail(difference);
            }
        }
    }

    [TestFixture]
    public sealed class DirectorVectorTests : VectorTests
    {
        protected override IPort NewPort() => new Rules.DirectorPort();
    }

    [TestFixture]
    public sealed class ReferenceVectorTests : VectorTests
    {
        protected override IPort NewPort() => new ReferencePort();
    }
}

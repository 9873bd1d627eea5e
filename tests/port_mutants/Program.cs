using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Muster.Mutation
{
    /// <summary>
    /// usage: Mutants.exe MUTANTS SURVIVORS VERDICTS PATTERN PART PARTS RECORDING...
    ///        Mutants.exe SITE CHANGE
    /// The first tries one part in PARTS of the mutants whose names match, and writes what became of each to VERDICTS.
    /// The second is one mutant, as a port for <c>conform</c>. run.sh gives all the arguments.
    /// </summary>
    static class Program
    {
        const double LeastShareKilled = 0.98;

        static int Main(string[] args)
        {
            if (args.Length == 2)
            {
                Hooks.Change[int.Parse(args[0])] = byte.Parse(args[1]);
                Adapter.Serve(Trial.NewPort());
                return 0;
            }
            List<Mutant> all = File.ReadLines(args[0]).Select(Mutant.Parse).ToList();
            List<string> stale = Survivors.Read(args[1], all);
            List<Mutant> tried = all.Where((each, index) => index % int.Parse(args[5]) == int.Parse(args[4]))
                .Where(each => Regex.IsMatch(each.Name, args[3])).ToList();
            foreach (Case one in args.Skip(6).SelectMany(Recording.Read)) new Trial(one).Try(tried.Where(each => each.KilledBy == null));
            File.WriteAllLines(args[2], tried.Select(each =>
                string.Join("\t", each.Site, each.Change, each.Hangs ? "hangs" : each.KilledBy ?? "survives", each.Name)));
            return Report(tried, stale) ? 0 : 1;
        }

        static bool Report(List<Mutant> tried, List<string> stale)
        {
            List<Mutant> mislabelled = tried.FindAll(each => each.Label != Label.None && each.KilledBy != null);
            foreach (var site in tried.Where(each => each.Label == Label.None && each.KilledBy == null).GroupBy(each => $"{each.Place} ¦ {each.Code}"))
                Console.WriteLine($"survives: {site.Key} ¦ {string.Join(" ", site.Select(each => each.ChangeName))}");
            foreach (Mutant mutant in mislabelled) Console.WriteLine($"error: survivors.txt lists {mutant.Name}, which dies in {mutant.KilledBy}");
            foreach (string entry in stale) Console.WriteLine($"error: survivors.txt lists {entry}, which is no mutant");

            Console.WriteLine("\n               mutants  equivalent  killed  out of reach  missed  killed, of those not equivalent");
            foreach (string kind in new[] { "comparison", "condition", "constant", "width" }) PrintRow(kind, tried.FindAll(each => each.Kind == kind));
            PrintRow("those four", tried.FindAll(each => each.Kind != "floating"));
            PrintRow("floating", tried.FindAll(each => each.Kind == "floating"));
            PrintRow("all", tried);
            int killed = tried.Count(each => each.KilledBy != null), missed = Surviving(tried, Label.None);
            Console.WriteLine($"\n{killed} of the {killed + missed} within reach are killed, {tried.Count(each => each.Hangs)} of them by never " +
                $"replying. At least {100 * LeastShareKilled}% must be.");
            return tried.Count > 0 && killed >= LeastShareKilled * (killed + missed) && mislabelled.Count == 0 && stale.Count == 0;
        }

        static int Surviving(List<Mutant> mutants, Label label) => mutants.Count(each => each.KilledBy == null && each.Label == label);

        static void PrintRow(string title, List<Mutant> mutants)
        {
            int killed = mutants.Count(each => each.KilledBy != null), equivalent = Surviving(mutants, Label.Equivalent);
            string share = mutants.Count > equivalent ? $"{100.0 * killed / (mutants.Count - equivalent):F2}%" : "";
            Console.WriteLine($"{title,-13}{mutants.Count,9}{equivalent,12}{killed,8}{Surviving(mutants, Label.OutOfReach),14}" +
                $"{Surviving(mutants, Label.None),8}{share,8}");
        }
    }
}

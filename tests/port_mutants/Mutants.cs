using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Muster.Mutation
{
    /// <summary>What survivors.txt says of a mutant.</summary>
    enum Label { None, Equivalent, OutOfReach }

    sealed class Mutant
    {
        public int Site;
        public byte Change;
        public string Kind, Place, Code, ChangeName;
        public Label Label;

        public string KilledBy; // the name of a case
        public bool Hangs;
        public int CasesAltered, Team;

        public string Name => $"{Place} ¦ {Code} ¦ {ChangeName}";

        public bool IsIn(int[] bitsBySite) => (bitsBySite[Site] >> Change & 1) != 0;

        /// <summary>Reads a line that Instrument.exe printed.</summary>
        public static Mutant Parse(string line)
        {
            string[] cells = line.Split('\t');
            return new Mutant { Site = int.Parse(cells[0]), Change = byte.Parse(cells[1]), Kind = cells[2], Place = cells[3], Code = cells[4], ChangeName = cells[5] };
        }
    }

    /// <summary>Reads survivors.txt, whose first lines give its form.</summary>
    static class Survivors
    {
        /// <summary>Labels the mutants that the file lists, and returns the entries that name no mutant.</summary>
        public static List<string> Read(string path, List<Mutant> mutants)
        {
            var stale = new List<string>();
            Label label = Label.None;
            foreach (string line in File.ReadLines(path).Where(each => each != "" && each[0] != '#'))
            {
                if (line[0] != ' ')
                {
                    label = (Label)Enum.Parse(typeof(Label), line.Split(':')[0].Replace(" ", ""), true);
                    continue;
                }
                string[] cells = line.Split('¦').Select(cell => cell.Trim()).ToArray();
                foreach (string change in cells.Last().Split(' '))
                {
                    foreach (string name in cells.Length == 2 ? cells[0].Split(' ') : new[] { cells[0] })
                    {
                        var named = mutants.FindAll(each => each.ChangeName == change && IsNamed(each, name, cells.Length == 2 ? null : cells[1]));
                        if (named.Count == 0) stale.Add($"{name} ¦ {change}");
                        foreach (Mutant mutant in named) mutant.Label = label;
                    }
                }
            }
            return stale;
        }

        static bool IsNamed(Mutant mutant, string name, string code) =>
            code == null ? $"{mutant.Place}.{mutant.Code}" == name : mutant.Place == name && mutant.Code.Contains(code);
    }
}

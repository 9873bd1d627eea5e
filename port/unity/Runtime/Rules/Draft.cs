using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>A group that is being put together, and what it would take.</summary>
    sealed class Draft
    {
        readonly Pack pack;
        readonly long[] counted; // for each rule of max_alive, the members that it counts
        readonly long[] labelled; // for each label, the members that have it

        /// <summary>The members, in order of arrival.</summary>
        public readonly List<KindCount> Rows;
        public long Size, Slots, Cost;

        public Draft(Pack pack)
        {
            this.pack = pack;
            counted = new long[pack.MaxAlive.Length];
            labelled = new long[pack.Labels.Length];
            Rows = new List<KindCount>(State.CrowdOf(pack));
        }

        public void Add(Kind kind, long count)
        {
            Rows.Add(new KindCount { Kind = kind, Count = count });
            Count(kind, count);
        }

        public void RemoveLast()
        {
            KindCount last = Rows[Rows.Count - 1];
            Rows.RemoveAt(Rows.Count - 1);
            Count(last.Kind, -last.Count);
        }

        public void Clear()
        {
            while (Rows.Count > 0) RemoveLast();
        }

        // GRP-3
        public Draft Of(Template template)
        {
            Clear();
            foreach (KindCount row in template.Members) Add(row.Kind, row.Count);
            return this;
        }

        public bool Has(int label) => labelled[label] > 0;

        // GRP-7
        public bool Excludes(Kind kind)
        {
            foreach (Exclusion rule in pack.Exclude)
            {
                if ((Has(rule.First) && kind.Has(rule.Second)) || (Has(rule.Second) && kind.Has(rule.First))) return true;
            }
            return false;
        }

        /// <summary>The second test of GRP-1. <c>there</c> counts those who are there already, and is null for nobody.</summary>
        public bool BreaksMaxAlive(long[] there)
        {
            for (int rule = 0; rule < counted.Length; rule++)
            {
                if (counted[rule] > 0 && counted[rule] + (there == null ? 0 : there[rule]) > pack.MaxAlive[rule]) return true;
            }
            return false;
        }

        void Count(Kind kind, long change)
        {
            Size += change;
            Slots += change * kind.Slots;
            Cost += change * kind.Cost;
            foreach (int rule in kind.MaxAlive) counted[rule] += change;
            foreach (int label in kind.Labels) labelled[label] += change;
        }
    }
}

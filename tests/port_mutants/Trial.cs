using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Muster.Rules;

namespace Muster.Mutation
{
    /// <summary>
    /// Finds which mutants one case kills. It plays the sound director first, which shows the mutants that would ever
    /// compute another value in the case. Only those can die in it.
    /// </summary>
    /// <remarks>
    /// Most mutants die in the first few cases that they alter, so they play those alone. The rest mostly survive, and so
    /// play in teams, all switched on at once. A mutant dies only if it fails alone. One member can hide another's
    /// fault, so those that survivors.txt lists play apart from the others, which play alone when they are few.
    /// </remarks>
    sealed class Trial
    {
        const int CasesAlone = 6, FewEnough = 8, RequestsBetweenCheckpoints = 2000;

        static readonly ConstructorInfo[] StaticConstructors = typeof(Hooks).Assembly.GetTypes()
            .Where(type => type.Namespace == "Muster.Rules" && !type.IsGenericType && type.TypeInitializer != null)
            .Select(type => type.TypeInitializer).ToArray();
        static readonly FieldInfo PortsPack = typeof(DirectorPort).GetField("loaded", BindingFlags.NonPublic | BindingFlags.Instance);
        static readonly FieldInfo PortsDirector = typeof(DirectorPort).GetField("director", BindingFlags.NonPublic | BindingFlags.Instance);

        /// <summary>A mutant that has altered nothing before a checkpoint can begin there.</summary>
        sealed class Checkpoint
        {
            public int Next; // the index of a request
            public int[] WouldDiffer;
            public byte[] Snapshot; // null before the run starts
        }

        readonly Case played;
        readonly long[] digests; // of the sound director's replies
        readonly long mostTests; // that it made for one of them
        readonly IPort sound; // has the case's pack loaded
        readonly List<Checkpoint> checkpoints = new List<Checkpoint>();
        bool hung;

        public Trial(Case played)
        {
            this.played = played;
            digests = new long[played.Requests.Count];
            Array.Clear(Hooks.WouldDiffer, 0, Hooks.WouldDiffer.Length);
            Hooks.Noting = true;
            sound = NewPort();
            for (int index = 0; index < digests.Length; index++)
            {
                Hooks.Fuel = long.MaxValue;
                Json reply = Adapter.Answer(sound, played.Requests[index]);
                if (!reply["error"].IsNull) throw new InvalidOperationException($"the sound director fails {played.Name}: {reply}");
                digests[index] = played.Digest(reply);
                mostTests = Math.Max(mostTests, long.MaxValue - Hooks.Fuel);
                if (index % RequestsBetweenCheckpoints != 0) continue;
                byte[] snapshot = ((Director)PortsDirector.GetValue(sound))?.Save();
                checkpoints.Add(new Checkpoint { Next = index + 1, WouldDiffer = (int[])Hooks.WouldDiffer.Clone(), Snapshot = snapshot });
            }
            Hooks.Noting = false;
        }

        public static IPort NewPort()
        {
            foreach (ConstructorInfo constructor in StaticConstructors) constructor.Invoke(null, null);
            return new DirectorPort();
        }

        public void Try(IEnumerable<Mutant> living)
        {
            var waiting = new List<Mutant>();
            foreach (Mutant mutant in living.Where(each => each.IsIn(Hooks.WouldDiffer)).ToList())
            {
                if (++mutant.CasesAltered <= CasesAlone) TryAlone(mutant, digests.Length);
                else waiting.Add(mutant);
            }
            foreach (List<Mutant> alike in waiting.GroupBy(each => each.Label).Select(Enumerable.ToList))
            {
                if (alike[0].Label == Label.None && alike.Count <= FewEnough) alike.ForEach(each => TryAlone(each, digests.Length));
                else TryInTeams(alike);
            }
        }

        void TryInTeams(List<Mutant> waiting)
        {
            for (int team = 0; waiting.Count > 0; team++)
            {
                var sites = new HashSet<int>();
                List<Mutant> members = waiting.Where(each => each.Team <= team && sites.Add(each.Site)).ToList();
                TryTeam(members, team);
                waiting = waiting.Where(each => each.KilledBy == null).Except(members).ToList();
            }
        }

        /// <summary>Takes out of the team each member that dies, or that fails only beside the others.</summary>
        void TryTeam(List<Mutant> members, int team)
        {
            for (int failedAt; members.Count > 0 && (failedAt = FirstFailure(members, digests.Length)) >= 0;)
            {
                // The first `passing` members pass together, and the first `failing` do not.
                int passing = 0, failing = members.Count;
                while (failing - passing > 1)
                {
                    int half = (passing + failing) / 2;
                    if (FirstFailure(members.GetRange(0, half), failedAt + 1) < 0) passing = half;
                    else failing = half;
                }
                TryAlone(members[passing], failedAt + 1);
                members[passing].Team = team + 1;
                members.RemoveAt(passing);
            }
        }

        void TryAlone(Mutant mutant, int requests)
        {
            if (FirstFailure(new List<Mutant> { mutant }, requests) < 0) return;
            mutant.KilledBy = played.Name;
            mutant.Hangs = hung;
        }

        /// <summary>The index of the first wrong reply among so many, or -1.</summary>
        int FirstFailure(List<Mutant> mutants, int requests)
        {
            Checkpoint from = checkpoints.FindLast(point => !mutants.Any(each => each.IsIn(point.WouldDiffer)));
            if (from?.Snapshot != null) PortsDirector.SetValue(sound, Director.Restore((Pack)PortsPack.GetValue(sound), from.Snapshot));
            foreach (Mutant mutant in mutants) Hooks.Change[mutant.Site] = mutant.Change;
            int index = from?.Next ?? 0;
            try
            {
                IPort port = from == null ? NewPort() : sound;
                for (; index < requests; index++)
                {
                    // A step that makes so many more tests than any sound one is taken never to end.
                    Hooks.Fuel = 100000 + 50 * mostTests;
                    if (played.Digest(Adapter.Answer(port, played.Requests[index])) != digests[index]) break;
                }
            }
            catch (TargetInvocationException)
            {
                // A static constructor has thrown, so the first request has failed.
            }
            hung = Hooks.Fuel < 0;
            Hooks.Fuel = long.MaxValue;
            foreach (Mutant mutant in mutants) Hooks.Change[mutant.Site] = 0;
            if (from == null) NewPort(); // mends the static fields
            return index < requests ? index : -1;
        }
    }
}

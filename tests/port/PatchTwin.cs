using System;
using System.Collections.Generic;
using System.Linq;
using Muster;
using Muster.Rules;

// Carries each saved game that print_patches gives onto each patch of its pack, with both directors. They must give the same
// bytes and changes, or the same refusal.
static class PatchTwin
{
    sealed class Both
    {
        public readonly ReferencePack Reference;
        public readonly Pack Pack;

        public Both(Json source)
        {
            Reference = new ReferencePack(source.String);
            Pack = Pack.Load(Reference.Compile());
        }
    }

    static readonly HashSet<ChangeSort> sorts = new HashSet<ChangeSort>();
    static int carried, refused, forgeriesTaken, forgeriesRefused;

    static void Require(bool holds, string otherwise)
    {
        if (!holds) throw new InvalidOperationException(otherwise);
    }

    static string Outcome(Func<List<Change>, IEnumerable<byte>> carry)
    {
        var changes = new List<Change>();
        try
        {
            string bytes = Convert.ToBase64String(carry(changes).ToArray());
            sorts.UnionWith(changes.Select(change => change.What));
            return string.Concat(changes.Select(one => $"{one.What} {one.Id} {one.Name} {one.Before} {one.After} {one.Text}\n")) + bytes;
        }
        catch (MusterException refusal) when (refusal.Status == MusterStatus.BadSnapshot)
        {
            return "refused: " + refusal.Message;
        }
    }

    // Each also plays on for a moment, which shows what its state holds beyond its bytes.
    static void Compare(Both patched, byte[] saved, Both old)
    {
        DirectorInput advance = DirectorInput.Advance(4000);
        string inCpp = Outcome(all =>
        {
            using (ReferenceRun run = patched.Reference.RestoreOnto(saved, out List<Change> changes, old?.Reference))
            {
                all.AddRange(changes);
                byte[] first = run.Save();
                run.Step(Messages.ToJson(advance));
                return first.Concat(run.Save());
            }
        });
        string inCSharp = Outcome(all =>
        {
            Director director = Director.RestoreOnto(patched.Pack, saved, out List<Change> changes, old?.Pack);
            all.AddRange(changes);
            byte[] first = director.Save();
            director.Step(advance);
            return first.Concat(director.Save());
        });
        Require(inCpp == inCSharp, $"C++ gives\n{inCpp}\nand C# gives\n{inCSharp}");
        if (inCpp.StartsWith("refused: ", StringComparison.Ordinal)) refused++;
        else carried++;
    }

    // The two may mend a forged count differently, so this asks only that C# refuses it or can go on from it.
    static void Forge(Pack pack, byte[] saved, Random random)
    {
        byte[] fields = saved.Take(saved.Length - 8).ToArray();
        fields[random.Next(fields.Length)] ^= (byte)(1 << random.Next(3));
        ulong hash = fields.Aggregate(0xCBF29CE484222325, (sum, next) => unchecked((sum ^ next) * 0x100000001B3));
        Director director;
        try
        {
            director = Director.RestoreOnto(pack, fields.Concat(BitConverter.GetBytes(hash)).ToArray(), out List<Change> changes);
        }
        catch (MusterException refusal) when (refusal.Status == MusterStatus.BadSnapshot)
        {
            forgeriesRefused++;
            return;
        }
        forgeriesTaken++;
        director.Step(DirectorInput.Advance(4000));
        Director.Restore(pack, director.Save());
    }

    static void CheckCase(Json made, Random random)
    {
        var old = new Both(made["pack"]);
        Both[] patches = made["patches"].Items.Select(source => new Both(source)).ToArray();
        foreach (string hex in made["saves"].Items.Select(save => save.String))
        {
            byte[] nameless = Enumerable.Range(0, hex.Length / 2).Select(place => Convert.ToByte(hex.Substring(2 * place, 2), 16)).ToArray();
            byte[] saved = Director.Restore(old.Pack, nameless).Save();
            Compare(old, nameless, null);
            Compare(patches[0], nameless, null);
            Compare(patches[0], nameless, patches[1]);
            Compare(patches[random.Next(patches.Length)], nameless, old);
            foreach (Both patched in patches)
            {
                Compare(patched, saved, null);
                Forge(patched.Pack, saved, random);
            }
        }
    }

    static void Main()
    {
        var random = new Random(1);
        for (string line; (line = Console.ReadLine()) != null;) CheckCase(Json.Parse(line), random);
        Console.WriteLine($"both carry {carried} saves and refuse {refused}; C# takes {forgeriesTaken} forgeries and refuses {forgeriesRefused}");
        Require(refused > 0 && forgeriesTaken > 0 && forgeriesRefused > 0, "the cases do not reach both outcomes");
        string missed = string.Join(", ", Enum.GetValues(typeof(ChangeSort)).Cast<ChangeSort>().Except(sorts));
        Require(missed == "", "no case has the changes " + missed);
    }
}

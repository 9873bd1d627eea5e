using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Muster;
using Muster.Rules;

// Holds the C# director's snapshots against the C++ director's.
//   With no argument it is a port for `conform`, which plays both directors and fails if their bytes differ.
//   With pairs of a pack and a snapshot, it has both restore the snapshot, and then many forgeries of it.
sealed class SnapshotTwin : IPortWithAdditions
{
    // Saving takes time in proportion to the crowd, so a very long or very large run is compared only until then.
    const int MostSteps = 600, MostEnemies = 200, RestoreEvery = 7;

    ReferencePack referencePack;
    ReferenceRun reference;
    Pack pack;
    Director director;
    int steps;

    public IReadOnlyList<string> Additions => Pack.KnownAdditions;

    public IReadOnlyList<long> Draw(DrawRequest request) => new DirectorPort().Draw(request);

    public void Load(Json compiled, string source)
    {
        referencePack = new ReferencePack(source);
        pack = Pack.Load(compiled);
    }

    public void Start(ulong seed, string difficulty)
    {
        reference = referencePack.Start(seed, difficulty);
        director = new Director(pack, seed, difficulty);
        steps = 0;
    }

    public StepResult Step(Json json)
    {
        DirectorInput input = Messages.InputOf(json);
        director.Step(input);
        StepResult result = Messages.ResultOf(director);
        if (director.Alive + director.Pending > MostEnemies) steps = MostSteps;
        if (++steps > MostSteps) return result;

        // The reference reads the input as a log would write it.
        reference.StepLine(Messages.ToJson(input).ToString());
        byte[] saved = reference.Save();
        Require(director.Save().SequenceEqual(saved), "the snapshots differ");
        if (steps % RestoreEvery == 0) director = Director.Restore(pack, saved);
        return result;
    }

    static void Require(bool holds, string otherwise)
    {
        if (!holds) throw new InvalidOperationException(otherwise);
    }

    static T OrNull<T>(Func<T> restore) where T : class
    {
        try
        {
            return restore();
        }
        catch (MusterException refusal) when (refusal.Status == MusterStatus.BadSnapshot)
        {
            return null;
        }
    }

    // Returns whether they took the bytes.
    bool RestoreInBoth(byte[] snapshot, string what)
    {
        reference = OrNull(() => referencePack.Restore(snapshot));
        director = OrNull(() => Director.Restore(pack, snapshot));
        Require((reference == null) == (director == null), $"only {(director == null ? "C++" : "C#")} restores {what}");
        if (director == null) return false;
        steps = 0;
        try
        {
            foreach (long ms in new[] { 0, 20, 5000 }) Step(Messages.ToJson(DirectorInput.Advance(ms)));
            if (director.Alive > 0) Step(Messages.ToJson(DirectorInput.Killed(director.LivingAt(0).Born.Id)));
            Step(Messages.ToJson(DirectorInput.Reset()));
        }
        catch (Exception fault)
        {
            throw new InvalidOperationException("after restoring " + what, fault);
        }
        return true;
    }

    static byte[] Forged(byte[] snapshot, int place, int flip)
    {
        byte[] fields = snapshot.Take(snapshot.Length - 8).ToArray();
        fields[place] ^= (byte)flip;
        ulong hash = fields.Aggregate(0xCBF29CE484222325, (sum, next) => unchecked((sum ^ next) * 0x100000001B3));
        return fields.Concat(BitConverter.GetBytes(hash)).ToArray();
    }

    void CheckFile(string packPath, string snapshotPath)
    {
        referencePack = new ReferencePack(File.ReadAllBytes(packPath));
        pack = Pack.Load(referencePack.Compile());
        byte[] snapshot = File.ReadAllBytes(snapshotPath);
        Require(RestoreInBoth(snapshot, snapshotPath), "neither restores " + snapshotPath);
        int taken = 0, refused = 0;
        for (int place = 0; place < Math.Min(snapshot.Length - 8, 1500); place++)
        {
            int flip = 1 << (place * 5 % 3);
            if (RestoreInBoth(Forged(snapshot, place, flip), $"{snapshotPath} with byte {place} xor {flip}")) taken++;
            else refused++;
        }
        Require(taken > 0 && refused > 0, "the forgeries do not reach both outcomes");
        Console.WriteLine($"{snapshotPath}: both take {taken} forgeries and refuse {refused}");
    }

    static void Main(string[] files)
    {
        if (files.Length == 0) Adapter.Serve(new SnapshotTwin());
        for (int index = 0; index < files.Length; index += 2) new SnapshotTwin().CheckFile(files[index], files[index + 1]);
    }
}

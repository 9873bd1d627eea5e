using System;
using System.Linq;

// The words of inputs and events, which docs/spec/messages.md explains. Snapshots hold some by number, so their order is fixed.
namespace Muster.Rules
{
    public enum Mode { Single, Template, Procedural }

    public enum SkipReason { NoArea, NothingOnOffer, NoRoom, MaxAlive, NoCredits, Excluded, Resting, Rationed, TooCheap }

    public enum RefusalReason { TooNear, TooFar, OutsideFootprint, OutsideAnchor }

    public enum BirthSource { Purchase, Boss, Descendant, Cue, Summon }

    public enum CancelReason { Expired, Wipe, StageChange, BossEntry, BossDefeat, Reset, PhaseChange, EncounterEnd }

    public enum RemovalReason { Retired, StageChange, Reset, Slept }

    public enum PartingReason { PackGone, TooFar, Unreachable }

    public enum DenialReason { NotAlive, Arriving, NoSight, NoClearShot, Cooldown, AttackerCap }

    public enum SummonDenial { NotListed, EntryWindow, NotOnOffer, Rationed, NoArea, NoRoom, MaxAlive }

    public enum IgnoreReason
    {
        BadTime, BadPosition, IllegalRoll, TooManyPlayers, DuplicatePlayer, UnknownStage, StaleStage, StaleRequest,
        NotAlive, BossFamily, NoBoss, BossAlreadyEntered, WrongBodyCount, BadForce, UnknownMeter, NotHostMeter,
        NotCommanded, UnknownTemplate, UnknownPhase, StalePhase,
    }

    public enum Objective { Press, Guard, Hold }

    public enum Goal { Wait, Advance, Guard, Close, Hold, TakeLane, Pursue, Escort, Ambush, Flank, Withdraw, Scatter, Patrol, Pause, March }

    public enum SquadState { Idle, Exploring, Engaging, Retreating, Regrouping, SettingTrap, Baiting }

    public enum Directive { Attack, Retreat, Regroup }

    public enum Posture { Offensive, Defensive, HoldPosition }

    /// <summary>Spells an enumeration as JSON does: <c>TakeLane</c> is <c>take_lane</c>.</summary>
    static class Words<T> where T : struct, IConvertible
    {
        public static readonly string[] All = Enum.GetNames(typeof(T))
            .Select(name => string.Concat(name.Select(letter => char.IsUpper(letter) ? "_" + char.ToLowerInvariant(letter) : "" + letter)).Substring(1))
            .ToArray();

        static readonly T[] Values = (T[])Enum.GetValues(typeof(T));

        public static string Of(T value) => All[value.ToInt32(null)];

        public static T Read(Json word)
        {
            int index = Array.IndexOf(All, word.String);
            if (index < 0) throw new FormatException($"{word} is none of: {string.Join(", ", All)}");
            return Values[index];
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.PurchasingCore
{
    /// <summary>
    /// One run of a pack. Comments cite the specification's rules. A method that takes an input returns the reason
    /// to ignore it, having changed nothing, or else null.
    /// </summary>
    sealed partial class Director
    {
        const long EndOfTimeMs = 1L << 40;

        readonly Pack pack;
        readonly ulong seed;
        readonly int difficulty;
        State state = new State();

        // These fields belong to the step that is under way.
        List<Json> events;
        Rolls rolls;

        public Director(Pack pack, ulong seed, string difficulty)
        {
            this.pack = pack;
            this.seed = seed;
            this.difficulty = pack.Difficulties.IndexOf(difficulty);
            if (this.difficulty < 0) throw new ArgumentException($"the pack has no difficulty `{difficulty}`");
        }

        // STP-1
        public StepResult Step(Json input)
        {
            events = new List<Json>();
            rolls = new Rolls(input["rolls"]);
            string ignored = input["rolls"].IsNull ? Take(input) : TakeOrUndo(input);
            if (ignored != null) events = new List<Json> { new Json { { "type", "ignored" }, { "reason", ignored } } };
            CloseEmptyGroups();
            return new StepResult
            {
                Events = events,
                TimeMs = state.Now,
                Bank = state.Bank,
                Alive = state.Enemies.Count,
                Pending = state.Queue.Count,
            };
        }

        // ROL-2
        string TakeOrUndo(Json input)
        {
            State before = state.Copy();
            try
            {
                return Take(input);
            }
            catch (IllegalRoll)
            {
                state = before;
                return "illegal_roll";
            }
        }

        string Take(Json input)
        {
            switch (input["type"].String)
            {
                case "party": return SetParty(input["players"].Items.Select(ReadPlayer).OrderBy(player => player.Id).ToList());
                case "start_stage": return StartStage(input["stage"].String, input["number"].Long);
                case "advance": return Advance(input["ms"].Long);
                case "reset": return Reset();
                case "placed": return Placed(input["request"].Long, Position.Read(input["pos"]));
                case "placement_failed": return PlacementFailed(input["request"].Long);
                case "killed": return Killed(input["id"].Long, OptionalPosition(input["pos"]), OptionalPosition(input["facing"]));
                case "retired": return Retired(input["id"].Long);
                case "boss_entered": return BossEntered(input["number"].Long, input["positions"].Items.Select(Position.Read).ToList());
                case "observe": return Observe(input["enemies"].Items);
                case "attack": return Attack(input["id"].Long, input["player"].Long);
                default: throw new NotSupportedException($"the purchasing core has no input {input["type"]}");
            }
        }

        // STP-2, STP-3
        string Advance(long ms)
        {
            if (ms < 0 || ms > EndOfTimeMs - state.Now) return "bad_time";
            if (ms == 0) return null;
            long before = state.Now;
            state.Now += ms;
            if (state.Stage != null && state.Living.Any())
            {
                if (state.Profile != null) EarnIncome(before);
                Expire();
                if (state.Profile != null) TakeOpportunity();
                RequestPlacement();
            }
            HoldReportRounds();
            return null;
        }

        void CloseEmptyGroups()
        {
            var open = new HashSet<long>(state.Members.Select(member => member.Group));
            state.Groups.RemoveAll(group => !open.Contains(group.Id));
        }

        static Position? OptionalPosition(Json pos) => pos.IsNull ? (Position?)null : Position.Read(pos);
    }
}

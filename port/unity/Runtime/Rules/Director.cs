using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>
    /// One run of a pack. It gives the same events as the C++ reference, and belongs to one thread at a time.
    /// Comments cite the rules of docs/spec.
    /// </summary>
    public sealed partial class Director
    {
        readonly Pack pack;
        readonly EventList events;
        State state;

        /// <param name="difficulty">Null for the pack's first.</param>
        /// <exception cref="MusterException">The pack has no such difficulty.</exception>
        public Director(Pack pack, ulong seed, string difficulty = null)
            : this(pack, State.First(pack, seed, difficulty)) { }

        internal Director(Pack pack, State state)
        {
            this.pack = pack;
            this.state = state;
            spare = new Spares(pack);
            events = new EventList(State.CrowdOf(pack));
            draft = new Draft(pack);
        }

        /// <summary>Takes one input (STP-1). An input that the rules reject changes nothing, and emits only <see cref="Ignored"/>.</summary>
        public EventList Step(DirectorInput input)
        {
            input.RequireMade();
            events.Clear();
            stepRolls = input.Rolls;
            IgnoreReason? reason = input.Rolls == null ? Take(ref input) : TakeOrUndo(ref input);
            if (reason.HasValue) events.Add(new Ignored { Reason = reason.Value });
            return events;
        }

        // The method for each input gives the reason to ignore it, having changed nothing, or else null.
        IgnoreReason? Take(ref DirectorInput input)
        {
            switch (input.Type)
            {
                case InputType.Party: return SetParty(input.Players);
                case InputType.StartStage: return StartStage(input.Name, input.Number);
                case InputType.Advance: return Advance(input.Number);
                case InputType.Placed: return Place(input.Number, input.Pos.Value);
                case InputType.PlacementFailed: return FailPlacement(input.Number);
                case InputType.Killed: return Kill(ref input);
                case InputType.Retired: return Retire(input.Number);
                case InputType.BossEntered: return EnterBoss(input.Number, input.Positions);
                case InputType.Observe: return Observe(input.Views);
                case InputType.Attack: return Attack(input.Number, input.PlayerId.Value);
                case InputType.Meter: return ChangeMeter(input.Name, input.Set, input.Add);
                case InputType.Order: return TellSquads(input.Group, input.Directive, null);
                case InputType.Stance: return TellSquads(input.Group, null, input.Posture);
                case InputType.BossPhase: return StartBossPhase(input.Number, input.Name);
                case InputType.Summon: return Summon(input.Number, input.Name);
                default: return Reset();
            }
        }

        // STP-2, STP-3
        IgnoreReason? Advance(long ms)
        {
            if (ms < 0 || ms > Numbers.EndOfTime - state.Now) return IgnoreReason.BadTime;
            if (ms == 0) return null;
            long before = state.Now;
            state.Now += ms;
            foreach (Purse each in Running()) each.MayBuy = false;

            if (state.Stage.Row != null && AnyoneLives())
            {
                foreach (Purse each in Running()) Earn(each, before);
                DriftMeters(before);
                TryNextPhase();
                RunEncounters();
                ExpirePending();
                foreach (Purse each in Running())
                {
                    if (state.Now >= each.NextOpportunity) TakeOpportunity(each);
                }
                RunCues();
                RequestPlacement();
            }
            if (state.Now >= state.SquadsDue) RunSquads();
            return null;
        }
    }
}

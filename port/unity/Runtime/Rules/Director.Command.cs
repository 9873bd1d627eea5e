using System;

namespace Muster.Rules
{
    // Command: the seven states of a squad, chosen from what its members know, and the host's orders.
    public sealed partial class Director
    {
        struct Appraisal
        {
            public long Size, Scattered, Force;
            public Position Centre;
            public Position? Contact;
        }

        struct Move
        {
            public readonly SquadState State;
            public readonly Position Pos;

            public Move(SquadState state, Position pos)
            {
                State = state;
                Pos = pos;
            }
        }

        // CMD-1
        bool IsCommanded(Group group) => pack.Command != null && group.Recipient.HasValue && CueObjective(group) == Objective.Press;

        void EnsureManoeuvre(Group group)
        {
            if (!group.HasManoeuvre) group.Manoeuvre = new Manoeuvre { Posture = state.Posture, Random = Pcg32.Stream(state.Seed, group.Id, 4) };
            group.HasManoeuvre = true;
        }

        Skill PresentSkill()
        {
            long row = pack.Command.SkillBy == null ? -1 : StepOf(pack.Command.SkillBy);
            return pack.Command.Skills[row < 0 ? state.Difficulty : row];
        }

        // CMD-2
        IgnoreReason? TellSquads(long? only, Directive? order, Posture? posture)
        {
            Group named = only.HasValue ? state.FindGroup(only.Value) : null;
            if (pack.Command == null || (only.HasValue && (named == null || !IsCommanded(named)))) return IgnoreReason.NotCommanded;
            foreach (Group group in state.Groups)
            {
                if (named == null ? !IsCommanded(group) : group != named) continue;
                EnsureManoeuvre(group);
                if (order.HasValue) group.Manoeuvre.Order = order;
                else group.Manoeuvre.Posture = posture.Value;
            }
            if (posture.HasValue && named == null) state.Posture = posture.Value;
            return null;
        }

        // CMD-3
        void CommandSquads()
        {
            foreach (Group group in state.Groups)
            {
                if (group.Squad.Count == 0 || !IsCommanded(group)) continue;
                EnsureManoeuvre(group);
                if (group.Manoeuvre.Order.HasValue || state.Now >= group.Manoeuvre.NextDecision) Decide(group, ref group.Manoeuvre);
            }
        }

        void Decide(Group group, ref Manoeuvre manoeuvre)
        {
            Command command = pack.Command;
            bool isFirst = manoeuvre.NextDecision == 0;
            manoeuvre.NextDecision = state.Now + PresentSkill().Decision;
            Appraisal appraisal = Appraise(group);
            manoeuvre.Contact = appraisal.Contact ?? manoeuvre.Contact;

            var move = new Move(manoeuvre.State, manoeuvre.Pos);
            if (manoeuvre.Order.HasValue)
            {
                move = Obey(manoeuvre.Order.Value, group, appraisal);
                manoeuvre.Order = null;
                manoeuvre.ForcedUntil = state.Now + command.OrderTime;
            }
            else if (state.Now >= manoeuvre.ForcedUntil)
            {
                move = Judge(group, ref manoeuvre, appraisal);
            }

            long spacing = command.SpacingBy == null ? command.Spacing : StepOf(command.SpacingBy);
            if (isFirst || move.State != manoeuvre.State) manoeuvre.Since = state.Now;
            else if (move.Pos.Equals(manoeuvre.Pos) && spacing == manoeuvre.Spacing) return;
            manoeuvre.State = move.State;
            manoeuvre.Pos = move.Pos;
            manoeuvre.Spacing = spacing;
            events.Add(new SquadChanged { Group = group.Id, State = move.State, Pos = move.Pos, Spacing = spacing });
        }

        // CMD-4. The known sightings are the news that the squad alone would gather (REP-3).
        Appraisal Appraise(Group group)
        {
            long x = 0, y = 0, z = 0, size = group.Squad.Count;
            news.Clear();
            foreach (Enemy member in group.Squad)
            {
                x += member.Pos.X;
                y += member.Pos.Y;
                z += member.Pos.Z;
                AddNews(member);
            }
            var centre = new Position(x / size, y / size, z / size);
            var appraisal = new Appraisal { Size = size, Centre = centre };
            foreach (Enemy member in group.Squad)
            {
                if (!Geometry.Within(member.Pos, centre, pack.Command.Regroup)) appraisal.Scattered++;
            }
            foreach (News piece in news)
            {
                appraisal.Force += piece.Sighting.Force;
                if (!appraisal.Contact.HasValue || Geometry.Dist2(piece.Sighting.Pos, centre) < Geometry.Dist2(appraisal.Contact.Value, centre))
                {
                    appraisal.Contact = piece.Sighting.Pos;
                }
            }
            return appraisal;
        }

        static Position Back(Group group, Appraisal appraisal, long distance) =>
            Geometry.Along(appraisal.Centre, appraisal.Contact ?? group.Region, appraisal.Centre, distance);

        Move Obey(Directive order, Group group, Appraisal appraisal)
        {
            if (order == Directive.Retreat) return new Move(SquadState.Retreating, Back(group, appraisal, pack.Command.Retreat));
            if (order == Directive.Regroup) return new Move(SquadState.Regrouping, appraisal.Centre);
            return new Move(SquadState.Engaging, appraisal.Contact ?? group.Region);
        }

        // CMD-5
        Move Judge(Group group, ref Manoeuvre manoeuvre, Appraisal appraisal)
        {
            Command command = pack.Command;
            bool mayMove = manoeuvre.Posture != Posture.HoldPosition, isOffensive = manoeuvre.Posture == Posture.Offensive;
            if (mayMove && appraisal.Force * 1000 >= appraisal.Size * command.RetreatRatio) return Obey(Directive.Retreat, group, appraisal);
            SquadState? trap = isOffensive ? ContinueTrap(ref manoeuvre, appraisal) : null;
            if (trap.HasValue) return new Move(trap.Value, manoeuvre.Pos);
            if (mayMove && appraisal.Scattered * 1000 > appraisal.Size * command.Scattered) return new Move(SquadState.Regrouping, appraisal.Centre);

            bool mayTrap = !manoeuvre.WeighedTrap && appraisal.Size >= command.BaitFrom;
            if (!appraisal.Contact.HasValue)
            {
                manoeuvre.WeighedTrap = false;
                if (isOffensive && command.Explore > 0) return Explore(group, ref manoeuvre);
            }
            else if (isOffensive)
            {
                manoeuvre.WeighedTrap = true;
                if (mayTrap && manoeuvre.Random.DrawIn(0, 999) < PresentSkill().Traps) return new Move(SquadState.SettingTrap, Back(group, appraisal, command.Trap));
                return new Move(SquadState.Engaging, appraisal.Contact.Value);
            }
            else if (Geometry.Within(appraisal.Centre, appraisal.Contact.Value, command.Engage))
            {
                return new Move(SquadState.Engaging, appraisal.Contact.Value);
            }
            return new Move(SquadState.Idle, appraisal.Centre);
        }

        Move Explore(Group group, ref Manoeuvre manoeuvre)
        {
            if (manoeuvre.State == SquadState.Exploring && state.Now - manoeuvre.Since < pack.Command.ExploreTime)
            {
                return new Move(SquadState.Exploring, manoeuvre.Pos);
            }
            long bearing = manoeuvre.Random.DrawIn(0, Geometry.Bearings - 1), distance = manoeuvre.Random.DrawIn(0, pack.Command.Explore);
            manoeuvre.Since = state.Now;
            return new Move(SquadState.Exploring, Geometry.OnBearing(group.Region, bearing, distance));
        }

        /// <summary>The next state of the squad's trap, or null if it has none or that is over (CMD-6).</summary>
        SquadState? ContinueTrap(ref Manoeuvre manoeuvre, Appraisal appraisal)
        {
            if (manoeuvre.State != SquadState.SettingTrap && manoeuvre.State != SquadState.Baiting) return null;
            long trap = pack.Command.Trap;
            bool isLate = state.Now - manoeuvre.Since >= pack.Command.TrapTime;
            bool isSprung = appraisal.Contact.HasValue && Geometry.Within(appraisal.Contact.Value, manoeuvre.Pos, trap / 2);
            if (isSprung || (isLate && manoeuvre.State == SquadState.Baiting)) return null;
            return isLate || Geometry.Level2(appraisal.Centre, manoeuvre.Pos) <= trap / 4 * (trap / 4) ? SquadState.Baiting : manoeuvre.State;
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    // The living and the pending: their kinds, the exclusions among them, and the cap.
    sealed partial class Carry
    {
        readonly Dictionary<Kind, Legend.KindRow> oldKinds = new Dictionary<Kind, Legend.KindRow>(); // by the new pack's row

        Legend.KindRow OldKind(Kind standIn)
        {
            Legend.KindRow old = legend.Kinds.Find(row => row.Index == standIn.Index);
            RequireLegend(old != null);
            return old;
        }

        // False if the pack lacks the member's kind.
        bool Rename(Enemy member, Legend.KindRow old)
        {
            Kind kind = Row.Find(pack.Kinds, old.Name);
            if (kind == null) return false;
            oldKinds[kind] = old;
            member.Kind = kind;
            member.Role = kind.Role;
            return true;
        }

        // A despawn is no death: it refunds nothing, moves no meter and bears no descendants.
        void Despawn(Enemy enemy, string name, string why) =>
            Report(ChangeSort.Despawned, enemy.Id, name, 0, 0, $"enemy {enemy.Id}, `{name}`, must be despawned: {why}");

        void RequireABoss(string otherwise)
        {
            if (inFight && !state.Enemies.Exists(IsOfBoss)) throw Refusal(otherwise);
        }

        void CarryKinds()
        {
            const string why = "the pack no longer has that enemy";
            string lostBoss = "";
            KeepWhere(state.Enemies, enemy =>
            {
                Legend.KindRow old = OldKind(enemy.Kind);
                if (Rename(enemy, old))
                {
                    enemy.Paid = Math.Min(enemy.Paid, enemy.Kind.Cost);
                    return true;
                }
                Despawn(enemy, old.Name, why);
                if (IsOfBoss(enemy)) lostBoss = old.Name;
                return false;
            });
            RequireABoss($"the boss that is being fought is `{lostBoss}`, which the pack lacks");
            KeepWhere(state.Queue, member =>
            {
                Legend.KindRow old = OldKind(member.Kind);
                bool known = Rename(member, old);
                if (known) Reprice(member, member.Kind);
                else Cancel(member, old.Name, why);
                return known;
            });
        }

        // A member never holds more than its kind costs. What it held beyond that goes back to the bank that paid it.
        void Reprice(Enemy member, Kind kind)
        {
            long beyond = member.Paid - kind.Cost;
            if (beyond <= 0) return;
            state.FindPurse(member.Group.Director).Bank += beyond;
            Report(ChangeSort.Repriced, member.Id, kind.Name, member.Paid, kind.Cost,
                $"pending enemy {member.Id}, `{kind.Name}`, now costs {Credits(kind.Cost)}, so {Credits(beyond)} goes back");
            member.Paid = kind.Cost;
        }

        static bool Clash(List<Legend.Part> one, List<Legend.Part> other) =>
            one.Any(a => other.Any(b => a.Rule == b.Rule && ((a.First != 0 && b.Second != 0) || (a.Second != 0 && b.First != 0))));

        // A group does not record how it was drawn, so any that its profile could have drawn as procedural counts as such.
        // A pair that the old pack excluded too was not drawn together: it is of a template or of one kind, or has a descendant.
        void KeepExclusions()
        {
            var held = state.Groups.ToDictionary(group => group, group => new HashSet<Kind>());
            var parts = oldKinds.Keys.ToDictionary(kind => kind, kind => Legend.ExclusionsOf(pack, kind));
            List<Purse> purses = Purses();
            foreach (Enemy enemy in state.Enemies) held[enemy.Group].Add(enemy.Kind);
            CancelWhere("its group would hold a pair that is now excluded", member =>
            {
                Group group = member.Group;
                if (group.Cue != null || group.Summoned || !legend.Directors[purses.IndexOf(state.FindPurse(group.Director))].Procedural) return false;
                Kind kind = member.Kind;
                if (held[group].Any(other => Clash(parts[kind], parts[other]) && !Clash(oldKinds[kind].Exclusions, oldKinds[other].Exclusions))) return true;
                held[group].Add(kind);
                return false;
            });
        }

        static bool Take(ref long room, long slots)
        {
            if (slots > room) return false;
            room -= slots;
            return true;
        }

        void KeepLiving(bool ofBoss, string why, Predicate<Enemy> fits) => KeepWhere(state.Enemies, enemy =>
        {
            if (IsOfBoss(enemy) != ofBoss || fits(enemy)) return true;
            Despawn(enemy, enemy.Kind.Name, why);
            return false;
        });

        long BossReserve => Director.BossReserve(pack, stage.Row);

        long OrdinarySlots => Math.Max(pack.HardCap - BossReserve, 0);

        // Gives the slots that the boss's family then takes, or will take when it enters.
        long KeepBoss(string why)
        {
            if (!stage.BossEntered) return Cast.FamilySlots(stage.Row.Boss);
            long room = pack.HardCap;
            string lost = "";
            KeepLiving(true, why, enemy =>
            {
                if (Take(ref room, enemy.Kind.Peak)) return true;
                lost = $"`{enemy.Kind.Name}`, splits into {enemy.Kind.Peak}";
                return false;
            });
            RequireABoss($"the boss that is being fought, {lost}, and the hard cap is {pack.HardCap}");
            return pack.HardCap - room;
        }

        // Null if there is nothing to keep beyond the slots: the rules keep the cap from here, or the pack does not keep it.
        Crowd CrowdToKeep(long bossSlots)
        {
            if (!pack.DescendantsIgnoreCap && (stage.BossEntered || bossSlots <= BossReserve)) return null;
            var crowd = new Crowd(pack, state, OrdinarySlots, bossSlots);
            if (crowd.KeepsCap()) return crowd;
            if (FreshRun.BreaksCap(pack, state, OrdinarySlots)) return null;
            string cause = pack.DescendantsIgnoreCap ? "descendants ignore the cap" : "the boss is larger than its reserve";
            throw Refusal($"in stage `{legend.Stage}` {cause}, and the limits alone do not make sure that this run keeps the hard cap of {pack.HardCap}");
        }

        // Room goes to the boss's family, then to the living, oldest first, and then to the queue. A run whose terms are as they were
        // needs no trimming: the new pack could have played it.
        void KeepCap()
        {
            if (legend.Room != 0 && legend.Room == Digest.OfRoom(pack, state)) return;
            string why = $"the hard cap of {pack.HardCap} leaves it no room";
            long bossSlots = KeepBoss(why), room = pack.HardCap - Math.Max(BossReserve, bossSlots);
            Crowd crowd = CrowdToKeep(bossSlots);
            Func<Enemy, bool, bool> fits = (member, isPending) =>
            {
                CueInPlay cue = member.Group.Cue;
                bool isCounted = crowd == null || (cue != null && isPending);
                return member.Kind.Slots <= room && (isCounted || crowd.Admit(member.Kind, cue?.Row.Sleep != null)) && Take(ref room, member.Kind.Slots);
            };
            KeepLiving(false, why, enemy => fits(enemy, false));
            CancelWhere(why, member =>
            {
                if (fits(member, true)) return false;
                member.Group.Cue?.Owed.Add(member.Kind);
                return true;
            });
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    // The directors: which run, on which profiles, what they save for, and their banks.
    sealed partial class Carry
    {
        /// <summary>A director that the new pack runs at this point of the stage.</summary>
        struct Wanted
        {
            public long Id;
            public Profile Profile;
            public int Was; // its place in the legend's directors, or -1 if it is new
        }

        // Members are cancelled while the directors still have their old ids, which their groups hold.
        void CarryDirectors()
        {
            List<Purse> before = Purses();
            List<Wanted> all = WantedDirectors(before);
            for (int place = 1; place < before.Count; place++)
            {
                if (all.All(wanted => wanted.Was != place)) Stop(before[place], legend.Directors[place].Profile);
            }
            var newIds = new Dictionary<long, long>();
            foreach (Wanted wanted in all.Where(wanted => wanted.Was >= 0))
            {
                CarryDirector(before[wanted.Was], legend.Directors[wanted.Was], wanted);
                newIds[before[wanted.Was].Id] = wanted.Id;
            }
            state.Others.Clear();
            foreach (Wanted wanted in all.Skip(1))
            {
                Purse purse = wanted.Was >= 0 ? before[wanted.Was] : Started(wanted);
                purse.Id = wanted.Id;
                state.Others.Add(purse);
            }
            foreach (Group group in state.Groups.Where(group => newIds.ContainsKey(group.Director))) group.Director = newIds[group.Director];
        }

        // Outside the fight the lead goes on with its profile, or with the one that took that one's place. Failing both, it goes back
        // to the first, from now, so that no successor is due at once.
        Profile PlaceLead()
        {
            if (inFight) return phase >= 0 ? stage.Row.Boss.Phases[phase].Profile : stage.Row.Boss.Profile;
            List<Profile> chain = Cast.ChainOf(stage);
            if (chain.Count == 0) return null;
            bool lostBoss = !stage.BossEntered && legend.Boss != ""; // the old chain was then the aftermath's
            int heir = HeirOf(legend.Directors[0].Profile, lostBoss ? new List<string>() : legend.Chain, chain.ConvertAll(Legend.NameOf));
            if (heir < 0) state.Lead.StartedAt = state.Now;
            return chain[Math.Max(heir, 0)];
        }

        List<Wanted> WantedDirectors(List<Purse> before)
        {
            var all = new List<Wanted>();
            WantWithSides(all, before, new Wanted { Profile = PlaceLead() });
            for (int index = 0; index < oldEncounters.Length; index++)
            {
                int running = oldEncounters[index] < 0 ? -1 : before.FindIndex(purse => purse.Id == DirectorOfEncounter(oldEncounters[index]));
                if (running >= 0) WantWithSides(all, before, new Wanted { Id = DirectorOfEncounter(index), Profile = stage.Row.Encounters[index].Profile, Was = running });
            }
            return all;
        }

        // A side director is known by its profile, among those that ran beside the same director.
        void WantWithSides(List<Wanted> all, List<Purse> before, Wanted head)
        {
            all.Add(head);
            long oldId = before[head.Was].Id, id = head.Id;
            var oldSides = Enumerable.Range(0, before.Count).Where(place => oldId < before[place].Id && before[place].Id < oldId + Director.IdsPerEncounter);
            foreach (Profile side in head.Profile?.Alongside ?? new Profile[0])
            {
                int was = oldSides.Where(place => legend.Directors[place].Profile == side.Name).DefaultIfEmpty(-1).First();
                all.Add(new Wanted { Id = ++id, Profile = side, Was = was });
            }
        }

        void CancelPurchasesOf(Purse purse) => CancelWhere("the profile that bought it no longer runs",
            member => member.Group.Director == purse.Id && (purse.Id != 0 || (member.Group.Cue == null && !member.Group.Summoned)));

        void Stop(Purse purse, string profile)
        {
            CancelPurchasesOf(purse);
            Report(ChangeSort.DirectorStopped, purse.Id, profile, purse.Bank, 0,
                $"director {purse.Id}, on `{profile}`, stops and loses its bank of {Credits(purse.Bank)}: the pack no longer runs it here");
        }

        // It gets no start credits, so a patch brings none into the run.
        Purse Started(Wanted wanted)
        {
            var purse = new Purse { Id = wanted.Id, Profile = wanted.Profile, StartedAt = state.Now, Starts = state.Lead.Starts };
            director.SeedStreams(purse);
            director.ScheduleCadence(purse);
            string name = wanted.Profile.Name;
            Report(ChangeSort.DirectorStarted, purse.Id, name, 0, 0, $"director {purse.Id} is new, and starts on `{name}` with an empty bank");
            return purse;
        }

        static string OrNone(string profile) => profile == "" ? "no profile" : $"`{profile}`";

        // The director keeps its bank, its timer and its streams, even on another profile.
        void CarryDirector(Purse purse, Legend.DirectorRow names, Wanted wanted)
        {
            string name = Legend.NameOf(wanted.Profile);
            long id = wanted.Id;
            if (purse.Id != id) Report(ChangeSort.DirectorRenumbered, id, name, purse.Id, id, $"director {id}, on `{name}`, was director {purse.Id}");
            purse.Profile = wanted.Profile;
            if (name != names.Profile)
            {
                Report(ChangeSort.ProfileReplaced, id, name, 0, 0,
                    $"director {id} goes from {OrNone(names.Profile)} to {OrNone(name)}, as the pack now has it here");
                CancelPurchasesOf(purse);
                purse.MayBuy = false;
                if (names.Profile == "") director.ScheduleCadence(purse);
            }
            if (!purse.Saved.HasValue) return;
            purse.Saved = wanted.Profile != null && name == names.Profile ? CarriedChoice(purse, names) : null;
            if (purse.Saved.HasValue) return;
            Report(ChangeSort.ChoiceDropped, id, names.Choice.Name, 0, 0, $"director {id} stops saving for `{names.Choice.Name}`, and will draw again");
        }

        // Null if the profile could not have drawn it.
        Choice? CarriedChoice(Purse purse, Legend.DirectorRow names)
        {
            Choice choice = purse.Saved.Value;
            choice.Index = Legend.ChoicesOf(purse.Profile, choice.Mode).IndexOf(names.Choice);
            if (choice.Index < 0 || (choice.Promotion.HasValue && choice.Mode != Mode.Single)) return null;
            if (choice.Promotion.HasValue) choice.Promotion = Legend.PromotionsOf(purse.Profile.Pool[choice.Index]).IndexOf(names.Promotion);
            return choice.Promotion != -1 && Invariants.MayHaveSaved(pack, stage.Number, purse, choice) ? choice : (Choice?)null;
        }

        // The longest wait is that at any size of party, and any values of the meters.
        void KeepTimer(Purse purse)
        {
            Profile profile = purse.Profile;
            long wait = Math.Max(profile.AfterPurchase?.Max ?? 0, Cast.FormsOf(profile, state).Max(form => form.Terms.Cadence.Max));
            foreach (Steps table in profile.CadenceScale) wait = Numbers.Clamp(Numbers.Scale(wait, table.Rows.Max(row => row.Value)), 1, Numbers.EndOfTime);
            long before = purse.NextOpportunity;
            purse.NextOpportunity = Math.Min(before, Math.Max(state.Now + wait, OpenWindowEnd() ?? 0));
            ReportTimer(purse.Id, profile.Name, $"the wait of director {purse.Id}", before, purse.NextOpportunity);
        }

        // The queue's first members are kept, as far as the ceiling covers them. The bank gets what is left.
        void KeepCeiling(Purse purse)
        {
            long ceiling = purse.Profile?.Ceiling ?? 0, left = ceiling;
            string why = "the ceiling is now " + Credits(ceiling);
            CancelWhere(why, member => member.Group.Director == purse.Id && !Take(ref left, member.Paid));
            if (purse.Bank <= left) return;
            Report(ChangeSort.BankCut, purse.Id, Legend.NameOf(purse.Profile), purse.Bank, left,
                $"the bank of director {purse.Id} is cut from {Credits(purse.Bank)} to {Credits(left)}: {why}");
            purse.Bank = left;
        }
    }
}

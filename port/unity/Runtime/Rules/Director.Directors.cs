using System.Collections.Generic;

namespace Muster.Rules
{
    // Starting and stopping the lead's profile, side directors and encounters.
    public sealed partial class Director
    {
        internal const long IdsPerEncounter = 100;

        readonly List<Purse> running = new List<Purse>();

        /// <summary>The directors that have a profile, in order of id. The next call fills the same list again.</summary>
        List<Purse> Running()
        {
            running.Clear();
            if (state.Lead.Profile != null) running.Add(state.Lead);
            foreach (Purse other in state.Others) running.Add(other);
            return running;
        }

        // STG-2. The queue is empty by now.
        void StartProfile(Profile profile)
        {
            StopDirectors(0, IdsPerEncounter);
            if (!pack.KeepWaits) ForgetWaits(); // ADD-2
            events.Add(new ProfileStarted { Profile = profile?.Name });
            state.Lead.Starts++;
            Begin(state.Lead, profile);
            if (profile != null) StartSideDirectors(0, profile);
        }

        // ADD-7
        void StartSideDirectors(long owner, Profile profile)
        {
            for (int side = 0; side < profile.Alongside.Length; side++) StartOther(owner + side + 1, profile.Alongside[side]);
        }

        void StartOther(long id, Profile profile)
        {
            Purse purse = spare.Purses.Take();
            purse.Id = id;
            purse.Starts = state.Lead.Starts;
            Numbered.Insert(state.Others, purse);
            events.Add(new DirectorStarted { Director = id, Profile = profile.Name });
            Begin(purse, profile);
        }

        // STG-2
        void Begin(Purse purse, Profile profile)
        {
            purse.Profile = profile;
            purse.StartedAt = state.Now;
            purse.Saved = null;
            SeedStreams(purse);
            if (profile == null)
            {
                purse.Bank = 0;
                purse.MayBuy = false;
                purse.NextOpportunity = IsHeld ? state.Stage.WindowEnd.Value : state.Now;
                return;
            }
            foreach (Meter meter in profile.Resets) SetMeter(meter, meter.Start);
            purse.Bank = profile.StartCredits;
            ScheduleFirstOpportunity(purse);
        }

        // RND-4, ADD-7
        internal void SeedStreams(Purse purse)
        {
            purse.Cadence = Pcg32.Stream(state.Seed, purse.Starts, 4 * purse.Id + 1);
            purse.Selection = Pcg32.Stream(state.Seed, purse.Starts, 4 * purse.Id + 2);
            purse.Area = Pcg32.Stream(state.Seed, purse.Starts, 4 * purse.Id + 3);
        }

        // ADD-4
        void ScheduleFirstOpportunity(Purse purse)
        {
            ScheduleCadence(purse);
            if (IsHeld) purse.NextOpportunity = System.Math.Max(purse.NextOpportunity, state.Stage.WindowEnd.Value);
        }

        /// <summary>Stops each director but the lead whose id is at least <c>from</c> and below <c>until</c>.</summary>
        void StopDirectors(long from, long until)
        {
            foreach (Purse other in Running())
            {
                if (other == state.Lead || other.Id < from || other.Id >= until) continue;
                events.Add(new DirectorStopped { Director = other.Id, Profile = other.Profile.Name });
                Numbered.Remove(state.Others, other);
                spare.Purses.Return(other);
            }
        }

        // ADD-8
        void RunEncounters()
        {
            long id = 0;
            foreach (Encounter encounter in state.Stage.Row.Encounters)
            {
                id += IdsPerEncounter;
                Purse purse = state.FindPurse(id);
                if (purse != null)
                {
                    if (!encounter.Lasts.HasValue || state.Now - purse.StartedAt < encounter.Lasts.Value) continue;
                    CancelEncounter(id);
                    StopDirectors(id, id + IdsPerEncounter);
                }
                else if (!state.Stage.Encounters.Contains(id) && !CuesAreHeld && IsDue(encounter.Trigger))
                {
                    state.Stage.Encounters.Add(id);
                    StartOther(id, encounter.Profile);
                    StartSideDirectors(id, encounter.Profile);
                }
            }
        }
    }
}

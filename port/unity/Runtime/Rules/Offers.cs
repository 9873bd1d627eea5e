using System;

namespace Muster.Rules
{
    /// <summary>A profile as it is at one stage number, party size and difficulty, and what it could offer then.</summary>
    struct Offers
    {
        public readonly Profile Profile;
        public Terms Terms;

        // LVL-1, ADD-13
        public Offers(Profile profile, long stageNumber, int players, int difficulty)
        {
            Profile = profile;
            Terms = Numbers.Held(profile.Levels, stageNumber);
            int rows = Math.Min(Math.Max(players, 1), profile.ByPlayers.Length);
            for (int row = 0; row < rows; row++) Apply(profile.ByPlayers[row]);
            Apply(profile.ByDifficulty[difficulty]);
        }

        /// <summary>The list that a choice of the mode is an index into.</summary>
        public Offer[] ListOf(Mode mode) => mode == Mode.Template ? (Offer[])Profile.Templates : Profile.Pool;

        public Offer this[Choice choice] => ListOf(choice.Mode)[choice.Index];

        public Interval SizeOf(Entry entry) => Terms.SizeOverridden && !entry.OwnSize ? Terms.GroupSize : Terms.EntrySizes[entry.Index];

        /// <summary>Makes the draft the choice's smallest group (SEL-3, ADD-16).</summary>
        public Draft Smallest(Choice choice, Draft draft)
        {
            if (choice.Mode == Mode.Template) return draft.Of(Profile.Templates[choice.Index]);
            Entry entry = Profile.Pool[choice.Index];
            draft.Clear();
            draft.Add(choice.Promotion.HasValue ? entry.Promotions[choice.Promotion.Value].Kind : entry.Kind,
                choice.Mode == Mode.Single ? SizeOf(entry).Min : 1);
            return draft;
        }

        /// <summary>Whether the choice is on offer whenever its <c>when</c> holds (SEL-3). The draft is for working.</summary>
        public bool CanOffer(Choice choice, Draft draft)
        {
            if (Profile.Modes[(int)choice.Mode] == 0 || this[choice].Weight == 0) return false;
            if (this[choice] is Entry entry && entry.Category >= 0 && Profile.Categories[entry.Category].Weight == 0) return false;
            Smallest(choice, draft);
            return draft.Cost <= Profile.Ceiling && draft.Slots <= Terms.Limit;
        }

        void Apply(Overrides row)
        {
            Terms.Cadence = row.Cadence ?? Terms.Cadence;
            Terms.Limit = row.Limit ?? Terms.Limit;
            Terms.GroupSize = row.GroupSize ?? Terms.GroupSize;
            if (row.GroupSize.HasValue) Terms.SizeOverridden = true;
        }
    }
}

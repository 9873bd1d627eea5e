namespace Muster.Rules
{
    /// <summary>docs/saved-games.md explains each. The game must act on the first three.</summary>
    public enum ChangeSort
    {
        Despawned, Cancelled, RequestVoided,
        Repriced, BankCut, ChoiceDropped, ProfileReplaced, DirectorStarted, DirectorStopped, DirectorRenumbered,
        EncounterAdded, EncounterRemoved, BossRemoved, PhaseChanged, BirthsHeld, MeterAdded, MeterRemoved, MeterClamped,
        RationCut, CueAdded, CueRemoved, CueChanged, AnchorChanged, CommandEnded, PatrolRestarted, TieEnded, SupportEnded,
        TimerCut, EncounterChanged, BossReplaced, PhaseClosed,
    }

    /// <summary>One thing that restoring a snapshot onto a changed pack did to it. A field that its sort does not use is 0 or empty.</summary>
    public struct Change
    {
        public ChangeSort What;
        /// <summary>Of the enemy, request, group or director.</summary>
        public long Id;
        /// <summary>Of the row of the pack.</summary>
        public string Name;
        /// <summary>Credits are in millionths, and times in milliseconds.</summary>
        public long Before, After;
        /// <summary>The change and its cause, for a log.</summary>
        public string Text;

        public override string ToString() => Text;
    }
}

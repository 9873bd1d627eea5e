namespace Muster.Rules
{
    // The legend, which follows the state from format 4 on.
    sealed partial class SnapshotWriter
    {
        public void Put(Legend legend)
        {
            PutText(legend.Difficulty);
            PutText(legend.Stage);
            Put(legend.Room, legend.Window);
            PutText(legend.Boss);
            Put(legend.BossEnteredAt);
            PutList(legend.Phases, PutText);
            PutText(legend.Phase);
            PutList(legend.Chain, PutText);
            PutList(legend.Encounters, row => { PutText(row.Profile); PutText(row.Anchor); Put(row.At, row.When); PutOptional(row.Near); PutOptional(row.Lasts); });
            PutList(legend.Directors, row => { PutText(row.Profile); PutFlag(row.Procedural); PutNth(row.Choice); PutNth(row.Promotion); });
            PutList(legend.Cues, row => { PutText(row.Name); PutFlag(row.Untouched); });
            PutList(legend.Meters, PutText);
            PutList(legend.Kinds, row => { Put(row.Index); PutText(row.Name); PutList(row.Exclusions, PutPart); PutFlag(row.FitsCue); });
            PutList(legend.Anchors, row => { Put(row.Index); PutText(row.Name); });
            PutList(legend.Rations, row => { PutBits((ulong)row.Ration); PutText(row.Profile); PutNth(row.Row); Put(row.When, row.Terms); });
        }

        void PutNth(Legend.NthName row)
        {
            PutText(row.Name);
            Put(row.Nth);
        }

        void PutPart(Legend.Part part)
        {
            PutBits((ulong)part.Rule);
            Put(part.First, part.Second);
        }
    }
}

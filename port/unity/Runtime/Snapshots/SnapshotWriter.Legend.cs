namespace Muster.Rules
{
    // The legend, which follows the state from format 4 on.
    sealed partial class SnapshotWriter
    {
        public void Put(Legend legend)
        {
            PutText(legend.Difficulty);
            PutText(legend.Stage);
            Put(legend.BossEnteredAt);
            PutList(legend.Phases, PutText);
            PutList(legend.Encounters, row => { PutText(row.Profile); PutText(row.Anchor); Put(row.At); });
            PutList(legend.Directors, row => { PutText(row.Profile); PutFlag(row.Procedural); PutNth(row.Choice); PutNth(row.Promotion); });
            PutList(legend.Cues, row => { PutText(row.Name); PutFlag(row.Untouched); });
            PutList(legend.Meters, PutText);
            PutList(legend.Kinds, row => { Put(row.Index); PutText(row.Name); PutList(row.Exclusions, PutPart); });
            PutList(legend.Anchors, row => { Put(row.Index); PutText(row.Name); });
            PutList(legend.Rations, row => { PutBits((ulong)row.Ration); PutText(row.Profile); PutNth(row.Row); });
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

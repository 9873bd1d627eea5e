using System;

namespace Muster.Rules
{
    /// <summary>The pools of one run.</summary>
    sealed class Spares
    {
        public readonly Pool<Enemy> Enemies;
        public readonly Pool<Group> Groups;
        public readonly Pool<Knowledge> Knowledge;
        public readonly Pool<PartyMember> Players;
        public readonly Pool<Purse> Purses = new Pool<Purse>(4, () => new Purse());
        public readonly Pool<CueInPlay> Cues = new Pool<CueInPlay>(0, () => new CueInPlay());

        public Spares(Pack pack)
        {
            int crowd = State.CrowdOf(pack);
            Enemies = new Pool<Enemy>(crowd, () => new Enemy());
            Groups = new Pool<Group>(crowd, () => new Group(crowd));
            Knowledge = new Pool<Knowledge>(crowd * Math.Min(pack.MaxPlayers, 4), () => new Knowledge());
            Players = new Pool<PartyMember>(2 * pack.MaxPlayers, () => new PartyMember());
        }
    }
}

using System.Collections.Generic;
using System.Linq;

namespace Muster.PurchasingCore
{
    /// <summary>All that a step can change. Times are in milliseconds, and credits in millionths.</summary>
    sealed class State
    {
        public long Now, Bank, NextOpportunity, NextBirth, Starts;
        public Pcg32 CadenceStream, SelectionStream, AreaStream;
        public long LastEnemy, LastGroup, LastRequest, LastSighting;
        public Stage Stage;
        public long StageNumber;
        public bool BossEntered;
        public long? WindowEnd;
        public Profile Profile;
        public Choice? Saved;
        public Request? Request;
        public List<Member> Queue = new List<Member>();

        // These three are in ascending order of id.
        public List<Player> Party = new List<Player>();
        public List<Member> Enemies = new List<Member>();
        public List<Group> Groups = new List<Group>();

        public IEnumerable<Member> Members => Queue.Concat(Enemies);
        public IEnumerable<Player> Living => Party.Where(player => player.Alive);
        public IEnumerable<Player> Reachable => Party.Where(player => player.Reachable);

        public Player Player(long id) => Party.Find(player => player.Id == id);
        public Member Enemy(long id) => Enemies.Find(enemy => enemy.Id == id);
        public Group GroupOf(Member member) => Groups.Find(group => group.Id == member.Group);

        public State Copy()
        {
            var copy = (State)MemberwiseClone();
            copy.Queue = Queue.ConvertAll(member => member.Copy());
            copy.Party = Party.ConvertAll(player => player.Copy());
            copy.Enemies = Enemies.ConvertAll(enemy => enemy.Copy());
            copy.Groups = Groups.ConvertAll(group => group.Copy());
            return copy;
        }
    }

    struct Choice
    {
        public Mode Mode;
        public int Index;
        public long DrawnAt;
    }

    /// <summary>A placement request. It is always for the member at the head of the queue.</summary>
    struct Request
    {
        public long Id, Area;
    }

    sealed class Player
    {
        public long Id, Life, Force, PassedOver;
        public bool Alive;
        public Position Pos;
        public long? Area;

        public bool Reachable => Alive && Area != null;

        public Player Copy() => (Player)MemberwiseClone();
    }

    sealed class Member
    {
        public long Id, Group, Slots, Pressure;
        public Kind Kind;
        public bool BossFamily;

        // These fields are used while the member is pending.
        public long Paid, ExpiresAfter;

        // These fields are used once the member is born.
        public Position Pos;
        public long ReadyAt, CooledAt;
        public Dictionary<long, Sighting> Latest = new Dictionary<long, Sighting>();
        public Dictionary<long, Sight> Sights = new Dictionary<long, Sight>();

        public Member Copy()
        {
            var copy = (Member)MemberwiseClone();
            copy.Latest = new Dictionary<long, Sighting>(Latest);
            copy.Sights = new Dictionary<long, Sight>(Sights);
            return copy;
        }
    }

    sealed class Group
    {
        public long Id, NextReport;
        public long? Recipient;
        public Position? Origin;
        public bool HasNews;

        public Group Copy() => (Group)MemberwiseClone();
    }

    struct Sighting
    {
        public long Serial, Observer, Player, Life, SeenAt, Force;
        public Position Pos;
    }

    struct Sight
    {
        public long Since;
        public bool ClearShot;
    }
}

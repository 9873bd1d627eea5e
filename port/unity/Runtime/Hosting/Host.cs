using System;
using System.Collections.Generic;
using Muster.Rules;

namespace Muster.Hosting
{
    /// <summary>
    /// The loop between a director and a game: it sends the party and the time, asks what the enemies see, answers
    /// requests for a place, and hands on births and intents. The game calls <see cref="Tick"/>, and reports what it decides.
    /// </summary>
    public sealed partial class Host
    {
        readonly IParty party;
        readonly IGround ground;
        readonly IEnemies enemies;
        readonly List<PlayerState> players;
        readonly List<View> views = new List<View>(), spareViews = new List<View>();
        double unsentMs;
        long? lookedAt;

        /// <param name="director">New or restored. The enemies of a restored one are spawned at the first call.</param>
        /// <param name="log">Gets every input and its events, until a write fails. The host does not dispose of it.</param>
        public Host(Director director, IParty party, IGround ground, IEnemies enemies, TraceLog log = null)
        {
            Director = director ?? throw new ArgumentNullException(nameof(director));
            this.party = party ?? throw new ArgumentNullException(nameof(party));
            this.ground = ground ?? throw new ArgumentNullException(nameof(ground));
            this.enemies = enemies ?? throw new ArgumentNullException(nameof(enemies));
            this.log = log;
            players = new List<PlayerState>(director.Pack.MaxPlayers);
            LookEveryMs = Math.Min(100, director.Pack.SightMs / 2);
            while (spareViews.Count < State.CrowdOf(director.Pack)) spareViews.Add(new View());
            views.Capacity = spareViews.Count;
        }

        /// <summary>For reading. An input that is given to it directly is neither logged nor handed on.</summary>
        public Director Director { get; }

        /// <summary>The least time between two rounds of <see cref="IEnemies.Look"/>. Keep it below the pack's <c>sight_s</c>.</summary>
        public long LookEveryMs { get; set; }

        /// <summary>How many points <see cref="IGround.FindFooting"/> may be asked about in one frame.</summary>
        public int PlacementTries { get; set; } = 16;

        /// <summary>Every event, after the host has acted on it.</summary>
        public event Action<DirectorEvent> Heard;

        /// <summary>Plays one frame. Fractions of a millisecond add up, and a frame of no length only sends the party.</summary>
        public void Tick(double seconds)
        {
            if (!(seconds >= 0 && seconds <= Numbers.EndOfTime / 1000)) throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "this is no frame's length");
            RequireNoCallback(nameof(Tick));
            SendParty();
            unsentMs += seconds * 1000;
            long ms = (long)unsentMs;
            if (ms == 0) return;
            unsentMs -= ms;
            Send(DirectorInput.Advance(ms));
            AnswerRequest();
            // Looking comes after the advance, so that even a long frame leaves fresh sight. Time goes back at a reset.
            if (!lookedAt.HasValue || Math.Abs(Director.Now - lookedAt.Value) >= LookEveryMs) SendViews();
        }

        /// <summary>Starts the stage of that name, with the next number. The enemies of the last are despawned.</summary>
        public void StartStage(string stage) => Enqueue(DirectorInput.StartStage(stage, 1), fromPresentStage: true);

        /// <param name="positions">One for each of <see cref="Stage.BossBodies"/>. The bodies come through <see cref="IEnemies.Spawn"/>.</param>
        public void EnterBoss(params Position[] positions) =>
            Enqueue(DirectorInput.BossEntered(0, (Position[])positions?.Clone()), fromPresentStage: true);

        /// <summary>Reports a death. Any descendants are spawned at <c>pos</c>. A second report of it does nothing.</summary>
        public void Killed(long id, Position? pos = null, long? byPlayer = null) => Send(DirectorInput.Killed(id, pos, byPlayer));

        /// <summary>Asks whether the enemy may attack the player now. If it may, its cooldown starts.</summary>
        public bool TryAttack(long id, long player)
        {
            RequireNoCallback(nameof(TryAttack));
            CatchUp();
            bool allowed = Step(DirectorInput.Attack(id, player))[0].Is<AttackAllowed>();
            CatchUp();
            return allowed;
        }

        /// <summary>Gives the director any other input, such as a meter's value or a summon. Callbacks may call it too.</summary>
        /// <exception cref="MusterException">The input is a mistake, such as a name that the pack lacks. Nothing has changed.</exception>
        public void Send(DirectorInput input) => Enqueue(input, fromPresentStage: false);

        /// <summary>The director's snapshot, once it has taken all that was reported.</summary>
        public byte[] Save()
        {
            RequireNoCallback(nameof(Save));
            CatchUp();
            return Director.Save();
        }

        void SendParty()
        {
            CatchUp();
            players.Clear();
            using (new Callback(this)) party.ListPlayers(players);
            Send(DirectorInput.Party(players));
        }

        void SendViews()
        {
            lookedAt = Director.Now;
            views.Clear();
            long? lost = null;
            using (new Callback(this))
            {
                foreach (Enemy enemy in Director.State.Enemies)
                {
                    if (gone.Contains(enemy.Id)) continue;
                    if (views.Count == spareViews.Count) spareViews.Add(new View());
                    View view = spareViews[views.Count];
                    view.Begin(enemy.Id);
                    enemies.Look(view);
                    views.Add(view);
                    if (Geometry.InBounds(view.Pos.GetValueOrDefault())) continue;
                    lost = enemy.Id;
                    view.Pos = null; // or the director would ignore every view
                }
            }
            if (views.Count > 0) Send(DirectorInput.Observe(views));
            if (lost.HasValue) throw new MusterException(MusterStatus.BadInput, $"enemy {lost} is over 100 km from the origin: kill or retire it");
        }

        // The request is read from the director, since a loaded game may have one open that this host never heard of.
        void AnswerRequest()
        {
            PlacementRequested? request = Director.OpenRequest;
            if (!request.HasValue) return;
            Position? pos;
            using (new Callback(this)) pos = PlacementSearch.Find(Director, request.Value, ground, PlacementTries);
            Send(pos.HasValue ? DirectorInput.Placed(request.Value.Request, pos.Value) : DirectorInput.PlacementFailed(request.Value.Request));
        }
    }
}

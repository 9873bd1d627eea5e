using System;
using System.Collections.Generic;
using Muster.Rules;

namespace Muster.Hosting
{
    // Taking steps and handing on their events, in order, whatever the game's callbacks report or throw meanwhile.
    public sealed partial class Host
    {
        struct Waiting
        {
            public DirectorInput Input;
            public bool FromPresentStage; // its stage's number counts from that of the stage in which it is taken
        }

        readonly Queue<Waiting> waiting = new Queue<Waiting>(16);

        // Enemies that the game no longer has, though the director is yet to hear of it.
        readonly List<long> gone = new List<long>(16);

        TraceLog log;
        bool isInCallback;
        long ownStep = -1; // the last step that this host took
        int delivered; // how many of its events have been handed on

        bool HasEventsToDeliver => Director.Events.Step == ownStep && delivered < Director.Events.Count;

        void RequireNoCallback(string method)
        {
            if (isInCallback) throw new InvalidOperationException($"{method} cannot be called from one of the host's callbacks");
        }

        void Enqueue(DirectorInput input, bool fromPresentStage)
        {
            if (input.Type == InputType.Killed) gone.Add(input.Number);
            waiting.Enqueue(new Waiting { Input = input, FromPresentStage = fromPresentStage });
            if (!isInCallback) CatchUp();
        }

        /// <summary>Hands on each event and takes each waiting input. If anything throws, the next call goes on from there.</summary>
        void CatchUp()
        {
            SpawnTheRestored();
            while (HasEventsToDeliver || waiting.Count > 0)
            {
                if (HasEventsToDeliver)
                {
                    Deliver(Director.Events[delivered++]);
                    continue;
                }
                Waiting next = waiting.Dequeue();
                if (next.FromPresentStage) next.Input.Number += Director.StageNumber;
                Step(next.Input);
            }
            gone.Clear();
        }

        EventList Step(DirectorInput input)
        {
            EventList events = Director.Step(input);
            ownStep = events.Step;
            delivered = 0;

            // If the write throws, the game goes on without a log, since one with a hole would be judged wrongly.
            TraceLog open = log;
            log = null;
            open?.Write(input, Director);
            log = open;

            if (events.Count == 0 || !events[0].Is(out Ignored ignored) || !IsAMistake(ignored.Reason)) return events;
            delivered = 1;
            throw new MusterException(MusterStatus.BadInput,
                $"the director ignored an input, as `{Words<IgnoreReason>.Of(ignored.Reason)}`: {Messages.ToJson(input)}");
        }

        // The others come of a message that is late or repeated, as in any networked game.
        bool IsAMistake(IgnoreReason reason) => reason == IgnoreReason.StaleStage
            ? Director.Stage == null
            : reason != IgnoreReason.NotAlive && reason != IgnoreReason.StaleRequest && reason != IgnoreReason.StalePhase &&
              reason != IgnoreReason.BossAlreadyEntered && reason != IgnoreReason.NotCommanded;

        void Deliver(DirectorEvent each)
        {
            using (new Callback(this))
            {
                try
                {
                    if (each.Is(out Intent intent) && !gone.Contains(intent.Id)) enemies.Follow(intent);
                    else if (each.Is(out Born born)) Spawn(born);
                    else if (each.Is(out Removed removed) && !gone.Contains(removed.Id)) enemies.Despawn(removed.Id);
                }
                finally
                {
                    Heard?.Invoke(each);
                }
            }
        }

        // An enemy that the game fails to spawn would hold its slot for ever. One of the boss's family cannot be retired.
        void Spawn(Born born)
        {
            try
            {
                enemies.Spawn(born);
            }
            catch when (!Director.State.FindEnemy(born.Id).OfBoss)
            {
                gone.Add(born.Id);
                Send(DirectorInput.Retired(born.Id));
                throw;
            }
        }

        /// <summary>Marks the time during which the game's code runs, however that ends.</summary>
        struct Callback : IDisposable
        {
            readonly Host host;

            public Callback(Host host)
            {
                this.host = host;
                host.isInCallback = true;
            }

            public void Dispose() => host.isInCallback = false;
        }
    }
}

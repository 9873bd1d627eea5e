// Who is pending and who is alive, by a log's events alone.
//
// A log of only purchases, births and deaths says nothing of a member that was cancelled, or of an enemy that the game
// took away. Such a one would be counted for ever. So a count above a limit is only noted, and is judged at the end of
// the run, when it is known who was never heard of again.
#pragma once

#include "findings.hpp"
#include "rules/event.hpp"

#include <map>
#include <optional>

namespace muster::audit {

struct Body {
  KindId kind{};
  GroupId group{};
  BirthSource source{};
  DirectorId director = lead_director;
  Millis since; ///< its purchase, or once it is alive its birth
  bool in_family = false;
  bool may_have_anchor = false;
  bool is_alive = false;

  // The roster sets these. A moment is a count of the changes to the roster.
  Int counted_from = 0;
  Int counted_until = INT64_MAX;
  Int outlasted = 0;            ///< later members that were born first; once alive, later births that have died
  Int doubted_from = INT64_MAX; ///< the moment from which the stage may have ended
  bool is_dead = false;         ///< it was killed, and only its `died` is still to come
};

/// What a limit counts.
struct Gauge {
  std::optional<LabelId> label{}; ///< only enemies with this label
  bool in_slots = false;          ///< the slots of those outside the boss's family
};

class Roster {
public:
  explicit Roster(const Pack& pack) : pack_(&pack) {}

  using Bodies = std::map<EnemyId, Body>;

  [[nodiscard]] const Bodies& pending() const { return pending_; }
  [[nodiscard]] const Bodies& living() const { return living_; }

  /// Null unless it is pending or alive.
  [[nodiscard]] const Body* find(EnemyId id) const;

  /// Null unless it was dropped, and has not been taken out since.
  [[nodiscard]] const Body* find_dropped(EnemyId id) const;

  /// Adds a pending member, or brings an enemy to life.
  void add(EnemyId id, Body body);

  /// Forgets one whose end the log tells of.
  void take_out(EnemyId id);

  /// Stops counting one that must be gone by now, although the log may tell of its end only later, or never.
  void drop(EnemyId id, bool is_dead = false);

  /// Notes a death, before the enemy is taken out or dropped.
  void note_death(const Body& dead);

  /// The stage may end from now on without a word in the log.
  void doubt_all();

  [[nodiscard]] Int count(Gauge gauge) const;

  /// Notes that the count is above a limit of `most`, if it is.
  void require(Gauge gauge, Int most, Int line, auto message) {
    if (const Int now = count(gauge); now > most) excesses_.push_back({gauge, most, now, moment_, line, message(now)});
  }

  [[nodiscard]] bool has_excess() const { return !excesses_.empty(); }

  /// Adds a breach of `hard-cap` for each excess, with what the log must hold for it to stand.
  void judge_excesses(Findings& findings) const;

  /// What the log must hold for the end of everyone who seems to be gone to be in it.
  [[nodiscard]] Needs loose_ends() const;

private:
  struct Excess {
    Gauge gauge;
    Int most = 0;
    Int count = 0;
    Int moment = 0;
    Int line = 0;
    std::string message;
  };

  [[nodiscard]] Int weight_of(const Body& body, Gauge gauge) const;
  [[nodiscard]] std::vector<const Body*> never_ended() const;

  const Pack* pack_;
  Bodies pending_;
  Bodies living_;
  std::multimap<EnemyId, Body> dropped_;
  std::vector<Excess> excesses_;
  Int moment_ = 0;
};

} // namespace muster::audit

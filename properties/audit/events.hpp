// Judges a log by its events alone, whatever else it leaves out. It calls something a breach only if no line that might
// be missing could explain it. The monitors judge more, but they need every input and every event.
#pragma once

#include "engine/trace/log.hpp"
#include "offers.hpp"
#include "roster.hpp"

namespace muster::audit {

/// Follows one run from its first line. The pack must outlive the judge.
class EventJudge {
public:
  EventJudge(const Pack& pack, DifficultyId difficulty) : known_{&pack, difficulty}, roster_(pack) {}

  void allow(const properties::Leeway& leeway) { known_.leeway = leeway; }

  /// Returns the line as a trace would have it, for a page or a table: with an advance before it if time has passed,
  /// with what can be worked out filled in, and without what the pack has no meaning for.
  std::vector<engine::Line> watch(const engine::Logged& logged, Int number);

  [[nodiscard]] Findings findings() const;
  [[nodiscard]] std::size_t kinds_found() const { return findings_.kinds() + (roster_.has_excess() ? 1 : 0); }
  [[nodiscard]] Int deaths_unborn() const { return deaths_unborn_; } ///< of members that were never born
  [[nodiscard]] Needs loose_ends() const { return roster_.loose_ends(); }

private:
  struct Buyer {
    std::optional<ProfileId> profile{}; ///< present only if the log said when it started
    std::optional<Millis> waits_from{}; ///< its last opportunity, or its start
    Millis wait = limits::run_time;     ///< the shortest that the last opportunity could have drawn
    Guarantee blame = Guarantee::no_catch_up;
    bool has_skipped = false;

    /// The most that its bank and its pending members can come to. Only a birth lowers that sum, so it is the same
    /// whether or not the log tells of refunds.
    double most_held = 0;
    Millis counted_at{};
  };

  struct Fight {
    Millis at;
    EntryBurst burst;
    Int bodies_to_come = 0;
    Int births = 0;
  };

  struct Owed {
    KindId kind{};
    GroupId group{};
    bool in_family = false;
    Millis since;
  };

  // events.cpp
  void breach(Guarantee guarantee, Needs wanted, std::string message);
  [[nodiscard]] bool lacks(std::string_view field) const { return logged_->missing_details.contains({index_, field}); }
  [[nodiscard]] const Pack& pack() const { return *known_.pack; }
  void set_clock();
  bool take_input(Action& action);
  bool take_party(input::Party& party);
  void begin_stage(std::optional<StageId> stage, std::optional<Int> number);
  void drop_all(const Roster::Bodies& bodies, const Event& as);
  void drop_overdue();
  bool take_event(Event& event);
  void judge_attack(const event::AttackAllowed& attack);
  void judge_report(event::Report& report);
  engine::Totals judge_totals(Int heads_before);

  // arrivals.cpp
  void enqueue(const std::vector<event::Member>& members, GroupId& group, Body like);
  void enter_boss(std::optional<KindId> kind);
  [[nodiscard]] BirthSource source_of(const event::Born& born) const;
  bool judge_birth(event::Born& born);
  Body judge_descendant(const event::Born& born);
  Body judge_member(const event::Born& born);
  void judge_timing(const event::Born& born);
  void judge_place(const event::Born& born, const Body& body);
  void judge_death(EnemyId id, bool is_told);
  void judge_cancellation(event::Cancelled& cancelled);
  [[nodiscard]] bool boss_lives() const;

  // spending.cpp
  Buyer& buyer_for(DirectorId id, std::optional<ProfileId> named);
  void start(DirectorId id, std::optional<ProfileId> profile);
  double earn(Buyer& buyer) const;
  void judge_wait(Buyer& buyer, const std::vector<Form>& forms);
  std::vector<Way> judge_group(const std::vector<Form>& forms, const event::Purchased& purchased);
  void judge_room(const std::vector<Form>& forms, const std::vector<event::Member>& members);
  void judge_purchase(event::Purchased& purchased);
  void judge_skip(event::Skipped& skipped);
  void judge_bank(DirectorId id, Credits bank);

  Known known_;
  Roster roster_;
  Findings findings_;
  std::vector<Player> party_;
  std::map<DirectorId, Buyer> buyers_;
  std::map<GroupId, Position> origins_; ///< of the groups that are arriving
  std::vector<Owed> owed_;              ///< the descendants that deaths allow, and that are not born yet
  std::optional<Millis> last_birth_;
  std::optional<Fight> fight_;
  GroupId boss_group_{};
  Int groups_named_ = 0; ///< groups that the log gives no id get one below 0
  Int logged_heads_ = 0;
  Int deaths_unborn_ = 0;
  engine::Totals totals_;

  // The line that is being judged.
  const engine::Logged* logged_ = nullptr;
  Int number_ = 0;
  std::size_t index_ = 0;
  double ms_lost_ = 0;
  std::vector<std::pair<EnemyId, Event>> implied_; ///< the ends of those whom the line has dropped
};

} // namespace muster::audit

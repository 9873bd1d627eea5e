// One play of a plan. plan_player.cpp has its purchases and arrivals, plan_pacing.cpp its phases, cues and meters,
// and plan_directors.cpp its summons, and the purchases of a stage that has several directors.
#pragma once

#include "plan_player.hpp"
#include "spare_enemies.hpp"
#include "wishes.hpp"

#include <set>

namespace muster::solver {

class PlanRun {
public:
  PlanRun(const Pack& pack, const StageModel& stage, const Plan& plan, Pace pace)
      : pack_(pack), stage_(stage), plan_(plan), pace_(pace), host_(pack, *stage.setting.difficulty),
        spare_(pack, host_, plan.retired_at_birth), by_wishes_(needs_wishes(pack, stage)) {}

  engine::Script play();

private:
  /// The most steps that one purchase or one queue may take. Each brings a birth, a failure or an expiry nearer.
  static constexpr Int patience = 4 * limits::population;

  [[nodiscard]] const Snapshot& state() const { return host_.state(); }
  [[nodiscard]] const Profile& profile() const { return host_.level_of(*state().director.profile); }
  [[nodiscard]] bool is_wanted(const Pending& member) const { return wanted_.contains(member.body.id); }

  // plan_player.cpp
  [[nodiscard]] bool can_go_on() const;
  [[nodiscard]] Millis shortest_cadence() const;
  [[nodiscard]] const plan::Buy* next_buy(std::size_t from, DirectorId director = lead_director) const;
  [[nodiscard]] Millis cadence_at(Millis time, ProfileId id, std::size_t next_step,
                                  DirectorId director = lead_director) const;
  [[nodiscard]] std::optional<Rolls> start_rolls(Millis time, std::optional<ProfileId> id, std::size_t next_step) const;
  [[nodiscard]] Int wanted_pending() const;
  [[nodiscard]] bool clearing(Millis time) const;
  [[nodiscard]] Millis next_arrival() const;
  [[nodiscard]] std::optional<Millis> ready_time(const plan::Buy& buy, bool after_expiry) const;
  [[nodiscard]] bool can_wait_until(Millis time, const plan::Buy& buy) const;
  void set_party_for_start(ProfileId id);
  void wipe(std::size_t next_step);
  bool advance_to(Millis time);
  bool tend_queue();
  void finish_arrivals();
  bool try_to_buy(const Purchase& purchase, Millis time);
  bool fill_bank(const Purchase& purchase);
  bool carry_out(const plan::Buy& buy);
  bool carry_out(const plan::Remove& remove);
  bool carry_out(plan::Wipe step);

  // plan_pacing.cpp
  [[nodiscard]] MeterBox wanted_meters() const;
  [[nodiscard]] Millis drifted_into(const MeterBox& wanted) const;
  [[nodiscard]] bool is_stray(const Pending& member) const;
  [[nodiscard]] bool will_release(CueId cue) const;
  [[nodiscard]] std::pair<std::optional<Millis>, Int> next_stray(std::set<CueId>& tried, Millis until) const;
  void steer_meters();
  void farm(const std::function<bool()>& needs_kills, Millis until);
  void prepare_meters(const plan::Buy& buy);
  void clear_cues(Millis until);
  Millis prepare_cue(const CueWindow& listed);
  void prepare_start(std::size_t phase, Millis at);
  bool carry_out(const plan::TakeExit& take);
  bool carry_out(const plan::Release& release);
  bool carry_out(plan::EnterBoss enter);
  bool carry_out(plan::ThinBoss thin) { return host_.thin_boss_to(thin.survivor); }
  bool carry_out(plan::DefeatBoss defeat);

  // plan_directors.cpp
  [[nodiscard]] std::size_t index_in_plan(const plan::Buy& buy) const;
  [[nodiscard]] std::vector<Wish> wishes() const;
  [[nodiscard]] bool keep(const std::vector<event::Member>& members, const Purchase& purchase);
  void adopt(const Events& events);
  [[nodiscard]] std::optional<Millis> start_of(const EncounterModel& encounter) const;
  bool step_towards(Millis time);
  bool answer_request(Millis free_until);
  bool start_encounter(std::size_t listed);
  void prepare_wish(const plan::Buy& buy, Int misses);
  [[nodiscard]] bool wipe_hastens(const plan::Buy& buy) const;
  bool approach(const plan::Buy& buy, Millis time, Int& misses);
  bool wish_until_bought(const plan::Buy& buy);
  bool buy_by_wishes(const plan::Buy& buy);
  Events ask_for(const plan::Summon& summon, EnemyId summoner, Int denials);
  bool carry_out(const plan::Summon& summon);

  const Pack& pack_;
  const StageModel& stage_;
  const Plan& plan_;
  Pace pace_;
  ScriptedHost host_;
  SpareEnemies spare_;
  bool by_wishes_;
  std::set<const plan::Buy*>
      bought_; ///< with `by_wishes_`, the purchases that have been made, some perhaps ahead of their turn
  std::size_t step_ = 0;
  std::size_t phase_ = 0;
  bool farming_ = false; ///< whoever is born is bought only to be killed
  std::set<EnemyId> wanted_;
};

} // namespace muster::solver

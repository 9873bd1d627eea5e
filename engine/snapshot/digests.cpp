// A field that lets more enemies be born, or sooner, must be added here. Otherwise a patch of it is taken for none.
#include "digests.hpp"

#include "cast.hpp"
#include "rules/offer.hpp"

#include <map>

namespace muster::engine {
namespace {

class Digest {
public:
  explicit Digest(const Pack& pack, DifficultyId difficulty = {}) : pack_(pack), difficulty_(difficulty) {}

  [[nodiscard]] Int value() const { return static_cast<Int>(bits_); }

  void add(const auto&... values) { (put(values), ...); }

  /// The profiles, with every kind and meter that they or the earlier values lead to.
  void add_spawning(const Snapshot& state, const std::set<ProfileId>& profiles, const std::set<KindId>& kinds) {
    const Population& population = pack_.population;
    add(pack_.max_players, population.hard_cap, boss_reserve(pack_, state.stage->id),
        population.descendants == Descendants::if_room, population.descendants == Descendants::ignore_cap,
        population.skip_barred, population.area_share, pack_.arrival.stagger, pack_.arrival.expiry);
    for (const ProfileId id : profiles) add_profile(state, id);
    for (const KindId id : cast_of(pack_, profiles, kinds).all) add_kind(pack_.kinds[id]);
    for (const MeterId id : meters_) {
      const Meter& meter = pack_.meters[id];
      const Drift drift = meter.drift.value_or(Drift{0, Millis{1}});
      add(meter.bounds, meter.start, meter.host, meter.per_stage, drift.by, drift.every,
          meter.kills ? meter.kills->points : 0);
    }
  }

private:
  void add_profile(const Snapshot& state, ProfileId id) {
    const Profile& profile = pack_.profiles[id];
    const Scale& scale = profile.scale;
    add(id, profile.income, profile.ceiling, profile.start_credits, profile.patience, profile.rest, profile.repeat,
        profile.too_cheap, profile.after_purchase, profile.cadence_scale, profile.resets, profile.next,
        profile.alongside, profile.templates);
    add(scale.time, held_row(scale.stage, state.stage->number), scale.difficulty[index_of(difficulty_)], scale.players,
        scale.meters, scale.coefficient);
    for (const Mode mode : all_modes) add(uses_mode(profile, mode));
    for (std::size_t index = 0; index < profile.pool.size(); ++index) {
      const PoolEntry& entry = profile.pool[index];
      add(entry.kind, has_weight(pack_, profile, {Mode::single, index}), entry.when, entry.ration);
      for (const Promotion& promotion : entry.promotions) add(promotion.kind, profile.promote[promotion.rule].when);
    }
    for (const Profile* form : forms_in_run(pack_, state, id)) {
      add(form->cadence, form->limit, form->group_size);
      for (const PoolEntry& entry : form->pool) add(entry.group_size);
    }
  }

  void add_kind(const Kind& kind) {
    add(kind.name, kind.cost, kind.splits_into, kind.summons, std::ssize(kind.max_alive));
    for (const std::size_t rule : kind.max_alive) add(rule, pack_.population.max_alive[rule].most);
    for (const ExclusionPart& part : kind.exclusions) add(part.rule, part.sides.first, part.sides.second);
  }

  void put(std::integral auto number) {
    bits_ = (bits_ ^ static_cast<std::uint64_t>(number)) * 0x9E3779B97F4A7C15U;
    bits_ ^= bits_ >> 32U;
  }

  void put(const std::string& text) {
    for (const char byte : text) put(static_cast<unsigned char>(byte));
    put(-1);
  }

  template <class Unit> void put(Quantity<Unit> quantity) { put(quantity.value); }
  template <class T> void put(const Range<T>& range) { add(range.min, range.max); }

  template <class T> void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class T> void put(const std::vector<T>& list) {
    put(list.size());
    for (const T& item : list) put(item);
  }

  void put(KindId id) { put(pack_.kinds[id].name); }
  void put(ProfileId id) { put(pack_.profiles[id].name); }
  void put(const KindCount& row) { add(row.kind, row.count); }
  void put(const MeterRange& row) { add(row.meter, row.values); }
  void put(const TimeRow& row) { add(row.from, row.factor); }
  void put(const MeterScale::Row& row) { add(row.from, row.value); }
  void put(const MeterScale& scale) { add(scale.meter, scale.rows); }
  void put(const Successor& next) { add(next.profile, next.after, next.when); }
  void put(const BossPhase& phase) { add(phase.name, phase.profile); }
  void put(const Coefficient& one) { add(one.weight, one.start, one.gain, one.stage, one.from, one.every, one.steps); }
  void put(const Encounter& one) { add(one.profile, one.at, one.when, one.near, one.lasts); }

  void put(const Boss& boss) {
    add(boss.kind, boss.count, boss.profile, boss.phases, boss.entry_burst.window, boss.entry_burst.outlast_boss);
  }

  void put(MeterId id) {
    meters_.insert(id);
    put(pack_.meters[id].name);
  }

  /// Rations have no names, so the order in which they are met shows which rows share one.
  void put(RationId id) {
    add(rations_.emplace(id, rations_.size()).first->second, pack_.rations[id].cooldown, pack_.rations[id].max_times);
  }

  void put(TemplateId id) {
    const Template& group = pack_.templates[id];
    add(group.name, group.members, group.weight.value > 0, group.when, group.ration);
  }

  void put(CueId id) {
    const Cue& cue = pack_.cues[id];
    add(cue.name, cue.members, cue.at, cue.when, cue.near, cue.sleep, cue.wait_for_opportunity);
  }

  void put(const When& when) {
    add(when.time, when.stage_time, when.stage_number, when.players, when.meters,
        !when.difficulties || std::ranges::count(*when.difficulties, difficulty_) > 0);
  }

  const Pack& pack_;
  DifficultyId difficulty_;
  std::uint64_t bits_ = 1;
  std::set<MeterId> meters_;
  std::map<RationId, std::size_t> rations_;
};

} // namespace

Int digest_of(const Pack& pack, DifficultyId difficulty, const When& when) {
  Digest given(pack, difficulty);
  Digest always(pack, difficulty);
  given.add(when);
  always.add(When{});
  return given.value() ^ always.value();
}

Int digest_of(const Pack& pack, std::optional<RationId> ration) {
  if (!ration) return 0;
  Digest digest(pack);
  digest.add(*ration);
  return digest.value();
}

Int room_digest(const Pack& pack, const Snapshot& state) {
  const Stage& stage = pack.stages[state.stage->id];
  const Int reserve = least(boss_reserve(pack, state.stage->id), pack.population.hard_cap);
  const bool boss_fits = !stage.boss || family_slots(pack, *stage.boss) <= reserve;
  if (boss_fits && pack.population.descendants != Descendants::ignore_cap) return 0;
  Digest digest(pack, state.difficulty);
  digest.add(stage.profile, stage.cues, stage.encounters, stage.boss, stage.boss ? stage.boss->after : std::nullopt);
  std::set<KindId> kinds = kinds_in(state);
  if (stage.boss) kinds.insert(stage.boss->kind);
  for (const CueId id : stage.cues) {
    for (const KindCount& member : pack.cues[id].members) kinds.insert(member.kind);
  }
  digest.add_spawning(state, profiles_in(pack, stage, {true, true, true}), kinds);
  return digest.value();
}

// The rules themselves hold back whatever a phase buys, so only the opening's profiles count.
Int window_digest(const Pack& pack, const Snapshot& state) {
  const Boss& boss = *pack.stages[state.stage->id].boss;
  const std::vector<ProfileId>& sides = pack.profiles[boss.profile].alongside;
  std::set<ProfileId> opening(sides.begin(), sides.end());
  opening.insert(boss.profile);
  Digest digest(pack, state.difficulty);
  digest.add(boss);
  digest.add_spawning(state, opening, {boss.kind});
  return digest.value();
}

} // namespace muster::engine

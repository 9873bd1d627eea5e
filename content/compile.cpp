#include "compile.hpp"

#include "compiled/values.hpp"

namespace muster::content {
namespace {

using namespace compiled;

void write_settings(Writer& out, const Pack& pack) {
  out.key("population").object(Layout::lines, [&] {
    write(out.key("hard_cap"), pack.population.hard_cap);
    write(out.key("boss_slots"), pack.population.boss_slots);
    out.key("descendants").text(name_of(pack.population.descendants));
    write_rows(out.key("max_alive"), Layout::one_line, pack.population.max_alive, [&](const MaxAlive& rule) {
      write(out.key("label"), rule.label);
      write(out.key("most"), rule.most);
    });
    write_all(out.key("max_attackers"), pack.population.max_attackers);
  });
  out.key("arrival").object(Layout::one_line, [&] {
    write(out.key("stagger_ms"), pack.arrival.stagger);
    write(out.key("expiry_ms"), pack.arrival.expiry);
    write(out.key("ring_mm"), pack.arrival.ring);
    write(out.key("footprint_mm"), pack.arrival.footprint);
  });
  out.key("squads").object(Layout::one_line, [&] {
    write(out.key("sight_ms"), pack.squads.sight);
    write(out.key("memory_ms"), pack.squads.memory);
    write(out.key("report_ms"), pack.squads.report);
    write(out.key("region_mm"), pack.squads.region);
    write(out.key("refresh_ms"), pack.squads.refresh);
  });
}

void write_kind(Writer& out, const Kind& kind) {
  out.key("name").text(kind.name);
  write(out.key("cost_microcredits"), kind.cost);
  write(out.key("role"), kind.role);
  out.key("tier").text(kind.tier);
  write_all(out.key("labels"), kind.labels);
  write_counts(out.key("splits_into"), kind.splits_into);
  write(out.key("reaction_ms"), kind.reaction);
  write(out.key("body"), kind.body);
  write(out.key("peak"), kind.peak);
  write(out.key("slots"), kind.slots);
  write_all(out.key("max_alive"), kind.max_alive);
}

void write_template(Writer& out, const Template& premade, const Pack& pack) {
  out.key("name").text(premade.name);
  write_counts(out.key("members"), premade.members);
  write(out.key("weight_milli"), premade.weight);
  write_when(out, premade.when, pack);
}

void write_compatibility(Writer& out, const Pack& pack) {
  write_rows(out.key("exclude"), Layout::one_line, pack.exclude, [&](const Exclusion& rule) {
    write(out.key("first"), rule.first);
    write(out.key("second"), rule.second);
  });
  write_rows(out.key("prefer"), Layout::one_line, pack.prefer, [&](const Preference& rule) {
    write(out.key("given"), rule.given);
    write(out.key("then"), rule.then);
    write(out.key("factor_milli"), rule.factor);
  });
}

void write_scale(Writer& out, const Scale& scale) {
  write_rows(out.key("time"), Layout::one_line, scale.time, [&](const TimeRow& row) {
    write(out.key("from_ms"), row.from);
    write(out.key("factor_milli"), row.factor);
  });
  write_all(out.key("stage_milli"), scale.stage);
  write_all(out.key("difficulty_milli"), scale.difficulty);
  write_all(out.key("players_milli"), scale.players);
  write_meter_scales(out.key("meters"), scale.meters);
}

void write_profile(Writer& out, const Profile& profile, const Pack& pack) {
  out.key("name").text(profile.name);
  write(out.key("income_millicredits_per_s"), profile.income);
  out.key("scale").object(Layout::lines, [&] { write_scale(out, profile.scale); });
  write(out.key("ceiling_microcredits"), profile.ceiling);
  write(out.key("start_microcredits"), profile.start_credits);
  write(out.key("cadence_ms"), profile.cadence);
  write(out.key("limit"), profile.limit);
  out.key("modes_milli").object(Layout::one_line, [&] {
    for (const Mode mode : all_modes) write(out.key(name_of(mode)), profile.modes[index_of(mode)]);
  });
  write(out.key("group_size"), profile.group_size);
  write(out.key("patience_ms"), profile.patience);
  write_rows(out.key("categories"), Layout::one_line, profile.categories, [&](const Category& category) {
    out.key("name").text(category.name);
    write(out.key("weight_milli"), category.weight);
  });
  write_rows(out.key("pool"), Layout::one_line, profile.pool, [&](const PoolEntry& entry) {
    write(out.key("enemy"), entry.kind);
    write(out.key("weight_milli"), entry.weight);
    write(out.key("category"), index_or_none(entry.category));
    write(out.key("group_size"), entry.group_size);
    write_when(out, entry.when, pack);
  });
  write_all(out.key("templates"), profile.templates);
  write_phasing(out, profile, pack);
}

void write_stage(Writer& out, const Stage& stage) {
  out.key("name").text(stage.name);
  write(out.key("profile"), stage.profile);
  write_if(out.key("boss"), stage.boss, [&](const Boss& boss) {
    write(out.key("enemy"), boss.kind);
    write(out.key("count"), boss.count);
    write(out.key("profile"), boss.profile);
    write(out.key("after"), index_or_none(boss.after));
    out.key("entry_burst").object(Layout::one_line, [&] {
      write(out.key("window_ms"), boss.entry_burst.window);
      write(out.key("max_births"), boss.entry_burst.max_births);
    });
  });
  write_all(out.key("cues"), stage.cues);
}

std::string compiled_text(const Pack& pack, std::string_view hash) {
  Writer out;
  out.object(Layout::lines, [&] {
    out.key("compiled").number(1);
    out.key("name").text(pack.name);
    out.key("pack_hash").text(hash);
    write_all(out.key("difficulties"), pack.difficulties);
    write(out.key("max_players"), pack.max_players);
    write_settings(out, pack);
    write_all(out.key("labels"), pack.labels);
    write_rows(out.key("roles"), Layout::one_line, pack.roles, [&](const Role& row) { write_role(out, row); });
    write_rows(out.key("enemies"), Layout::one_line, pack.kinds, [&](const Kind& row) { write_kind(out, row); });
    write_rows(out.key("templates"), Layout::one_line, pack.templates,
               [&](const Template& row) { write_template(out, row, pack); });
    write_compatibility(out, pack);
    write_rows(out.key("profiles"), Layout::lines, pack.profiles,
               [&](const Profile& row) { write_profile(out, row, pack); });
    write_rows(out.key("stages"), Layout::one_line, pack.stages, [&](const Stage& row) { write_stage(out, row); });
    write_rows(out.key("bodies"), Layout::one_line, pack.bodies, [&](const BodyType& row) { write_body(out, row); });
    write_pacing(out, pack);
    out.key("tactics").object(Layout::lines, [&] { write_tactics(out, pack.tactics); });
  });
  return std::move(out).finish();
}

} // namespace

std::string compile_json(const Pack& pack) { return compiled_text(pack, pack_hash(pack)); }

// 64-bit FNV-1a. It tells packs apart; it is no defence against forgery.
std::string pack_hash(const Pack& pack) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : compiled_text(pack, "")) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return json::hex_digits(hash, 16);
}

} // namespace muster::content

// Rows of `by_players` and `by_difficulty` that change nothing, or that leave a profile nothing to buy.
#include "passes.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

constexpr std::array overridable{"cadence_s", "limit", "group_size"};

/// Whether a `group_size` of the profile is the size of any group.
bool reads_group_size(const Profile& profile) {
  return uses_mode(profile, Mode::procedural) ||
         (uses_mode(profile, Mode::single) && std::ranges::count(profile.pool, false, &PoolEntry::own_size) > 0);
}

/// A row of `levels` or of `by_players` is hidden if, on every difficulty, a row that is applied later sets the field.
void judge_hidden_rows(const Pack& pack, const Profile& profile, const char* name, Tally& tally,
                       const content::Locations& locations) {
  const auto judge = [&](const FieldPath& field, Int players, const std::optional<FieldPath>& itself) {
    if (!locations.is_set(field)) return;
    const auto in_force_on = [&](DifficultyId id) { return overriding_field(pack, profile, name, id, players); };
    if (std::ranges::count(pack.difficulties.ids(), itself, in_force_on) > 0) return tally.in_use(field);
    const FieldPath later = *in_force_on(DifficultyId{0});
    tally.idle(field, fmt::format("this `{}` of {} has no effect", name, ticked(profile.name)),
               {fmt::format("`{}` is applied after `{}`, and always replaces it", later[2], field[2]),
                "set it in only one of the two", later});
  };
  const FieldPath row{"profiles", profile.name};
  for (std::size_t level = 0; level < profile.levels.size(); ++level)
    judge(row / "levels" / std::to_string(level) / name, 1, std::nullopt);
  for (Int players = 1; players <= std::min<Int>(std::ssize(profile.by_players), pack.max_players); ++players) {
    const FieldPath field = row / "by_players" / std::to_string(players - 1) / name;
    judge(field, players, field);
  }
}

/// Whether the row of `by_difficulty` leaves every level and party as it would have been.
bool changes_nothing(const Pack& pack, const Profile& profile, const DifficultyOverrides& row) {
  for (const Profile& level : profile.levels.empty() ? std::span(&profile, 1) : std::span(profile.levels)) {
    Overrides before{level.cadence, level.limit, level.group_size};
    for (Int players = 1; players <= pack.max_players; ++players) {
      const Overrides party = level.by_players.empty() ? Overrides{} : held_row(level.by_players, players);
      before = {party.cadence ? party.cadence : before.cadence, party.limit ? party.limit : before.limit,
                party.group_size ? party.group_size : before.group_size};
      if ((row.cadence && row.cadence != before.cadence) || (row.limit && row.limit != before.limit) ||
          (row.group_size && row.group_size != before.group_size))
        return false;
    }
  }
  return true;
}

/// A table that lists every difficulty may restate the profile's own figures for one of them.
void judge_difficulties(const Pack& pack, const Profile& profile, Tally& tally) {
  for (const DifficultyOverrides& row : profile.by_difficulty) {
    const std::string& name = pack.difficulties[row.difficulty].name;
    const FieldPath field{"profiles", profile.name, "by_difficulty", name};
    if (profile.by_difficulty.size() == pack.difficulties.size() || !changes_nothing(pack, profile, row)) {
      tally.in_use(field);
    } else {
      tally.idle(field, fmt::format("the row for {} changes nothing in {}", ticked(name), ticked(profile.name)),
                 {"the profile has the same figures without it", "change a figure, or remove the row"});
    }
  }
}

void judge_sizes(const ProfileModel& model, Tally& tally) {
  const FieldPath field = levelled_field(model, "group_size");
  if (!field[2].starts_with("by_")) return;
  if (reads_group_size(model.profile)) return tally.in_use(field, "sizes");
  tally.idle(field, fmt::format("this `group_size` of {} has no effect", ticked(model.profile.name)),
             {"each of its groups is a template, or has a `group_size` of its own",
              "remove it, or remove the `group_size` of a pool entry"},
             {}, "sizes");
}

/// A `limit` of 0 turns a director off on purpose, and so does a `when`.
void lint_silenced(const LiveChoices& level, const std::vector<LiveChoices>& levels, Findings& findings) {
  const ProfileModel& model = level.model;
  if (!level.live.empty() || model.profile.limit == 0) return;
  for (const LiveChoices& other : levels) {
    if (other.model.open.stage_number != model.open.stage_number) continue;
    for (const Choice choice : other.live) {
      const Obstacles obstacles = obstacles_to(model, choice, smallest_group(model.pack, model.profile, choice));
      if (is_empty(offer_of(model, choice).window)) continue;
      const FieldPath size = levelled_field(model, "group_size");
      const FieldPath field = size[2].starts_with("by_") ? size : levelled_field(model, "limit");
      if (!field[2].starts_with("by_")) continue;
      Finding finding{"suspicious", Severity::warning, findings.locations().find(field),
                      fmt::format("this row of `{}` leaves nothing that can be bought", field[2])};
      explain(finding, model, obstacles, findings, "the smallest group");
      if (obstacles.empty()) {
        finding.notes = {fmt::format("no procedural group of {} members can be bought", model.profile.group_size.min)};
        finding.help = "lower the minimum of `group_size`";
      }
      finding.help += "; to turn the director off, set its `limit` to 0";
      return findings.add(std::move(finding), &model.profile);
    }
  }
}

} // namespace

void lint_overrides(const Pack& pack, const LiveProfiles& profiles, Findings& findings) {
  Tally tally(findings);
  for (const auto& [id, levels] : profiles) {
    const Profile& profile = pack.profiles[id];
    if (!has_overrides(profile)) continue;
    for (const char* name : overridable) judge_hidden_rows(pack, profile, name, tally, findings.locations());
    judge_difficulties(pack, profile, tally);
    for (const LiveChoices& level : levels) {
      if (!level.live.empty()) judge_sizes(level.model, tally);
      lint_silenced(level, levels, findings);
    }
  }
  tally.report();
}

} // namespace muster::solver

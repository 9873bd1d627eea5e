// What depends on several profiles, or on profiles and enemies together: side directors, rations and promotions.
#include "content/capacity.hpp"
#include "content/text.hpp"
#include "resolve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace muster::content::resolve {
namespace {

const Value& written_profile(const Profile& profile, const Source& source) {
  return source.root["profiles"][profile.name];
}

/// A list that a profile takes from the one it extends may name it, and that is no fault.
void check_side_list(const Profile& profile, const Source& source) {
  const Value& written = written_profile(profile, source);
  const Value& list = written["alongside"];
  if (written["extends"].usable() && &list == &source.root["profiles"][written["extends"].text]["alongside"]) return;
  std::vector<std::string_view> listed;
  for (const Value* name : list.items()) {
    if (name->text == profile.name) {
      source.report.add(
          Fault::cycle, name->span, fmt::format("profile {} lists itself in `alongside`", ticked(name->text)),
          {"a profile runs once among its own side directors", "remove it, or list a profile that `extends` it"});
    } else if (std::ranges::count(listed, name->text) > 0) {
      source.report.add(
          Fault::duplicate_key, name->span, fmt::format("`alongside` lists {} twice", ticked(name->text)),
          {"each side director has a profile of its own", "remove one, or list a profile that `extends` it"});
    }
    listed.emplace_back(name->text);
  }
}

/// The profile, and then each that runs with it, nearest first. It stops at one more than the limit allows.
std::vector<ProfileId> running_with(const Pack& pack, ProfileId id) {
  std::vector<ProfileId> all{id};
  for (std::size_t done = 0; done < all.size() && std::ssize(all) <= limits::side_directors + 1; ++done) {
    for (const ProfileId side : pack.profiles[all[done]].alongside) {
      if (std::ranges::count(all, side) == 0) all.push_back(side);
    }
  }
  return all;
}

/// For each kind, its direct variants that cost more, the dearest first.
std::vector<std::vector<KindId>> dearer_variants(const Pack& pack, const Source& source) {
  std::vector<std::vector<KindId>> variants(pack.kinds.size());
  for (const KindId id : pack.kinds.ids()) {
    const std::optional<KindId> parent = source.named<KindId>(Subject::enemy, source.enemy(id)["variant_of"]);
    if (parent && pack.kinds[id].cost > pack.kinds[*parent].cost) variants[index_of(*parent)].push_back(id);
  }
  for (std::vector<KindId>& kinds : variants)
    std::ranges::stable_sort(kinds, std::greater{}, [&](KindId id) { return pack.kinds[id].cost; });
  return variants;
}

} // namespace

void gather_side_directors(Pack& pack, const Source& source) {
  std::vector<std::vector<ProfileId>> gathered;
  for (const ProfileId id : pack.profiles.ids()) {
    check_side_list(pack.profiles[id], source);
    gathered.push_back(running_with(pack, id));
    if (std::ssize(gathered.back()) <= limits::side_directors + 1) continue;
    source.report.add(Fault::out_of_range, written_profile(pack.profiles[id], source)["alongside"].span,
                      fmt::format("profile {} has more than {} side directors", ticked(pack.profiles[id].name),
                                  limits::side_directors),
                      {"the side directors of its side directors run too", "merge some of them"});
  }
  for (std::size_t row = 0; row < gathered.size(); ++row)
    pack.profiles.rows[row].alongside.assign(gathered[row].begin() + 1, gathered[row].end());
}

// Profiles that take one pool by `extends` hold the same written entries, and so share their rations.
void read_rations(Pack& pack, const Source& source) {
  std::map<const Value*, RationId> known;
  const auto ration_of = [&](const Value& written) -> std::optional<RationId> {
    Ration ration{number<Millis>(written["cooldown_s"])};
    if (written["max_times"].usable()) ration.max_times = number(written["max_times"]);
    if (ration.cooldown == Millis{0} && !ration.max_times) return std::nullopt;
    if (!known.contains(&written)) known[&written] = pack.rations.add(ration);
    return known[&written];
  };
  for (Template& group : pack.templates.rows) group.ration = ration_of(source.root["templates"][group.name]);
  for (Profile& profile : pack.profiles.rows) {
    const std::vector<Value*>& entries = written_profile(profile, source)["pool"].items();
    for (std::size_t index = 0; index < entries.size(); ++index)
      profile.pool[index].ration = ration_of(*entries[index]);
  }
}

void read_promotions(Pack& pack, const Source& source) {
  const std::vector<std::vector<KindId>> variants = dearer_variants(pack, source);
  std::size_t tried = 0;
  for (Profile& profile : pack.profiles.rows) {
    const std::size_t copies = std::max<std::size_t>(written_profile(profile, source)["levels"].items().size(), 1) *
                               std::max<std::size_t>(profile.by_players.size(), 1) * (profile.by_difficulty.size() + 1);
    for (PoolEntry& entry : profile.pool) {
      tried += variants[index_of(entry.kind)].size() * profile.promote.size() * copies;
      if (tried > capacity::expansion) {
        return source.report.add(
            Fault::out_of_range, written_profile(profile, source)["promote"].span,
            fmt::format("`promote` pairs pool entries with variants more than {} times", capacity::expansion),
            {.help = "use fewer tiers, or smaller pools"});
      }
      for (const KindId kind : variants[index_of(entry.kind)]) {
        for (std::size_t rule = 0; rule < profile.promote.size(); ++rule) {
          if (pack.labels[profile.promote[rule].tier].name == pack.kinds[kind].tier)
            entry.promotions.push_back({kind, rule});
        }
      }
    }
  }
}

} // namespace muster::content::resolve

#include "counts.hpp"

#include "content/text.hpp"
#include "engine/trace/log.hpp"
#include "rules/offer.hpp"
#include "rules/overloaded.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace muster::page {
namespace {

using content::printable;
using std::to_string;

std::string share(double part, double whole) { return whole > 0 ? fmt::format("{:.1f}%", 100 * part / whole) : "-"; }
std::string share(Int part, Int whole) { return share(static_cast<double>(part), static_cast<double>(whole)); }

TextTable enemies_table(const RunCounts& run, const Pack& pack) {
  // The credits of a whole run may not fit 64 bits.
  const auto spent_on = [&](KindId kind, const KindCounts& counts) {
    return static_cast<double>(pack.kinds[kind].cost.value) * static_cast<double>(counts.bought);
  };
  Int births = 0;
  double spent = 0;
  for (const auto& [kind, counts] : run.kinds) {
    births += counts.born;
    spent += spent_on(kind, counts);
  }
  TextTable table{
      "Enemies in this run",
      "Births include the boss, cues, summons and descendants. Credits include members that were cancelled.",
      {"enemy", "bought", "born", "killed", "of births", "of credits"}};
  for (const auto& [kind, counts] : run.kinds) {
    table.rows.push_back({printable(pack.kinds[kind].name), to_string(counts.bought), to_string(counts.born),
                          to_string(counts.killed), share(counts.born, births), share(spent_on(kind, counts), spent)});
  }
  return table;
}

TextTable purchases_table(const RunCounts& run, const Pack& pack) {
  TextTable table{"Purchases in this run",
                  "A choice is a template, or the enemy that leads a group.",
                  {"profile", "mode", "choice", "bought", "of the profile's"}};
  for (const auto& [key, bought] : run.choices) {
    const auto [id, mode, index] = key;
    const Profile& profile = pack.profiles[id];
    const bool is_known = index != engine::unknown_choice;
    table.rows.push_back({printable(profile.name), std::string(is_known ? name_of(mode) : "-"),
                          is_known ? printable(name_of_choice(pack, profile, {mode, index})) : "not logged",
                          to_string(bought), share(bought, run.profiles.at(id).purchases)});
  }
  return table;
}

TextTable opportunities_table(const RunCounts& run) {
  Int bought = 0;
  for (const auto& [profile, counts] : run.profiles) bought += counts.purchases;
  Int all = bought;
  for (const auto& [reason, times] : run.skips) all += times;
  TextTable table{"Opportunities in this run", "", {"outcome", "times", "share"}};
  if (all > 0) table.rows.push_back({"bought", to_string(bought), share(bought, all)});
  for (const auto& [reason, times] : run.skips) {
    std::string outcome = fmt::format("skipped: {}", name_of(reason));
    std::ranges::replace(outcome, '_', ' ');
    table.rows.push_back({outcome, to_string(times), share(times, all)});
  }
  return table;
}

TextTable summons_table(const RunCounts& run, const Pack& pack) {
  TextTable table{"Summons in this run", "", {"template", "outcome", "times"}};
  for (const auto& [key, times] : run.summons) {
    const auto [id, denial] = key;
    std::string outcome = denial ? fmt::format("denied: {}", name_of(*denial)) : "granted";
    std::ranges::replace(outcome, '_', ' ');
    table.rows.push_back({printable(pack.templates[id].name), outcome, to_string(times)});
  }
  return table;
}

TextTable profiles_table(const RunCounts& run, const Pack& pack) {
  TextTable table{"Profiles in this run", "", {"profile", "starts", "purchases", "seconds", "of the time"}};
  for (const auto& [profile, counts] : run.profiles) {
    table.rows.push_back({printable(pack.profiles[profile].name), to_string(counts.starts), to_string(counts.purchases),
                          content::format_seconds({counts.active_ms}), share(counts.active_ms, run.elapsed_ms)});
  }
  return table;
}

} // namespace

void count(RunCounts& run, const Scene& before, const engine::Line& line) {
  const Int passed_ms = std::max(line.totals.t.value - before.figures.t, Int{0});
  run.elapsed_ms += passed_ms;
  std::set<Int> running; // two directors may run one profile
  for (const auto& [id, director] : before.directors) {
    if (director.profile != none && running.insert(director.profile).second)
      run.profiles[ProfileId{director.profile}].active_ms += passed_ms;
  }
  const Overloaded add{
      [&](const event::ProfileStarted& started) {
        if (started.profile) ++run.profiles[*started.profile].starts;
      },
      [&](const event::DirectorStarted& started) { ++run.profiles[started.profile].starts; },
      [&](const event::Summoned& summoned) {
        ++run.summons[{summoned.premade, std::nullopt}];
      },
      [&](const event::SummonDenied& denied) {
        ++run.summons[{denied.premade, denied.reason}];
      },
      [&](const event::Purchased& purchased) {
        ++run.profiles[purchased.profile].purchases;
        ++run.choices[{purchased.profile, purchased.choice.mode, purchased.choice.index}];
        for (const event::Member& member : purchased.members) ++run.kinds[member.kind].bought;
      },
      [&](const event::Skipped& skipped) { ++run.skips[skipped.reason]; },
      [&](const event::Born& born) { ++run.kinds[born.kind].born; },
      [&](const event::Died& died) {
        const auto member = before.members.find(died.id);
        if (member != before.members.end()) ++run.kinds[member->second.kind].killed;
      },
      [](const auto&) {},
  };
  for (const Event& event : line.out) std::visit(add, event);
}

std::vector<TextTable> tables_of(const RunCounts& run, const Pack& pack) {
  std::vector tables{enemies_table(run, pack), purchases_table(run, pack), opportunities_table(run),
                     summons_table(run, pack), profiles_table(run, pack)};
  std::erase_if(tables, [](const TextTable& table) { return table.rows.empty(); });
  return tables;
}

} // namespace muster::page

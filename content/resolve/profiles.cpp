// The defaults and checks of templates and profiles.
#include "content/capacity.hpp"
#include "content/text.hpp"
#include "fill.hpp"
#include "resolve.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::content::resolve {
namespace {

/// Reports an enemy that has no cost, though `buyer` lists it.
void require_cost(KindId kind, std::string_view buyer, const Source& source) {
  const Value& enemy = source.enemy(kind);
  if (!enemy["cost"].absent()) return;
  source.report.add(Fault::missing_field, enemy.key_span, ticked(enemy.key) + " can be bought, so it needs `cost`",
                    {ticked(buyer) + " lists it", "add `cost`; it may be 0"});
}

std::vector<TimeRow> read_time_rows(const Value& table, Report& report) {
  std::vector<TimeRow> rows;
  for (const Value* row : table.items()) {
    if (!row->usable() || !row->children[0]->usable()) continue;
    const TimeRow read{number<Millis>(*row->children[0]), number<Factor>(*row->children[1])};
    if (!rows.empty() && read.from <= rows.back().from) {
      report.add(Fault::out_of_range, row->children[0]->span, "the times in `time` must rise",
                 {.note = fmt::format("the row before starts at {} s", format_seconds(rows.back().from))});
    }
    rows.push_back(read);
  }
  if (rows.empty() || rows.front().from > Millis{0}) rows.insert(rows.begin(), TimeRow{});
  return rows;
}

Factor largest(const std::vector<Factor>& factors) {
  return factors.empty() ? Factor{} : *std::max_element(factors.begin(), factors.end());
}

/// The tables are independent, so their largest factors can all apply at once.
void check_scaled_income(const Profile& profile, const Value& written, Report& report) {
  const Scale& scale = profile.scale;
  Int rate = profile.income.value;
  const Factor for_time = std::ranges::max(scale.time, std::less{}, &TimeRow::factor).factor;
  std::vector<std::pair<const char*, Factor>> tables{{"time", for_time},
                                                     {"stage", largest(scale.stage)},
                                                     {"difficulty", largest(scale.difficulty)},
                                                     {"players", largest(scale.players)}};
  for (const MeterScale& meter : scale.meters) {
    tables.emplace_back("meters", std::ranges::max(meter.rows, std::less{}, &MeterScale::Row::value).value);
  }
  for (const auto& [table, factor] : tables) {
    rate = scale_down(rate, factor);
    if (rate <= limits::rate.value) continue;
    report.add(Fault::out_of_range, written["scale"][table].span,
               fmt::format("`{}` scales the income to {} credits a second, and the limit is {}", table,
                           format_thousandths(rate), format_thousandths(limits::rate.value)),
               {.help = "lower `income_per_s` or the factors"});
    return;
  }
}

std::optional<CategoryId> read_category(const Value& entry, const NameTable& categories, Report& report) {
  const Value& name = entry["category"];
  if (name.absent() && !categories.names.empty()) {
    report.add(Fault::missing_field, entry.span, "this pool entry needs `category`",
               {"in a profile that has `categories`, every entry names one", help_choosing("", categories.names)});
  }
  if (!name.usable()) return std::nullopt;
  if (categories.names.empty() && categories.complete) {
    report.add(Fault::unknown_name, name.span, "there is no category " + ticked(name.text),
               {.help = "give the profile `categories`, or remove `category`"});
    return std::nullopt;
  }
  if (!is_known(categories, "category", name.text, name.span, report)) return std::nullopt;
  return static_cast<CategoryId>(categories.rows.at(name.text));
}

/// Gives the profile's group size to each pool entry that has none of its own.
void inherit_group_size(Profile& profile, const Value& written) {
  const std::vector<Value*>& entries = written["pool"].items();
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if ((*entries[index])["group_size"].absent()) profile.pool[index].group_size = profile.group_size;
  }
}

} // namespace

void finish(Template& group, const Value& written, const Source& source) {
  for (const KindCount& member : group.members) require_cost(member.kind, group.name, source);
  check_size(group.members, written, source.report);
}

void finish(Scale& scale, const Value& written, const Source& source) {
  scale.time = read_time_rows(written["time"], source.report);
  if (scale.stage.empty()) scale.stage = {unit_factor};
  if (scale.players.empty()) scale.players = {unit_factor};
  scale.difficulty.clear();
  for (const std::string_view name : source.names[Subject::difficulty].names) {
    scale.difficulty.push_back(number(written["difficulty"][name], unit_factor));
  }
}

void finish(Profile& profile, const Value& written, const Source& source) {
  const NameTable categories = names_of_keys(written["categories"]);
  for (std::size_t index = 0; index < profile.pool.size(); ++index) {
    PoolEntry& entry = profile.pool[index];
    const Value& written_entry = *written["pool"].items()[index];
    entry.category = read_category(written_entry, categories, source.report);
    if (!written_entry["enemy"].usable()) continue;
    require_cost(entry.kind, profile.name, source);
    if (written_entry["weight"].absent()) entry.weight = number<Weight>(source.enemy(entry.kind)["weight"]);
  }
  inherit_group_size(profile, written);
  require_order(written["start_credits"], written["ceiling"], false, source.report);
  check_scaled_income(profile, written, source.report);
}

void check_level_copies(const Source& source) {
  std::size_t copied = 0;
  for (const Value* profile : source.root["profiles"].items()) {
    const Value& levels = (*profile)["levels"];
    copied += levels.items().size() * profile->size;
    if (copied <= capacity::expansion) continue;
    return source.report.add(
        Fault::out_of_range, levels.span,
        fmt::format("the levels of the profiles stand for more than {} values", capacity::expansion),
        {"each level is a copy of its profile", "use fewer levels, or smaller pools"});
  }
}

std::vector<Profile> read_levels(const Profile& profile, const Source& source) {
  const Value& written = source.root["profiles"][profile.name];
  std::vector<Profile> levels;
  for (const Value* row : written["levels"].items()) {
    Profile level = levels.empty() ? profile : levels.back();
    fill(format::AnyRef::to(level), *row, *format::level(), source);
    inherit_group_size(level, written);
    levels.push_back(std::move(level));
  }
  return levels;
}

} // namespace muster::content::resolve

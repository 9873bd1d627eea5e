#include "profiles.hpp"

#include "content/capacity.hpp"
#include "content/text.hpp"
#include "pacing.hpp"
#include "rules/names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::content::resolve {
namespace {

Template read_template(const Value& written, const Source& source) {
  Template read{.name = written.key,
                .members = read_counts(written["members"], source),
                .weight = number<Weight>(written["weight"]),
                .when = read_when(written["when"], source)};
  for (const KindCount& member : read.members) require_cost(member.kind, written.key, source);
  check_size(read.members, written, source.report);
  return read;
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

std::vector<Factor> read_factors(const Value& table) {
  std::vector<Factor> factors;
  for (const Value* factor : table.items()) factors.push_back(number<Factor>(*factor));
  if (factors.empty()) factors.push_back(unit_factor);
  return factors;
}

Scale read_scale(const Value& scale, const Source& source) {
  Scale read{.time = read_time_rows(scale["time"], source.report),
             .stage = read_factors(scale["stage"]),
             .difficulty = std::vector(source.rosters[Subject::difficulty].names.size(), unit_factor),
             .players = read_factors(scale["players"]),
             .meters = read_meter_scales(scale["meters"], source)};
  for (const Value* factor : scale["difficulty"].items()) {
    if (factor->usable()) read.difficulty[source.id<std::size_t>(Subject::difficulty, factor->key)] = {factor->number};
  }
  return read;
}

Factor largest(const std::vector<Factor>& factors) {
  return factors.empty() ? Factor{} : *std::max_element(factors.begin(), factors.end());
}

/// The tables are independent, so their largest factors can all apply at once.
void check_scaled_income(const Profile& profile, const Value& written, Report& report) {
  std::vector<Factor> for_time;
  for (const TimeRow& row : profile.scale.time) for_time.push_back(row.factor);
  const Scale& scale = profile.scale;
  Int rate = profile.income.value;
  std::vector<std::pair<const char*, Factor>> tables{{"time", largest(for_time)},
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

std::optional<CategoryId> read_category(const Value& entry, const Roster& categories, Report& report) {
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

std::vector<PoolEntry> read_pool(const Value& profile, Range<Int> group_size, const Source& source) {
  const Roster categories = roster_of_keys(profile["categories"]);
  std::vector<PoolEntry> pool;
  for (const Value* item : profile["pool"].items()) {
    const Value& entry = *item;
    const When when = read_when(entry["when"], source);
    const std::optional<CategoryId> category = read_category(entry, categories, source.report);
    const std::optional<KindId> kind = source.named<KindId>(Subject::enemy, entry["enemy"]);
    if (!kind) continue;
    require_cost(*kind, profile.key, source);
    pool.push_back({.kind = *kind,
                    .weight = number(entry["weight"], number<Weight>(source.enemy(*kind)["weight"])),
                    .when = when,
                    .category = category,
                    .group_size = range(entry["group_size"], group_size)});
  }
  return pool;
}

Profile read_profile(const Value& written, const Source& source) {
  Profile read{.name = written.key,
               .income = number<Rate>(written["income_per_s"]),
               .scale = read_scale(written["scale"], source),
               .ceiling = credits(written["ceiling"]),
               .start_credits = credits(written["start_credits"]),
               .cadence = range<Millis>(written["cadence_s"]),
               .group_size = range<Int>(written["group_size"]),
               .patience = number<Millis>(written["patience_s"])};
  for (const Mode mode : all_modes) read.modes[index_of(mode)] = number<Weight>(written["modes"][name_of(mode)]);
  for (const Value* row : written["categories"].items()) read.categories.add({row->key, number<Weight>(*row)});
  read.pool = read_pool(written, read.group_size, source);
  for (const Value* name : written["templates"].items()) {
    if (const auto id = source.named<TemplateId>(Subject::premade, *name)) read.templates.push_back(*id);
  }
  read.cadence_scale = read_meter_scales(written["cadence_scale"], source);
  read.anchor = source.named<AnchorId>(Subject::anchor, written["anchor"]);
  read.resets = read_set<MeterId>(Subject::meter, written["resets"], source);
  read.next = read_successors(written["next"], source);
  require_order(written["start_credits"], written["ceiling"], false, source.report);
  check_scaled_income(read, written, source.report);
  return read;
}

} // namespace

Table<TemplateId, Template> read_templates(const Source& source) {
  Table<TemplateId, Template> templates;
  for (const Value* row : source.root["templates"].items()) templates.add(read_template(*row, source));
  return templates;
}

Table<ProfileId, Profile> read_profiles(const Source& source) {
  Table<ProfileId, Profile> profiles;
  std::size_t copied = 0;
  for (const Value* row : source.root["profiles"].items()) {
    const Value& levels = (*row)["levels"];
    profiles.add(read_profile(*row, source));
    if (copied > capacity::expansion) continue;
    copied += levels.items().size() * row->size;
    if (copied <= capacity::expansion) continue;
    source.report.add(Fault::out_of_range, levels.span,
                      fmt::format("the levels of the profiles stand for more than {} values", capacity::expansion),
                      {"each level is a copy of its profile", "use fewer levels, or smaller pools"});
  }
  return profiles;
}

} // namespace muster::content::resolve

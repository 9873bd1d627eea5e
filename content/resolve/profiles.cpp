// The defaults and checks of templates and profiles.
#include "content/capacity.hpp"
#include "content/text.hpp"
#include "fill.hpp"
#include "resolve.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::content::resolve {
namespace {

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
    const bool inherits = (*entries[index])["group_size"].absent();
    if (inherits) profile.pool[index].group_size = profile.group_size;
    profile.pool[index].own_size = !inherits && has_overrides(profile);
  }
}

} // namespace

void require_cost(KindId kind, std::string_view buyer, const Source& source) {
  const Value& enemy = source.enemy(kind);
  if (!enemy["cost"].absent()) return;
  source.report.add(Fault::missing_field, enemy.key_span, ticked(enemy.key) + " can be bought, so it needs `cost`",
                    {ticked(buyer) + " lists it", "add `cost`; it may be 0"});
}

void finish(Template& group, const Value& written, const Source& source) {
  check_size(group.members, written, source.report);
}

// The powers are worked out in millionths, so that rounding does not add up.
void finish(Coefficient& coefficient, const Value& written, const Source& /*source*/) {
  const Factor per_stage = number(written["per_stage"], unit_factor);
  coefficient.stage = {unit_factor};
  for (Int power = 1'000'000; per_stage > unit_factor && coefficient.stage.size() < capacity::steps &&
                              coefficient.stage.back() < limits::coefficient;) {
    power = scale_down(power, per_stage);
    coefficient.stage.push_back(least(Factor{power / 1000}, limits::coefficient));
  }
}

void require_template_costs(const Pack& pack, const Source& source) {
  std::vector<bool> is_free(pack.templates.size());
  for (const Kind& kind : pack.kinds) {
    for (const TemplateId id : kind.summons) is_free[index_of(id)] = true;
  }
  for (const Profile& profile : pack.profiles) {
    for (const Value* name : source.root["profiles"][profile.name]["templates"].items()) {
      if (name->usable()) is_free[source.id<std::size_t>(Subject::premade, name->text)] = false;
    }
  }
  for (const TemplateId id : pack.templates.ids()) {
    if (is_free[index_of(id)]) continue;
    for (const KindCount& member : pack.templates[id].members)
      require_cost(member.kind, pack.templates[id].name, source);
  }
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
    const Value& by_players = (*profile)["by_players"];
    const Value& by_difficulty = (*profile)["by_difficulty"];
    const std::size_t variants =
        std::max<std::size_t>(by_players.items().size(), 1) * (by_difficulty.items().size() + 1);
    const bool varies = !by_players.items().empty() || !by_difficulty.items().empty();
    copied += (levels.items().size() + (varies ? std::max<std::size_t>(levels.items().size(), 1) * variants : 0)) *
              profile->size;
    if (copied <= capacity::expansion) continue;
    if (varies) {
      return source.report.add(
          Fault::out_of_range, by_players.absent() ? by_difficulty.span : by_players.span,
          fmt::format("the overrides of the profiles stand for more than {} values", capacity::expansion),
          {"each level, party size and difficulty together is a copy of its profile",
           "use fewer rows, or smaller pools"});
    }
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

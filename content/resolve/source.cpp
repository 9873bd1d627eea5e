#include "source.hpp"

#include "content/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::content::resolve {

Credits credits(const Value& value) { return {number(value) * (one_credit.value / 1000)}; }

Position position(const Value& value) {
  if (!value.usable()) return {};
  return {number(*value.children[0]), number(*value.children[1]), number(*value.children[2])};
}

void require_rise(const Value* before, const Value& from, Report& report) {
  if (before == nullptr || !before->usable() || !from.usable() || from.number > before->number) return;
  report.add(Fault::out_of_range, from.span, "the rows must rise",
             {.note = "the row before starts at " + ticked(before->text)});
}

void check_size(const std::vector<KindCount>& members, const Value& owner, Report& report) {
  Int size = 0;
  for (const KindCount& member : members) size += member.count;
  if (size <= limits::population) return;
  report.add(Fault::out_of_range, owner["members"].span,
             fmt::format("{} has {} members, and the limit is {}", ticked(owner.key), size, limits::population));
}

void require_order(const Value& low, const Value& high, bool strictly, Report& report) {
  if (!low.is_set() || !high.is_set() || low.number + (strictly ? 1 : 0) <= high.number) return;
  report.add(Fault::out_of_range, low.span,
             fmt::format("`{}` must be {} `{}`, which is {}", low.key, strictly ? "below" : "at most", high.key,
                         ticked(high.text)),
             {.note = fmt::format("`{}` is set on line {}", high.key, high.span.line)});
}

std::vector<KindCount> read_counts(const Value& counts, const Source& source) {
  std::vector<Value*> written = counts.items();
  std::ranges::sort(written, {}, [](const Value* row) { return std::pair(row->span.line, row->span.column); });
  std::vector<KindCount> rows;
  for (const Value* row : written) {
    if (row->usable()) rows.push_back({source.id<KindId>(Subject::enemy, row->key), row->number});
  }
  return rows;
}

When read_when(const Value& when, const Source& source) {
  require_order(when["from_s"], when["until_s"], true, source.report);
  require_order(when["min_stage"], when["max_stage"], false, source.report);
  require_order(when["min_players"], when["max_players"], false, source.report);
  When read;
  read.time.min = number<Millis>(when["from_s"]);
  if (when["until_s"].usable()) read.time.max = number<Millis>(when["until_s"]) - Millis{1};
  read.stage_number = {number(when["min_stage"]), number(when["max_stage"], limits::stage_number)};
  read.players = {number(when["min_players"]), number(when["max_players"], limits::players)};
  if (when["difficulty"].usable())
    read.difficulties = read_set<DifficultyId>(Subject::difficulty, when["difficulty"], source);
  for (const Value* row : when["meters"].items()) {
    if (!row->usable()) continue;
    const Value& bounds = *row;
    require_order(bounds["at_least"], bounds["at_most"], false, source.report);
    read.meters.push_back({source.id<MeterId>(Subject::meter, row->key),
                           {number(bounds["at_least"]), number(bounds["at_most"], limits::meter)}});
  }
  return read;
}

void require_cost(KindId kind, std::string_view buyer, const Source& source) {
  const Value& enemy = source.enemy(kind);
  if (!enemy["cost"].absent()) return;
  source.report.add(Fault::missing_field, enemy.key_span, ticked(enemy.key) + " can be bought, so it needs `cost`",
                    {ticked(buyer) + " lists it", "add `cost`; it may be 0"});
}

} // namespace muster::content::resolve

#include "source.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

namespace muster::content::resolve {

void require_rising(const Value& rows, Report& report) {
  const Value* before = nullptr;
  for (const Value* row : rows.items()) {
    if (!row->usable()) continue;
    const Value& from = *row->children[0];
    if (before != nullptr && before->usable() && from.usable() && from.number <= before->number) {
      report.add(Fault::out_of_range, from.span, "the rows must rise",
                 {.note = "the row before starts at " + ticked(before->text)});
    }
    before = &from;
  }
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
             {.note = fmt::format("`{}` is set {}", high.key, report.at(high.span))});
}

} // namespace muster::content::resolve

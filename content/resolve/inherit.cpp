#include "inherit.hpp"

#include "content/capacity.hpp"
#include "cycles.hpp"

#include <fmt/core.h>

namespace muster::content::resolve {
namespace {

/// Returns how many values the heir gained.
std::size_t take_fields(Value& heir, const Value& parent) {
  std::vector<Value*> gained;
  std::size_t size = 0;
  for (Value* member : parent.children) {
    if (heir.find(member->key) != nullptr) continue;
    gained.push_back(member);
    size += member->size;
  }
  heir.children.insert(heir.children.end(), gained.begin(), gained.end());
  json::sort_members(heir);
  heir.incomplete = parent.incomplete;
  return size;
}

} // namespace

std::optional<std::vector<std::size_t>> inherit(const Value& table, const Roster& roster, std::string_view field,
                                                std::string_view verb, Report& report) {
  const std::vector<Value*>& rows = table.items();
  std::vector<std::vector<Link>> links(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Value& parent = (*rows[row])[field];
    if (parent.usable()) links[row].push_back({roster.rows.at(parent.text), parent.span});
    // Until its parent has been taken in, which never happens in a cycle.
    rows[row]->incomplete = !parent.absent();
  }
  std::vector<std::size_t> order =
      targets_first(links, roster, verb, fmt::format("remove `{}` from one of them", field), report);
  std::size_t inherited = 0;
  for (const std::size_t row : order) {
    if (links[row].empty() || rows[links[row][0].to]->broken) continue;
    inherited += take_fields(*rows[row], *rows[links[row][0].to]);
    if (inherited <= capacity::expansion) continue;
    report.add(Fault::out_of_range, links[row][0].span,
               fmt::format("`{}` copies more than {} values in all", field, capacity::expansion),
               {.help = "split the pack, or inherit shorter lists"});
    return std::nullopt;
  }
  return order;
}

} // namespace muster::content::resolve

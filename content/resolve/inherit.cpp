// Inheritance between the rows of a table: `variant_of` and `extends`.
#include "content/capacity.hpp"
#include "cycles.hpp"
#include "resolve.hpp"

#include <fmt/format.h>

namespace muster::content::resolve {
namespace {

/// Returns how many values the row gained.
std::size_t take_fields(Value& child, const Value& parent) {
  std::vector<Value*> gained;
  std::size_t size = 0;
  for (Value* member : parent.children) {
    if (child.find(member->key) != nullptr) continue;
    gained.push_back(member);
    size += member->size;
  }
  child.children.insert(child.children.end(), gained.begin(), gained.end());
  child.size += size;
  json::sort_members(child);
  child.incomplete = parent.incomplete;
  return size;
}

} // namespace

std::optional<std::vector<std::size_t>> inherit(const Value& table, const NameTable& defined, std::string_view field,
                                                std::string_view verb, Report& report) {
  const std::vector<Value*>& rows = table.items();
  std::vector<std::vector<Link>> links(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Value& parent = (*rows[row])[field];
    if (parent.usable()) links[row].push_back({defined.rows.at(parent.text), parent.span});
    // The row stays incomplete until it takes its parent's fields, which never happens in a cycle.
    rows[row]->incomplete = !parent.absent();
  }
  std::vector<std::size_t> order =
      targets_first(links, defined, verb, fmt::format("remove `{}` from one of them", field), report);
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

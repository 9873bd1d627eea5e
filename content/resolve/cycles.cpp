#include "cycles.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

#include <span>

namespace muster::content::resolve {
namespace {

struct Visit {
  std::size_t row = 0;
  std::size_t next_link = 0;
};

/// Names the rows of a cycle, starting and ending with its last row.
std::string describe_loop(std::span<const Visit> loop, const NameTable& defined) {
  constexpr std::size_t most_shown = 6;
  const std::string start = ticked(defined.names[loop.back().row]);
  std::string text = "the cycle is " + start;
  for (std::size_t index = 0; index + 1 < loop.size() && index < most_shown; ++index) {
    text += " -> " + ticked(defined.names[loop[index].row]);
  }
  if (loop.size() > most_shown + 1) text += fmt::format(" -> {} more", loop.size() - most_shown - 1);
  return text + " -> " + start;
}

} // namespace

std::vector<std::size_t> targets_first(const std::vector<std::vector<Link>>& links, const NameTable& defined,
                                       std::string_view verb, std::string_view help, Report& report) {
  std::vector<std::size_t> order;
  std::vector<bool> seen(links.size());
  std::vector<std::optional<std::size_t>> place_on_path(links.size());
  std::vector<Visit> path;
  const auto enter = [&](std::size_t row) {
    if (seen[row]) return;
    seen[row] = true;
    place_on_path[row] = path.size();
    path.push_back({row});
  };
  for (std::size_t start = 0; start < links.size(); ++start) {
    enter(start);
    while (!path.empty()) {
      const std::size_t row = path.back().row;
      if (path.back().next_link == links[row].size()) {
        order.push_back(row);
        place_on_path[row].reset();
        path.pop_back();
        continue;
      }
      const Link link = links[row][path.back().next_link++];
      if (const std::optional<std::size_t> place = place_on_path[link.to]) {
        report.add(Fault::cycle, link.span, fmt::format("{} {} itself", ticked(defined.names[row]), verb),
                   {describe_loop(std::span(path).subspan(*place), defined), std::string(help)});
      }
      enter(link.to);
    }
  }
  return order;
}

} // namespace muster::content::resolve

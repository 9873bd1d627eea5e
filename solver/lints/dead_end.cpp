// `dead-end`: a procedural draw that can end below the minimum size, and so buy nothing.
#include "passes.hpp"
#include "solver/bounds/group_search.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

/// "`grunt`, then 3 x `gunner`".
std::string order_words(const Pack& pack, const std::vector<const Offer*>& order) {
  std::string words;
  for (auto first = order.begin(); first != order.end();) {
    const auto last =
        std::find_if(first, order.end(), [&](const Offer* offer) { return offer->kind != (*first)->kind; });
    words += fmt::format("{}{}{}", words.empty() ? "" : ", then ",
                         last - first > 1 ? fmt::format("{} x ", last - first) : "",
                         ticked(pack.kinds[(*first)->kind].name));
    first = last;
  }
  return words;
}

} // namespace

void lint_dead_end(const LiveChoices& level, CoreFinder& cores, Findings& findings) {
  const ProfileModel& model = level.model;
  // A dead entry has a finding already, and is not blamed for a dead end as well.
  std::vector<bool> is_live(model.profile.pool.size());
  for (const Choice choice : level.live) {
    if (choice.mode != Mode::premade) is_live[choice.index] = true;
  }
  std::vector<const Offer*> members;
  for (const Offer& offer : model.entries) {
    if (is_live[offer.choice.index]) members.push_back(&offer);
  }
  const std::optional<Stranding> stranding = find_stranding(model, members);
  if (!stranding) return;

  const Int size = std::ssize(stranding->order);
  const std::string when = describe(model, stranding->window);
  Finding finding{
      "dead-end", Severity::warning, findings.locations().find(levelled_field(model, "group_size")),
      fmt::format("a procedural group can strand at {} of its {} members", size, model.profile.group_size.min)};
  finding.notes.push_back(fmt::format("draw {}{}{}: nobody can join, even with a full bank and an empty field",
                                      order_words(model.pack, stranding->order), when.empty() ? "" : " ", when));
  const Obstacles core = cores.minimised(model, {stranding->order, size + 1, stranding->window}, stranding->obstacles);
  explain(finding, model, core, findings, "with one more it", "at least ");
  finding.help = fmt::format("lower the minimum of `group_size` to {}, or {}", size, first_remedy(finding.help));
  findings.add(std::move(finding), &model.profile);
}

} // namespace muster::solver

#include "breaches.hpp"

#include "cli/explain/explanations.hpp"
#include "content/text.hpp"
#include "solver/questions/cap_advice.hpp"

#include <fmt/format.h>

namespace muster::cli {
namespace {

std::string_view way_to_keep(const properties::Concession& concession) {
  if (!concession.remedy.empty()) return concession.remedy;
  switch (concession.guarantee) {
  case Guarantee::safe_placement: return "remove the `anchor`, or put the group in a cue";
  case Guarantee::earned_space: return "let cadence and phases follow only meters that kills do not feed";
  default: return "follow only meters that move by `drift` or `per_stage`";
  }
}

/// A breach does not tell which of the fields that give the guarantee up was at work, so the advice counts the others.
solver::Advice advice_on_concessions(const Pack& pack, Guarantee guarantee) {
  std::vector<properties::Concession> all = properties::concessions_of(pack);
  std::erase_if(all, [&](const properties::Concession& one) { return one.guarantee != guarantee; });
  if (all.empty()) return {};
  const std::string others =
      all.size() > 1 ? fmt::format("; it is one of {} fields that give this up", all.size()) : "";
  return {content::printable(all.front().cause) + others, fix_of(all.front()), all.front().field};
}

} // namespace

std::string fix_of(const properties::Concession& concession) {
  return fmt::format("{}, or waive `{}` with a reason", way_to_keep(concession), promise_of(concession.guarantee).id);
}

void BreachAdviser::follow(const engine::Line& line) {
  splitter_ = solver::largest_splitter(document_->pack, splitter_, line.out);
}

solver::Advice BreachAdviser::advice_on(std::string_view id, const Snapshot& state) const {
  const std::optional<Guarantee> guarantee = find_guarantee(id);
  if (!guarantee) return {};
  solver::Advice advice = guarantee == Guarantee::hard_cap && state.stage
                              ? solver::what_breaks_the_cap(document_->pack, state, splitter_)
                              : advice_on_concessions(document_->pack, *guarantee);
  if (advice.cause.empty()) {
    const Explanation& general = *find_explanation(id);
    return {std::string(general.reason), std::string(general.fix)};
  }
  const content::FileNames& files = document_->locations.files();
  advice.help += fmt::format(" ({}{})", content::line_words(files, document_->locations.find(advice.field)),
                             files.size() > 1 ? "" : " of the pack");
  return advice;
}

std::string cause_and_fix_text(const std::string& cause, const std::string& fix) {
  return (cause.empty() ? "" : "  = note: " + content::printable(cause) + '\n') +
         (fix.empty() ? "" : "  = help: " + content::printable(fix) + '\n');
}

} // namespace muster::cli

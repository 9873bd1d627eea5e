// `cannot-arrive`: a group so long that its last members expire before the stagger lets them be born.
#include "passes.hpp"
#include "solver/bounds/group_search.hpp"
#include "solver/model/offers.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

/// The size of the smallest group of the choice that is too long for the queue, if the profile can buy one.
std::optional<Int> overlong_size(const ProfileModel& model, Choice choice, Int births) {
  if (choice.mode == Mode::premade) {
    const Int size = smallest_price(model.pack, model.profile, choice).bodies.count;
    return size > births ? std::optional(size) : std::nullopt;
  }
  const PoolEntry& entry = model.profile.pool[choice.index];
  const Range<Int> sizes = choice.mode == Mode::single ? entry.group_size : model.profile.group_size;
  const Int size = std::max(sizes.min, births + 1);
  if (size > sizes.max) return std::nullopt;
  if (choice.mode == Mode::single) {
    return obstacles_to(model, choice, {{entry.kind, size}}).empty() ? std::optional(size) : std::nullopt;
  }
  OfferDraft group = draft_in(model);
  Obstacles unused;
  Int budget = search_budget(model);
  return complete(model, group, size, unused, budget) == Completion::found ? std::optional(size) : std::nullopt;
}

Finding overlong(const Pack& pack, content::Span span, Int size, std::string_view up_to, const Findings& findings) {
  const Arrival& arrival = pack.arrival;
  const Int births = most_births_per_purchase(pack);
  return {
      "cannot-arrive",
      Severity::warning,
      span,
      fmt::format("only {} of a group of {}{} can be born before it expires", births, up_to, size),
      {findings.cite(fmt::format("births are {} s apart", format_seconds(arrival.stagger)), {"arrival", "stagger_s"}),
       findings.cite(
           fmt::format("a member that has waited more than {} s is cancelled", format_seconds(arrival.expiry)),
           {"arrival", "expiry_s"})},
      fmt::format("keep the group to {}, raise `expiry_s` to {}, or lower `stagger_s`", counted(births, "member"),
                  format_seconds(arrival.stagger * (size - 1)))};
}

void report_overlong(const ProfileModel& model, Choice choice, Int size, Findings& findings) {
  const Profile& profile = model.profile;
  const FieldPath field = size_field_of(model, findings.locations(), choice);
  const bool premade = choice.mode == Mode::premade;
  if (!premade) size = (choice.mode == Mode::single ? profile.pool[choice.index].group_size : profile.group_size).max;
  const content::Span span = premade ? findings.locations().find_key(field) : findings.locations().find(field);
  findings.add(overlong(model.pack, span, size, premade ? "" : "up to ", findings), &profile);
}

} // namespace

void lint_cannot_arrive(const LiveChoices& level, Findings& findings) {
  const ProfileModel& model = level.model;
  const Int births = most_births_per_purchase(model.pack);
  bool searched = false;
  for (const Choice choice : level.live) {
    // One search covers every lead.
    if (choice.mode == Mode::procedural && std::exchange(searched, true)) continue;
    if (const auto size = overlong_size(model, choice, births)) report_overlong(model, choice, *size, findings);
  }
}

void lint_overlong_summons(const Pack& pack, const StageModel& stage, Findings& findings) {
  for (const SummonWindow& summon : stage.summons) {
    const Template& group = pack.templates[summon.premade];
    const Int size = demand_of(pack, group.members).price.bodies.count;
    if (size <= most_births_per_purchase(pack)) continue;
    Finding finding =
        overlong(pack, findings.locations().find_key({"templates", group.name, "members"}), size, "", findings);
    finding.message += fmt::format(" when {} is summoned", ticked(group.name));
    findings.add(std::move(finding));
  }
}

} // namespace muster::solver

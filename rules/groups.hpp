// Which procedural groups can be drawn: who may join one, with what weight, and a walk over them all.
#pragma once

#include "fit.hpp"

#include <vector>

namespace muster {

/// A procedural group that is being drawn. It grows and shrinks in place, which keeps a search of a large pool quick.
class Draft {
public:
  Draft(const Pack& pack, Room room) : pack_(&pack), room_(std::move(room)), sides_(pack.exclude.size()) {}

  /// The first exclusion that keeps the kind out, if any does.
  [[nodiscard]] std::optional<std::size_t> exclusion_against(KindId kind) const;

  /// Why the group would not fit its room with one more of the kind, if it would not.
  [[nodiscard]] std::optional<Misfit> misfit_with(KindId kind) const;

  [[nodiscard]] bool takes(KindId kind) const { return !exclusion_against(kind) && !misfit_with(kind); }

  /// For each pool entry, its weight in the draw of the next member: its share (see `pool_shares`) times each
  /// preference that applies, or 0 if it cannot join.
  [[nodiscard]] std::vector<Int> follower_weights(const Profile& profile, std::vector<Int> shares) const;

  void add(KindId kind, Int copies = 1);
  void remove_last();

  [[nodiscard]] const std::vector<KindId>& members() const { return members_; }
  [[nodiscard]] Int size() const { return std::ssize(members_); }
  [[nodiscard]] const Demand& demand() const { return demand_; }

private:
  void count(KindId kind, Int change);

  const Pack* pack_;
  Room room_;
  std::vector<KindId> members_;
  Counts kinds_; ///< the members by kind
  Demand demand_;
  std::vector<Sides<Int>> sides_; ///< for each of the pack's exclusions
};

/// Walks depth first over the groups that `group` can grow into. Whether a group is legal does not depend on the order
/// in which it was drawn, so each is met once, with its members in the order of `candidates`.
///
/// `group` is a `Draft`, or a type that adds conditions to one and has the same `takes`, `add` and `remove_last`.
/// `next_from(i)` gives the first candidate from `i` on that is worth trying: `candidates.size()` if there is none, and
/// nothing to end the walk with the group as it stands. `visit(i)` is called when candidate `i` has joined, and says
/// whether the group should grow further.
template <class Group, class Candidate>
void for_each_group(Group& group, const std::vector<Candidate>& candidates, auto next_from, auto visit) {
  std::vector<std::size_t> path;
  for (std::size_t from = 0; const std::optional<std::size_t> next = next_from(from);) {
    if (*next == candidates.size()) {
      if (path.empty()) return;
      from = path.back() + 1;
      path.pop_back();
      group.remove_last();
    } else if (group.takes(candidates[*next])) {
      group.add(candidates[*next]);
      path.push_back(*next);
      from = visit(*next) ? *next : candidates.size();
    } else {
      from = *next + 1;
    }
  }
}

} // namespace muster

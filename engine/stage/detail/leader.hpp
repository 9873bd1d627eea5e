// Whether a later member of a group has a short route to its leader, the group's first birth.
#pragma once

#include "workspace.hpp"

#include <functional>

namespace muster::stage {

/// Routes end at one meeting point, so followers of one shape are also together with each other. That is the leader's
/// own place, or the ground under a flyer. Where the follower cannot be there, as in a passage that is too narrow for
/// it, the leader comes out to the nearest place where it can, and both ways count.
class Leader {
public:
  /// Whether the follower could be born on the island of that floor.
  using Usable = std::function<bool(const NavPoint&)>;

  /// `request` must have a leader, and must outlive this.
  Leader(Workspace& work, const PlacementRequest& request, Usable usable);

  /// Whether a follower at `at`, over `floor`, has a short route.
  bool is_close(const NavPoint& floor, Vec at);

  /// True once it is known that there is no meeting point, so that no point can be close.
  [[nodiscard]] bool is_cut_off() const { return searched_ && !meeting_; }

private:
  struct Meeting {
    NavPoint point; ///< for a flyer it is in the air, and its polygon is not read
    float way = 0;  ///< the length of the leader's way to it
  };

  std::optional<Meeting> meet_at_leader();
  std::optional<Meeting> meet_nearby();
  float way_between(const Body& body, Vec from, Vec to, float limit);

  Workspace& work_;
  const PlacementRequest& request_;
  Usable usable_;
  const Body& follower_;
  const Body& leader_;
  Vec at_;
  bool searched_ = false;
  std::optional<Meeting> meeting_;
};

} // namespace muster::stage

// A procedural group as the model draws it, and the obstacles that keep a group from being bought.
// The rules decide what fits and who is excluded. The model adds that all members must be on offer at one moment, and
// that the bank must have had time to fill by then.
#pragma once

#include "rules/groups.hpp"
#include "window.hpp"

#include <functional>
#include <map>

namespace muster::solver {

/// A field of the pack that keeps a group from being bought. An explanation prefers the later types.
struct Obstacle {
  enum class Type { entry_when, template_when, income, max_alive, exclusion, room, ceiling };

  Type type = Type::ceiling;
  std::size_t index = 0; ///< of the choice or the rule

  bool operator<(const Obstacle& other) const { return type != other.type ? type < other.type : index < other.index; }
};

/// By how much a group misses, in millionths of a credit, slots or members. Some obstacles have no such figure.
struct Shortfall {
  Int needed = 0;
  Int available = 0;
};

struct Refusal {
  Obstacle obstacle;
  Shortfall shortfall{};
};

/// For each obstacle, the shortfall of the group that came nearest.
using Obstacles = std::map<Obstacle, Shortfall>;

void record(Obstacles& obstacles, const Refusal& refusal);

Obstacle when_obstacle(const Offer& offer);

/// Why the group does not fit the room, or costs more than the `funds` that can have been earned. Absent if it fits.
std::optional<Refusal> refusal_of(const Pack& pack, const Room& room, const Demand& demand, Credits funds);

class OfferDraft {
public:
  /// The most that the bank can hold during a window.
  using Funds = std::function<Credits(const Window&)>;

  /// Without `funds`, the bank is always full.
  OfferDraft(const Pack& pack, const Room& room, const Window& open, Funds funds = {});

  /// Why the entry cannot join. Absent if it can.
  [[nodiscard]] std::optional<Refusal> refusal(const Offer& entry) const;

  /// Why a group of that price could not be bought during this group's window.
  [[nodiscard]] std::optional<Refusal> refusal(const Price<Int>& price) const;

  [[nodiscard]] bool takes(const Offer* entry) const { return !refusal(*entry); }

  /// The same, but it records why not.
  bool takes(const Offer& entry, Obstacles& obstacles) const;

  /// Records the refusal, and the `when` of each member if those have a part in it.
  void blame(Obstacles& obstacles, const Refusal& refusal) const;

  /// The entry must stay valid while it is a member.
  void add(const Offer* entry);
  void remove_last();
  void shrink_to(Int size);

  [[nodiscard]] const std::vector<const Offer*>& members() const { return members_; }
  [[nodiscard]] Int size() const { return draft_.size(); }
  [[nodiscard]] const Demand& demand() const { return draft_.demand(); }

  /// When all the members are on offer.
  [[nodiscard]] const Window& window() const { return spans_.back().window; }

  /// How many more members a `max_alive` rule lets in.
  [[nodiscard]] Int places_left(std::size_t rule) const;

private:
  struct Span {
    Window window;
    Credits funds;
  };

  [[nodiscard]] Span narrowed_by(const Offer& entry) const;
  void record_when(Obstacles& obstacles, const Offer& entry) const;

  const Pack& pack_;
  Room room_;
  Funds funds_;
  Draft draft_;
  std::vector<const Offer*> members_;
  std::vector<Span> spans_; ///< for the empty group, and then after each member
};

} // namespace muster::solver

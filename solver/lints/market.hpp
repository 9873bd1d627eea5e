// What one profile can buy with nobody else alive, over all circumstances at once, and what stops it buying more.
#pragma once

#include "content/capacity.hpp"
#include "content/question.hpp"
#include "rules/company.hpp"
#include "rules/counts.hpp"
#include "rules/offer.hpp"
#include "solver/search/meters.hpp"

#include <bitset>
#include <map>

namespace muster::solver {

/// A box of circumstances.
struct Occasion {
  Range<Millis> time;
  Range<Int> stage_number;
  Range<Int> players;
  std::bitset<content::capacity::difficulties> difficulties;
  MeterBox meters{};

  bool operator==(const Occasion&) const = default;
};

Occasion meet(const Occasion& a, const Occasion& b);
bool is_empty(const Occasion& occasion);

/// A choice with one of its kinds, and its `when` within what the market allows.
struct Ware {
  Choice choice;
  KindId kind{};
  Occasion occasion;
};

struct Market {
  const Pack& pack;
  const Profile& profile;        ///< at one level
  Occasion open;                 ///< from the first opportunity, and within the scope
  Int room = 0;                  ///< slots
  Counts taken;                  ///< for each `max_alive` rule, the places that are never free
  bool full_bank = false;        ///< the ceiling binds, but the income does not
  std::vector<Ware> wares;       ///< the distinct procedural members with a weight, the cheapest first
  std::optional<Millis> lasts{}; ///< from each start, until a successor is surely due
};

/// One for each of the profile's levels within the scope.
std::vector<Market> markets_of(const Pack& pack, ProfileId profile, const content::Scope& scope);

/// How long after its start a successor is surely due, in every setting.
std::optional<Millis> surely_ends_after(const Pack& pack, const Profile& profile);

/// For a fight against any of `bosses`. It lasts only while one of the family lives, and that one takes a slot and its
/// places under `max_alive`.
void make_way_for(Market& market, const std::vector<Boss>& bosses);

Ware ware_of(const Market& market, Choice choice);

/// Whether its own weight and its category's are positive. Its mode's is not looked at.
bool has_weight(const Market& market, Choice choice);

/// The stage number and difficulty that earn the most, at the occasion's last moment. Its players are the market's
/// richest, since they may come and go before a purchase. It has no meters.
Circumstances richest_in(const Market& market, const Occasion& occasion);

/// The most that the bank can hold during the occasion, which is not empty.
Credits funds_in(const Market& market, const Occasion& occasion);

/// A field that keeps a group from being bought. Explanations drop the earlier types first.
struct Obstacle {
  enum class Type { entry_when, template_when, income, max_alive, exclusion, room, ceiling };

  Type type = Type::ceiling;
  std::size_t index = 0; ///< of the choice or the rule

  bool operator<(const Obstacle& other) const { return type != other.type ? type < other.type : index < other.index; }
};

/// In credits' millionths, slots or members, where the obstacle has a measure.
struct Shortfall {
  Int needed = 0;
  Int available = 0;
};

struct Refusal {
  Obstacle obstacle;
  Shortfall shortfall{};
};

/// Each with the shortfall that needs the least.
using Obstacles = std::map<Obstacle, Shortfall>;

void record(Obstacles& obstacles, const Refusal& refusal);

/// Records the ware's `when`, unless it always holds.
void record_when(Obstacles& obstacles, const Market& market, const Ware& ware);

/// Why the market has no room or no credits for the order, if it has not.
std::optional<Refusal> refusal_of(const Market& market, const Price<Int>& order, Credits funds);

/// What stops a single-mode group or a template with these members. Empty if it can be bought.
Obstacles obstacles_to(const Market& market, Choice choice, const std::vector<KindCount>& members);

/// A procedural group that grows and shrinks in place, which is what makes a search over large pools quick.
class Gathering {
public:
  explicit Gathering(const Market& market);

  [[nodiscard]] std::optional<Refusal> refusal(const Ware& ware) const;

  /// Whether the ware may join. If not, it records why.
  bool takes(const Ware& ware, Obstacles& obstacles) const;

  /// Records the refusal, and the `when` of every member if those have a part in it.
  void blame(Obstacles& obstacles, const Refusal& refusal) const;

  /// The ware must outlive its stay.
  void add(const Ware& ware);
  void shrink_to(Int size);

  [[nodiscard]] const Market& market() const { return market_; }
  [[nodiscard]] const std::vector<const Ware*>& members() const { return members_; }
  [[nodiscard]] Int size() const { return std::ssize(members_); }
  [[nodiscard]] const Price<Int>& order() const { return totals_.back().order; }
  [[nodiscard]] const Occasion& occasion() const { return totals_.back().occasion; }
  [[nodiscard]] Credits funds() const { return totals_.back().funds; }
  [[nodiscard]] Int places_left(std::size_t max_alive_rule) const { return places_[max_alive_rule]; }

private:
  struct Totals {
    Price<Int> order;
    Occasion occasion;
    Credits funds;
  };

  [[nodiscard]] Credits funds_within(const Occasion& narrower) const;
  void count(const Kind& kind, Int change);

  const Market& market_;
  std::vector<const Ware*> members_;
  std::vector<Totals> totals_; ///< of nobody, and then after each member
  std::vector<Int> places_;
  Company company_;
};

} // namespace muster::solver

// The questions that `ask` answers, and that a pack's `expect` makes `check` enforce.
#pragma once

#include "rules/ids.hpp"
#include "rules/names.hpp"
#include "rules/pack.hpp"

#include <optional>
#include <variant>

namespace muster::content {

/// Narrows a question. For an absent part, each question either ranges over every value or has a default.
struct Scope {
  std::optional<ProfileId> profile;
  std::optional<StageId> stage;
  std::optional<Int> stage_number;
  std::optional<Int> players;
  std::optional<DifficultyId> difficulty;
};

/// The most enemies that can live at once.
struct CapQuestion {
  std::optional<LabelId> of;
};

/// The most purchased births in a window of one stage, ends included.
struct BurstQuestion {
  Millis window;
  bool after_boss = false;
};

/// Where a time is counted from.
enum class Since { run, stage };
constexpr auto names(Since /*since*/) { return words("run", "stage"); }

/// The first moment at which `count` enemies with a label can be alive.
struct EarliestQuestion {
  LabelId of{};
  Int count = 1;
  Since since = Since::run;
};

/// Whether one purchased group can hold a member with each label.
struct TogetherQuestion {
  LabelId first{};
  LabelId second{};
};

using Question = std::variant<CapQuestion, BurstQuestion, EarliestQuestion, TogetherQuestion>;

/// The answer must lie within the bounds: a count, milliseconds for `earliest`, or 1 and 0 for `together`'s yes and no.
struct Expectation {
  Question question;
  Scope scope;
  std::optional<Int> at_least;
  std::optional<Int> at_most;
  bool all_settings =
      false;           ///< an `earliest` must hold for each party size, difficulty and stage that `scope` leaves open
  std::size_t row = 0; ///< its place in `expect`
};

/// What can be measured of one match. docs/chance.md defines each.
enum class Measure { first, silence, rest, alive, births, spent, neglect, wasted };
constexpr auto names(Measure /*measure*/) {
  return words("first", "silence", "rest", "alive", "births", "spent", "neglect", "wasted");
}

constexpr bool is_time(Measure measure) {
  return measure == Measure::first || measure == Measure::silence || measure == Measure::rest ||
         measure == Measure::neglect;
}

inline constexpr Int longest_match_minutes = 1440;

/// The share of quick matches whose measure lies within the bounds, ends included.
struct ChanceQuestion {
  Measure measure{};
  std::optional<LabelId> of;
  std::optional<Int> at_least; ///< thousandths of the measure's unit
  std::optional<Int> at_most;
  Millis length{600'000};
  Millis stage_time{240'000};
  Factor skill = unit_factor;
  bool onward = false; ///< the match goes on through the later stages, and does not stay in its own
};

/// The share must be at least `chance`, for each party size, difficulty and stage that `scope` leaves open.
struct ExpectedChance {
  ChanceQuestion question;
  Scope scope;
  Factor chance;
  std::size_t row = 0; ///< its place in `expect`
};

std::vector<LabelId> labels_of(const Question& question);

/// The names in it that a waiver's `for` may give.
std::vector<std::string> subjects_of(const Pack& pack, const Expectation& expected);
std::vector<std::string> subjects_of(const Pack& pack, const ExpectedChance& expected);

} // namespace muster::content

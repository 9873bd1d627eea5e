// All that `diff` finds out about two versions of a pack.
#pragma once

#include "cli/card/card.hpp"
#include "content/document.hpp"

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace muster::cli {

template <class T> struct Both {
  T before{};
  T after{};
};

struct Version {
  parts::PackFiles files;
  content::Document document;
  std::string text; ///< as one file
  Card card{};
};

using Packs = Both<const Pack*>;

enum class Topic { field, verdict, finding, content, peak, burst, earliest, odds };

constexpr auto names(Topic) {
  return words("field", "verdict", "finding", "content", "peak", "burst", "earliest", "odds");
}

/// The part of a stage: before, during or after its boss fight. `diff`'s JSON calls this `phase`.
enum class Phase { before_boss, boss, after_boss };

constexpr auto names(Phase) { return words("before_boss", "boss", "after_boss"); }

inline constexpr std::array all_phases{Phase::before_boss, Phase::boss, Phase::after_boss};

/// A scope given by names, because ids can differ between versions. An absent field defaults as in `ask`.
struct Setting {
  std::optional<std::string> stage{};
  Phase phase = Phase::before_boss;
  std::optional<Int> stage_number{};
  std::optional<Int> players{};
  std::optional<std::string> difficulty{};
  std::optional<Int> at_ms{};
  std::optional<std::string> profile{}; ///< one that runs within the phase, other than the one that begins it
  std::map<std::string, Int> meters{};  ///< only the meters that are not at their starting value

  [[nodiscard]] auto fields() const {
    return std::tie(stage, phase, stage_number, players, difficulty, at_ms, profile, meters);
  }
  bool operator==(const Setting&) const = default;
  // libc++ 16 has no `<=>` for maps and optionals.
  bool operator<(const Setting& other) const { return fields() < other.fields(); }
};

/// One version's value: nothing (the version lacks the thing), a word, a bracket or a chance.
using Figure = std::variant<std::monostate, std::string, Range<Int>, double>;

struct Change {
  Topic topic{};
  std::string kind; ///< within the topic, such as "guarantee", "enemy" or a mode
  std::string name;
  std::string subject; ///< for a reader, and printable
  Both<Figure> figures{};
  Setting setting{};
};

/// `first` is the time to a tier's first birth where there is one, and `met` the share of matches in which there is.
enum class Pace { births, mean_alive, peak_alive, silence, first, met };

constexpr auto names(Pace) { return words("births", "mean_alive", "peak_alive", "silence", "first", "met"); }

/// A figure of quick matches that moved beyond chance.
struct PaceChange {
  Pace figure{};
  std::string tier;   ///< for `first` and `met`
  Both<double> means; ///< over the matches; infinite for a `first` that no match has
  Setting setting;
};

/// How far it moved, from 0 to 1.
double size_of(const PaceChange& change);

struct ChangedFile {
  std::string path;
  bool is_of_base = false;
};

struct Comparison {
  Both<std::string> paths;
  std::vector<ChangedFile> files; ///< only between revisions
  Both<Result> verdicts;
  bool identical = false;      ///< the compiled packs are equal, which ignores `expect` and `waive`
  std::vector<Change> changes; ///< by topic
  std::vector<std::string> caveats;
  std::vector<PaceChange> pace;
  std::string paced; ///< which quick matches were played; empty if none were
};

/// What has become of a pack since a revision. One that is `mended` was malformed then, so there is nothing to compare.
enum class Fate { unchanged, changed, added, removed, mended, malformed };

constexpr auto names(Fate) { return words("unchanged", "changed", "added", "removed", "mended", "malformed"); }

struct Reviewed {
  std::string path;
  Fate fate{};
  std::optional<Result> verdict{}; ///< if it was checked
  std::optional<Comparison> comparison{};
};

} // namespace muster::cli

// What the lints share: the list of findings, and the means to word one.
#pragma once

#include "content/finding.hpp"
#include "content/text.hpp"
#include "lints.hpp"
#include "solver/questions/obstacle_advice.hpp"
#include "solver/witness/scene.hpp"

#include <set>
#include <tuple>

namespace muster::solver {

using content::FieldPath;
using content::Finding;
using content::format_seconds;
using content::Severity;
using content::ticked;

/// How to show a finding. Without a watcher there is nothing to show.
struct Demonstration {
  Scene scene{};
  Watcher watcher{};
};

/// Collects findings. A finding that several profiles inherit is kept once, and names them all.
class Findings {
public:
  explicit Findings(const content::Locations& locations) : locations_(locations) {}

  [[nodiscard]] const content::Locations& locations() const { return locations_; }

  /// The text, and then the field's line if the pack sets it.
  [[nodiscard]] std::string cite(const std::string& text, const content::FieldPath& field) const;

  /// With a profile, the message is finished with "in profile ...".
  void add(content::Finding finding, const Profile* profile = nullptr, Demonstration demonstration = {});

  /// The first few findings of each code are played, if there is anywhere to keep the runs.
  std::vector<content::Finding> in_order(const Pack& pack, const KeepRun& keep) &&;

private:
  struct Entry {
    content::Finding finding;
    std::vector<std::string_view> profiles{};
    std::vector<Demonstration> demonstrations{}; ///< tried in turn
  };

  const content::Locations& locations_;
  std::map<std::tuple<content::Start, std::string, std::string, std::vector<std::string>>, Entry> entries_;
};

/// Reports the fields that are idle wherever they are used. Profiles that inherit a field share its place, so one use
/// is enough for them all. `part` tells apart several things that are written in one place.
class Tally {
public:
  explicit Tally(Findings& findings, const char* code = "unused", Severity severity = Severity::warning)
      : findings_(findings), code_(code), severity_(severity) {}

  void in_use(const FieldPath& field, const std::string& part = "");

  /// The first message and advice for a place are kept. A waiver may name what the message does, or a subject.
  void idle(const FieldPath& field, const std::string& message, const Advice& advice,
            const std::vector<std::string>& subjects = {}, const std::string& part = "");

  void report();

private:
  using Key = std::pair<content::Start, std::string>;

  Findings& findings_;
  const char* code_;
  Severity severity_;
  std::set<Key> used_;
  std::map<Key, Finding> idle_;
};

inline FieldPath operator/(FieldPath path, std::string step) {
  path.push_back(std::move(step));
  return path;
}

inline FieldPath stage_field(StageId id) { return {"stages", std::to_string(number_of(id))}; }

inline FieldPath encounter_field(StageId id, std::size_t index) {
  return stage_field(id) / "encounters" / std::to_string(index);
}

/// The item of a list of names that is `name`, or else the list.
FieldPath item_named(const content::Locations& locations, const FieldPath& list, std::string_view name);

/// "`a`, `b`, `c` and 4 more".
std::string some_of(const std::vector<std::string_view>& names);

/// Keeps the first few of many notes, and says how many `things` it left out.
void shorten(std::vector<std::string>& notes, std::size_t most, std::string_view things);

/// Where the profile lists the choice.
content::FieldPath listing_of(const Profile& profile, Choice choice);

/// Where the size of the choice's groups is written.
content::FieldPath size_field_of(const ProfileModel& model, const content::Locations& locations, Choice choice);

/// Adds a note for each obstacle, and takes the finding's help from the first. A note begins with `group`, and puts
/// `at_least` before a figure: "such a group costs at least 120, and ...".
void explain(Finding& finding, const ProfileModel& model, const Obstacles& obstacles, const Findings& findings,
             std::string_view group, std::string_view at_least = "");

/// A help of the form "a, or b", without its last alternative.
inline std::string first_remedy(const std::string& help) { return help.substr(0, help.rfind(", or ")); }

} // namespace muster::solver

// The lints' separate passes, and what they share.
#pragma once

#include "blame.hpp"
#include "content/document.hpp"
#include "cores.hpp"
#include "drafts.hpp"

#include <tuple>

namespace muster::solver {

/// Collects findings. One that several profiles inherit is kept once, and names them all.
class Findings {
public:
  explicit Findings(const content::Locations& locations) : locations_(locations) {}

  [[nodiscard]] const content::Locations& locations() const { return locations_; }

  /// The text, and then the field's line if the pack sets it.
  [[nodiscard]] std::string cite(const std::string& text, const content::FieldPath& field) const;

  /// With a profile, the message is finished with "in profile ...".
  void add(content::Finding finding, const Profile* profile = nullptr);

  std::vector<content::Finding> in_order() &&;

private:
  struct Entry {
    content::Finding finding;
    std::vector<std::string_view> profiles;
  };

  const content::Locations& locations_;
  std::map<std::tuple<Int, Int, std::string, std::string, std::vector<std::string>>, Entry> entries_;
};

/// "`a`, `b`, `c` and 4 more".
std::string some_of(const std::vector<std::string_view>& names);

/// Keeps the first few of many notes, and says how many `things` it left out.
void shorten(std::vector<std::string>& notes, std::size_t most, std::string_view things);

/// Where the profile lists the choice.
content::FieldPath listing_of(const Profile& profile, Choice choice);

/// Where the size of the choice's groups is written.
content::FieldPath size_field_of(const Market& market, const content::Locations& locations, Choice choice);

/// Steps for one search of one profile. It grows with the pool, and so does the time.
Int search_budget(const Market& market);

/// Reports `dead-entry`, `empty-profile` and `dead-end` over the levels of one profile. Returns for each level the
/// choices that are not known to be dead. A profile that `may_rest` need list nothing.
std::vector<std::vector<Choice>> lint_entries(const std::vector<Market>& levels, bool may_rest, CoreFinder& cores,
                                              Findings& findings);

/// Cues that never fire or fit, successors that are never due, and meters, anchors, cues and bodies that nothing uses.
void lint_script(const Pack& pack, Findings& findings);

/// Those of `nothing-new` and `falling-attackers` that `warnings` lists.
void lint_ramp(const Pack& pack, const std::vector<std::string>& warnings, Findings& findings);

void report_unused(Findings& findings, const content::FieldPath& field, std::string message, std::string note,
                   std::string help);

void lint_arrivals(const Market& market, const std::vector<Choice>& live, Findings& findings);

/// A choice that its profile gives up on before a drained bank can pay for it.
struct Starved {
  const Profile* profile = nullptr;
  std::string_view name;
  content::FieldPath listing;
  Credits cost;
  Rate rate;
  Millis enough; ///< patience
};

std::vector<Starved> starved_choices(const Market& market, const std::vector<Choice>& live);

/// One finding for each `patience_s` that is too short, however many profiles inherit it.
void report_starved(const std::vector<Starved>& starved, Findings& findings);

/// For each exclusion, whether a template breaks it.
std::vector<bool> lint_templates(const Pack& pack, Findings& findings);

/// `markets` are those of the profiles that a stage uses, at each level.
void lint_unused(const Pack& pack, const std::vector<Market>& markets, std::vector<bool> exclusions_in_use,
                 Findings& findings);

} // namespace muster::solver

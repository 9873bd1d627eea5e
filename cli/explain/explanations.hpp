// The long text of each finding and guarantee. The tests run every example.
#pragma once

#include "rules/names.hpp"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace muster::cli {

/// A small pack for which `check` reports the code, until `wrong` is replaced with `right`.
/// Each field is the text of a value in the pack, and an empty one is left out.
struct PackExample {
  std::string_view include;
  std::string_view population = R"({ "hard_cap": 10 })";
  std::string_view arrival;
  std::string_view enemies = R"({ "grunt": { "cost": 10 } })";
  std::string_view templates;
  std::string_view compatibility;
  std::string_view meters;
  std::string_view anchors;
  std::string_view cues;
  std::string_view explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5, "pool": ["grunt"])"; ///< a profile's
  std::string_view another; ///< the fields of a second profile, named `later`
  std::string_view stages = R"([{ "name": "field", "profile": "explore" }])";
  std::string_view warn;
  std::string_view expect;
  std::string_view waive;
  std::string_view wrong; ///< occurs exactly once in the pack
  std::string_view right;
  bool strict = false; ///< only `check --strict` gives the code
};

/// For a guarantee that no pack can break: parts of one line of a trace, from a faulty director and from the true one.
/// What follows `...` in a part is not quoted from the line.
struct TraceExample {
  std::string_view story;
  std::string_view input;
  std::string_view wrong;
  std::string_view right;
};

enum class Subject { error, warning, guarantee };

constexpr auto names(Subject) { return words("error", "warning", "guarantee"); }

struct Explanation {
  std::string_view code;
  Subject subject = Subject::error;
  std::string_view summary; ///< one lower-case line
  std::string_view reason;
  std::string_view fix;
  std::variant<PackExample, TraceExample> example;
};

std::vector<Explanation> explained_findings();
std::vector<Explanation> explained_hazards();
std::vector<Explanation> explained_guarantees();

/// The errors, the warnings, and then the guarantees in the order of the card.
const std::vector<Explanation>& explanations();

const Explanation* find_explanation(std::string_view code);

std::string failing_pack(const PackExample& example);
std::string fixed_pack(const PackExample& example);

} // namespace muster::cli

// The fields of a pack that `tune` may change.
#pragma once

#include "content/document.hpp"
#include "content/format/shape.hpp"
#include "parts/files.hpp"

#include <set>

namespace muster::cli {

struct Knob {
  content::FieldPath path;
  std::string name; ///< as `diff` and `--vary` spell it
  bool written = false;
  content::format::Number range{};
  std::vector<Int> ends{};            ///< its value, or the two of a range, in thousandths; none if it has no default
  std::vector<std::string> choices{}; ///< the other literals of a word or a flag
  std::string before = "absent";
  bool is_pointed_at = false; ///< by a finding or the solver, or as part of an enemy that the failure is about
  double reluctance = 0;      ///< added to the cost of changing it
};

/// What is known of why a pack fails.
struct Hints {
  std::vector<content::FieldPath> fields; ///< that bind, says the solver
  std::vector<content::Span> spans;       ///< at which findings point
  std::set<LabelId> labels;               ///< that failed expectations are about
  std::set<Int> times;                    ///< their bounds, in ms
};

/// The fields that `vary` names or that lie under what it names, or else the usual ones; the likeliest first. Throws
/// `Unusable` for a name that is no such field.
std::vector<Knob> knobs_of(const parts::PackFiles& pack, const content::Document& document,
                           const std::vector<std::string>& vary, const Hints& hints);

} // namespace muster::cli

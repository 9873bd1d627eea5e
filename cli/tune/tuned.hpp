// What `tune` found, and its reports.
#pragma once

#include "cli/diff/comparison.hpp"

namespace muster::cli {

enum class Mending { not_needed, found, not_found };

constexpr auto names(Mending) { return words("not_needed", "found", "not_found"); }

struct FieldChange {
  std::string field;
  Both<std::string> values; ///< as JSON, or "absent"
};

struct Tuned {
  Both<Card> cards; ///< before, and with the edit
  Mending mending = Mending::not_found;
  std::vector<FieldChange> edit{}; ///< the one found, or else the nearest
  std::string patch{};
  std::vector<std::string> files{}; ///< that the edit changes
  bool edits_base = false;
  Comparison effects{}; ///< only its pace
  std::vector<std::string> fields_tried{};
  Int fields_left_out = 0;
  Int edits_tried = 0;
  std::string obstacle{}; ///< why no edit can do, if that is known
  bool out_of_time = false;
  bool written = false;
};

std::string tuned_text(const Tuned& tuned, bool colour);
std::string tuned_json(const Tuned& tuned);

} // namespace muster::cli

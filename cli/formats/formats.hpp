// The reports of `check`. Each is a whole document, and a pack's text stays text in it.
#pragma once

#include "cli/card/card.hpp"

#include <string>
#include <vector>

namespace muster::cli {

struct TextStyle {
  bool colour = false;
  bool coverage = false; ///< list how often each hard situation was reached
};

std::string text_report(const std::vector<Card>& cards, TextStyle style);
std::string json_report(const std::vector<Card>& cards);

} // namespace muster::cli

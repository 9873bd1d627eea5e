// A small valid pack, and ways to edit it.
#pragma once

#include "content/document.hpp"

#include <string>
#include <string_view>

namespace muster::content {

inline constexpr std::string_view sample = R"({
  "format": 1,
  "name": "sample",
  "population": { "hard_cap": 10 },
  "enemies": {
    "grunt": { "cost": 10 },
    "marksman": { "cost": 25, "role": "sniper" }
  },
  "profiles": {
    "explore": {
      "income_per_s": 2,
      "ceiling": 100,
      "cadence_s": 5,
      "pool": ["grunt", "marksman"]
    }
  },
  "stages": [{ "name": "field", "profile": "explore" }]
}
)";

/// `text` with its first `from` replaced. It throws if there is none.
std::string edited(std::string_view from, std::string_view to, std::string_view text = sample);

/// The sample with a JSON merge patch applied, all on one line.
std::string patched(std::string_view patch);

/// It throws, with the findings, if the pack is malformed.
Document document_of(std::string_view text);

/// One line a finding: "code: message | help".
std::string errors_of(std::string_view text);

/// The text of an ASCII pack that a span covers.
std::string text_at(std::string_view text, Span span);

} // namespace muster::content

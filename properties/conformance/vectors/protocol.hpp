// The lines that pass between `conform` and a port. None ends in a newline.
#pragma once

#include "cases.hpp"

namespace muster::conformance {

inline constexpr Int protocol_version = 1;

/// The reply to `load` and to `start`.
inline constexpr std::string_view ok_reply = R"({"ok":true})";

struct Exchange {
  std::string ask;
  std::string expect;
};

Exchange hello_exchange();
Exchange load_exchange(const Content& content);
Exchange sample_exchange(const Sample& sample);

/// Events of later suites are left out.
Exchange step_exchange(const Pack& pack, engine::Line line, Suite suite);

/// `start`, and then a `step` for each input. Events of later suites are left out.
std::vector<Exchange> run_exchanges(const Play& play, Suite suite);

/// A JSON string.
std::string in_quotes(std::string_view text);

} // namespace muster::conformance

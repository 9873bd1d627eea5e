// The guarantees that a log cannot show, or shows only in part, so that its "pass" is not taken for more than it is.
#pragma once

#include "contents.hpp"

namespace muster::audit {

struct Unjudged {
  Guarantee guarantee{};
  bool partly = false; ///< some breaches of it would have been found
  std::string why;
};

/// For a run that the monitors judged without the placement handshake.
std::vector<Unjudged> unjudged_without_handshake(const Contents& contents, const Pack& pack);

/// For a run that was judged by its events alone.
std::vector<Unjudged> unjudged_by_events(const Contents& contents, const Pack& pack, const Findings& findings);

} // namespace muster::audit

// Opens a page in headless Chromium, or in Firefox if MUSTER_FIREFOX names its program, and runs checks inside it.
#pragma once

#include <string>

namespace muster::testing {

struct Visit {
  std::string faults;   ///< failed checks and script errors, one a line
  std::string fragment; ///< of the address, at the end
};

/// The browser's own bars take some of its height.
struct Window {
  int width = 1400;
  int height = 900;
};

/// `checks` is JavaScript that may use the page's own names, and those of harness.js and checks.js.
/// Throws if the browser cannot run, or the checks do not reach their end.
Visit visit(const std::string& page, const std::string& checks, const std::string& fragment = "", Window window = {});

} // namespace muster::testing

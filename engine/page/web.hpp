// The files of web/, which the build turns into these strings.
#pragma once

#include <string>

namespace muster::page {

std::string web_style();
std::string web_shared_script(); ///< comes before either page's own script

/// The page of a run.
std::string web_markup();
std::string web_script();

/// The page of many matches alone.
std::string web_matches_markup();
std::string web_matches_script();

} // namespace muster::page

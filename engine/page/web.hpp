// The files of web/, which the build turns into these strings.
#pragma once

#include <string>

namespace muster::page {

std::string web_markup();
std::string web_style();
std::string web_script();

} // namespace muster::page

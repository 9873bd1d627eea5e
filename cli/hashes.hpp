// The hashes that the program writes into witnesses and reports.
#pragma once

#include <string>
#include <string_view>

namespace muster::cli {

/// Sixteen hexadecimal digits. They tell texts apart, but do not stop a forgery.
std::string hash_of(std::string_view text);

/// Changes with the `expect`, `waive` and `warn` of a pack's text, which `pack_hash` leaves out, and with nothing else.
std::string checks_hash(std::string_view pack_text);

} // namespace muster::cli

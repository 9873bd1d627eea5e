// Packs for tests.
#pragma once

#include "rules/pack.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace muster::testing {

/// `relative` is from the root of the repository.
std::filesystem::path source_path(std::string_view relative);

std::string file_text(const std::filesystem::path& path);

/// Both throw, with the findings, if the pack is malformed.
Pack pack_from(std::string_view json);
Pack pack_at(std::string_view relative);

} // namespace muster::testing

#include "packs.hpp"

#include "content/document.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace muster::testing {

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path(MUSTER_SOURCE_DIR) / relative;
}

std::string file_text(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

Pack pack_from(std::string_view json) {
  content::Reading reading = content::read_pack(json);
  if (reading.document) return std::move(reading.document->pack);
  std::string problems;
  for (const content::Finding& finding : reading.findings) {
    problems += fmt::format("line {}: {}\n", finding.span.line, finding.message);
  }
  throw std::runtime_error("the test's pack is malformed:\n" + problems);
}

Pack pack_at(std::string_view relative) { return pack_from(file_text(source_path(relative))); }

} // namespace muster::testing

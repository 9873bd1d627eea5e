// The packs with known answers.
#include "content/document.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

#include <map>

namespace muster::content {
namespace {

using muster::testing::file_text;
using muster::testing::source_path;

std::string codes_and_lines(const std::filesystem::path& path) {
  const Reading reading = read_pack(file_text(path));
  EXPECT_EQ(reading.document.has_value(), reading.findings.empty()) << path;
  std::string found;
  for (const Finding& finding : reading.findings) found += finding.code + ":" + std::to_string(finding.span.line) + " ";
  return found;
}

TEST(Cases, MalformedPacksGetExactlyTheirErrorsAndTheRestLoad) {
  std::map<std::string, std::string> expected{{"backwards", "out-of-range:13 "},
                                              {"huge", "out-of-range:4 "},
                                              {"negative_weight", "out-of-range:6 "},
                                              {"no_wait", "out-of-range:13 "},
                                              {"ouroboros", "cycle:6 "},
                                              {"stray_field", "unknown-field:14 "},
                                              {"twice", "duplicate-key:8 "},
                                              {"misspelt", "unknown-name:9 unknown-name:16 unknown-name:19 "}};
  std::size_t malformed = 0;
  for (const char* folder : {"tests/cases", "tests/cases/bad", "content/packs"}) {
    for (const auto& file : std::filesystem::directory_iterator(source_path(folder))) {
      if (file.path().extension() != ".json" || file.path().stem() == "expected") continue;
      const std::string found = codes_and_lines(file.path());
      EXPECT_EQ(found, expected[file.path().stem()]) << file.path();
      if (!found.empty()) ++malformed;
    }
  }
  EXPECT_EQ(malformed, 8);
}

} // namespace
} // namespace muster::content

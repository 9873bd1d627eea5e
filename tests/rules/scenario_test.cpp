#include "scenario.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace muster::testing {
namespace {

std::vector<std::string> scenario_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/scenarios"))) {
    if (entry.path().extension() == ".txt") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

class Scenario : public ::testing::TestWithParam<std::string> {};

TEST_P(Scenario, PlaysAsWritten) {
  const std::filesystem::path path = source_path("tests/scenarios/" + GetParam() + ".txt");
  const std::string written = file_text(path);
  const std::string played = transcribe(written);
  if (std::getenv("MUSTER_REWRITE") != nullptr) std::ofstream(path) << played;
  EXPECT_EQ(played, written);
  EXPECT_EQ(played.find("BROKEN"), std::string::npos);
}

INSTANTIATE_TEST_SUITE_P(Text, Scenario, ::testing::ValuesIn(scenario_names()),
                         [](const auto& test) { return test.param; });

} // namespace
} // namespace muster::testing

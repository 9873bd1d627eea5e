// A scratch copy of content/studio, for tests to edit.
#pragma once

#include "tests/cli/muster.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::testing {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Studio : public ::testing::Test {
protected:
  Studio() { fs::copy(source_path("content/studio"), ".", fs::copy_options::recursive); }

  void edit(const std::string& file, std::string_view before, std::string_view after) const {
    std::string text = file_text(file);
    scratch.write(file, text.replace(text.find(before), before.size(), after));
  }

  /// What the command prints, or else its errors.
  static std::string output(const std::vector<std::string>& words) {
    const Ran ran = muster(words);
    return ran.status == 0 ? ran.out : ran.err;
  }

  static json bundled(const std::string& pack = "game.json") { return json::parse(output({"bundle", pack})); }

  /// The errors of a pack that must be refused.
  static std::string refusal(const std::string& pack = "game.json") {
    const Ran ran = muster({"compile", pack});
    EXPECT_EQ(ran.status, 2);
    return ran.err;
  }

  static Ran check(std::vector<std::string> words) {
    words.insert(words.begin(), {"check", "--runs", "20"});
    return muster(words);
  }

  Scratch scratch;
};

inline std::string in_utf16(std::u16string_view text) {
  std::string bytes = "\xFF\xFE";
  for (const char16_t unit : text) bytes += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
  return bytes;
}

} // namespace muster::testing

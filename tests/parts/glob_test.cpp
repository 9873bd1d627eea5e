#include "parts/glob.hpp"

#include <gtest/gtest.h>

#include <random>

#include <fnmatch.h>

namespace muster::testing {
namespace {

std::string drawn_from(const std::vector<std::string>& pieces, std::mt19937& random) {
  std::string text;
  for (auto left = random() % 6; left > 0; --left) text += pieces[random() % pieces.size()];
  return text;
}

TEST(Glob, AgreesWithFnmatch) {
  const std::vector<std::string> letters{"a", "b", "B", "7", "/", ".", "-", "]", "*", "é"};
  const std::vector<std::string> steps{
      "a",    "b",    "/",     ".",           "]",    "é",    "*",    "*",    "?",     "\\*",   "[ab]",
      "[!a]", "[^b]", "[a-c]", "[[:digit:]]", "[]a]", "[!]]", "[a-]", "[-a]", "[c-a]", "[\\]]", "[![:upper:].]"};
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  int matched = 0;
  for (int round = 0; round < 100'000; ++round) {
    const std::string pattern = drawn_from(steps, random);
    const std::string text = drawn_from(letters, random);
    const bool matches = fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
    ASSERT_EQ(parts::matches_glob(pattern, text), matches) << pattern << " and " << text;
    matched += matches ? 1 : 0;
  }
  EXPECT_GT(matched, 5000);
}

TEST(Glob, TakesAnOpenBracketAsItself) {
  EXPECT_TRUE(parts::matches_glob("[old*", "[old.json"));
  EXPECT_TRUE(parts::matches_glob("a[!", "a[!"));
  EXPECT_FALSE(parts::matches_glob("[a-", "a"));
}

TEST(Glob, DoesNotRetryEveryStar) {
  std::string pattern;
  for (int star = 0; star < 100; ++star) pattern += "*a";
  EXPECT_FALSE(parts::matches_glob(pattern + "b", std::string(250, 'a')));
}

} // namespace
} // namespace muster::testing

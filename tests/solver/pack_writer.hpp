// Random pieces of a pack's text, for the generators of the solver's tests.
#pragma once

#include "rules/random.hpp"

#include <initializer_list>
#include <string>

namespace muster::testing {

/// Braces keep the draws in order: the arguments of a call have none.
class PackWriter {
protected:
  explicit PackWriter(std::uint64_t seed) : random_(seed_pcg32(seed, 7)) {}

  static std::string joined(std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts) text += part;
    return text;
  }

  Int between(Int least, Int most) { return draw_in(random_, {least, most}); }
  bool chance(Int percent) { return between(0, 99) < percent; }
  std::string number(Int least, Int most) { return std::to_string(between(least, most)); }
  std::string maybe(Int percent, const std::string& text) { return chance(percent) ? text : ""; }
  std::string one_of(std::initializer_list<const char*> texts) {
    return texts.begin()[between(0, std::ssize(texts) - 1)];
  }

private:
  Pcg32 random_;
};

} // namespace muster::testing

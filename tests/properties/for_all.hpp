// Runs RapidCheck properties under GoogleTest. Unlike RC_GTEST_PROP, these use a fixed seed, and can fail for want of
// coverage.
#pragma once

#include "properties/hosts/commands.hpp"
#include "properties/hosts/generated.hpp"
#include "properties/packs.hpp"

#include "content/document.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

namespace muster::properties {

/// Fails the test with the shrunk counterexample if the property is falsified, or if too many cases are discarded.
inline void for_all(int cases, const std::function<void()>& property) {
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata{}, rc::detail::TestParams{1, cases}, silent,
                                std::unordered_map<std::string, rc::detail::Reproduce>{});
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  FAIL() << message.str();
}

/// RapidCheck would print a bare string on one line, with escapes.
struct PackText {
  std::string json;
};

inline void showValue(const PackText& pack, std::ostream& out) { out << pack.json; }

inline void showValue(const GeneratedHost& host, std::ostream& out) {
  out << "a host with the seed " << host.seed << " that starts stage " << host.first_stage << ", and then does:";
  for (const HostCommand& command : host.commands)
    out << "\n  " << command_kinds[command.kind].name << ' ' << command.seed;
}

inline rc::Gen<PackText> pack_texts(PackSize size, Features features) {
  return rc::gen::map(packs(size, features), [](std::string json) { return PackText{std::move(json)}; });
}

/// Discards the case if shrinking has left the pack malformed.
inline Pack read_or_discard(const PackText& text) {
  content::Reading reading = content::read_pack(text.json);
  RC_PRE(reading.document.has_value());
  return std::move(reading.document->pack);
}

} // namespace muster::properties

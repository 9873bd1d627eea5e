#include "line_check.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

std::string decimal(Int value, Int unit, int digits) {
  std::string text =
      fmt::format("{}{}.{:0{}}", value < 0 ? "-" : "", std::abs(value / unit), std::abs(value % unit), digits);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

} // namespace

void add_breach(LineCheck& check, Guarantee guarantee, std::string message) {
  const bool known = std::any_of(check.breaches.begin(), check.breaches.end(),
                                 [guarantee](const Breach& earlier) { return earlier.guarantee == guarantee; });
  if (!known) check.breaches.push_back({guarantee, std::move(message)});
}

Guarantee blame(const LineCheck& check, Guarantee otherwise) {
  if (input_is<input::BossEntered>(check)) return Guarantee::boss_no_burst;
  if (input_is<input::Killed>(check) || input_is<input::Retired>(check)) return Guarantee::no_kill_refund;
  return otherwise;
}

std::string in_seconds(Millis time) { return decimal(time.value, 1000, 3) + " s"; }

std::string in_credits(Credits credits) { return decimal(credits.value, one_credit.value, 6) + " credits"; }

} // namespace muster::properties

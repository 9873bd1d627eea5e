// Packs of the size of real games: dozens of kinds, five to thirty waves, and caps of 30 to 200.
#include "paced_packs.hpp"
#include "pack_writer.hpp"

#include <algorithm>

namespace muster::testing {
namespace {

using std::to_string;

class RealPack : PackWriter {
public:
  explicit RealPack(std::uint64_t seed) : PackWriter(seed) {}

  std::string text() {
    return joined({R"({"format": )",
                   number(1, 2),
                   R"(, "name": "real", "difficulties": ["normal", "hard"], )",
                   population(),
                   R"(, "arrival": {"stagger_s": )",
                   one_of({"0.05", "0.1", "0.2", "0.3"}),
                   R"(, "expiry_s": )",
                   one_of({"5", "5", "10"}),
                   R"(}, "enemies": {"king": {"tier": "boss"}, "mite": {})",
                   each(kinds_, &RealPack::kind),
                   R"(}, "templates": {"squad": {"members": {"e0": 3, "e1": )",
                   number(1, 4),
                   R"(}}}, "compatibility": {"exclude": [)",
                   one_of({"", R"(["sniper", "melee"])", R"(["elite", "elite"])"}),
                   R"(]}, "meters": {"kills": {"max": 1000, "kills": {"points": 1}}, "heat": {"max": 100, )",
                   one_of({R"("drift": {"by": 1, "every_s": 5})", R"("host": true)"}),
                   R"(}}, "cues": {"raid": )",
                   cue(),
                   R"(, "finale": )",
                   cue(),
                   R"(}, "profiles": {"fight": {)",
                   budget(2),
                   R"(, "limit": )",
                   number(6, 20),
                   "}",
                   each(waves_, &RealPack::wave),
                   R"(}, "stages": [{"name": "s", "profile": "w0", "cues": )",
                   one_of({"[]", "[]", R"(["raid"])", R"(["raid", "finale"])"}),
                   maybe(40, joined({R"(, "boss": {"enemy": "king", "profile": "fight")",
                                     maybe(40, R"(, "after": "w)" + number(0, waves_ - 1) + '"'), "}"})),
                   "}]}"});
  }

private:
  std::string each(Int count, std::string (RealPack::*row)(Int)) {
    std::string rows;
    for (Int index = 0; index < count; ++index) rows += ", " + (this->*row)(index);
    return rows;
  }

  /// Later waves draw on later kinds, which cost more.
  std::string enemy(Int wave) {
    return "\"e" + number(0, std::min(kinds_ - 1, 3 + kinds_ * (wave + 1) / waves_)) + '"';
  }

  std::string population() {
    return joined({R"("population": {"hard_cap": )", number(30, 200), maybe(25, R"(, "descendants": "if_room")"),
                   R"(, "max_alive": {)", maybe(60, R"("elite": )" + number(2, 8) + ", "),
                   maybe(40, R"("sniper": )" + number(1, 4)), "}}"});
  }

  std::string kind(Int index) {
    const bool elite = index > 2 && chance(20);
    return joined({"\"e", to_string(index), R"(": {"cost": )",
                   to_string(between(1 + index / 2, 4 + index) * (elite ? 3 : 1)), elite ? R"(, "tier": "elite")" : "",
                   R"(, "role": )",
                   one_of({R"("melee")", R"("melee")", R"("melee")", R"("ranged")", R"("ranged")", R"("sniper")"}),
                   maybe(8, R"(, "splits_into": {"mite": )" + number(2, 3) + "}"), "}"});
  }

  std::string cue() {
    return joined(
        {R"({"members": {)", enemy(waves_), ": ", number(1, 6), R"(}, "at_s": )", to_string(10 * between(0, 30)), "}"});
  }

  std::string entry(Int wave) {
    const std::string when = one_of({R"("from_s": 90)", R"("from_s": 240)", R"("until_s": 600)", R"("min_players": 2)",
                                     R"("difficulty": ["hard"])", R"("meters": {"heat": {"at_least": 40}})"});
    return joined({R"({"enemy": )", enemy(wave), maybe(20, R"(, "when": {)" + when + "}"),
                   maybe(25, R"(, "group_size": [1, 2])"), "}"});
  }

  std::string budget(Int wave) {
    const Int income = between(2, 8) + wave;
    const Int ceiling = 60 + income * between(5, 20);
    std::string pool = enemy(0);
    for (Int left = between(2, 7); left > 0; --left) pool += ", " + entry(wave);
    return joined({R"("income_per_s": )", to_string(income), R"(, "ceiling": )", to_string(ceiling),
                   R"(, "start_credits": )", to_string(ceiling * between(0, 2) / 4), R"(, "cadence_s": )",
                   one_of({"1", "[1, 2]", "[2, 4]", "3", "[4, 6]", "[6, 10]"}), R"(, "group_size": )",
                   one_of({"[1, 3]", "[2, 5]", "[1, 6]", "[3, 12]"}), R"(, "pool": [)", pool, "], ", modes_, scale_});
  }

  /// A wave ends on a timer, or in some packs after so many kills.
  std::string wave(Int index) {
    const bool is_last = index + 1 == waves_;
    const std::string end = by_kills_
                                ? R"("when": {"meters": {"kills": {"at_least": )" + number(5, 10 + 2 * index) + "}}}"
                                : R"("after_s": )" + to_string(5 * between(4, 18));
    const std::string next =
        joined({R"(, "next": [{"profile": "w)", is_last ? number(0, index) : to_string(index + 1), "\", ", end, "}]"});
    return joined({"\"w", to_string(index), "\": {", budget(index), maybe(30, R"(, "limit": )" + number(15, 60)),
                   by_kills_ ? R"(, "resets": ["kills"])" : "", is_last ? maybe(40, next) : next, "}"});
  }

  Int kinds_ = between(12, 48);
  Int waves_ = between(5, 30);
  bool by_kills_ = chance(25);
  std::string modes_ = one_of({R"("modes": {"single": 1})", R"("modes": {"single": 1, "procedural": 1})",
                               R"("modes": {"single": 2, "template": 1}, "templates": ["squad"])"});
  std::string scale_ =
      one_of({"", R"(, "scale": {"players": [1, 1.4, 1.7, 2], "difficulty": {"hard": 1.5}})",
              R"(, "scale": {"time": [[120, 1.25], [420, 1.5]]})", R"(, "cadence_scale": {"heat": [[50, 0.75]]})"});
};

} // namespace

std::string real_size_pack(std::uint64_t seed) { return RealPack(seed).text(); }

} // namespace muster::testing

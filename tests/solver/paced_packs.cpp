#include "paced_packs.hpp"

#include "pack_writer.hpp"

namespace muster::testing {
namespace {

class PacedPack : PackWriter {
public:
  explicit PacedPack(std::uint64_t seed) : PackWriter(seed) {}

  std::string pack() {
    return joined(
        {R"({"format": )",
         number(1, 2),
         R"(, "name": "paced", "max_players": 2, "population": {"hard_cap": )",
         number(4, 9),
         one_of({"", R"(, "descendants": "if_room")", R"(, "descendants": "ignore_cap")"}),
         maybe(25, joined({R"(, "max_alive": {)", enemy(), ": ", number(1, 3), "}"})),
         R"(}, "arrival": {"stagger_s": )",
         one_of({"0.2", "0.5", "1"}),
         R"(, "expiry_s": )",
         number(2, 5),
         R"(}, "enemies": {"a": {"cost": 2}, "b": {"cost": )",
         number(0, 6),
         R"(}, "c": {"cost": 5)",
         maybe(50, R"(, "splits_into": {"a": 2})"),
         R"(}}, "meters": {"m": )",
         meter(),
         R"(, "n": )",
         meter(),
         R"(}, "anchors": {"here": {"pos_m": [0, 0, 10], "radius_m": 2}, "there": {"pos_m": [300, 0, 0], "radius_m": 2}})",
         R"(, "templates": {"t": {"members": {"b": 1, "c": 1})",
         when(30),
         R"(}}, "cues": {"x": )",
         cue(),
         R"(, "y": )",
         cue(),
         R"(}, "profiles": {"p": )",
         profile(),
         R"(, "q": )",
         profile(),
         R"(, "r": )",
         profile(),
         R"(}, "stages": [{"name": "s", "profile": "p", "cues": )",
         one_of({"[]", R"(["x"])", R"(["x", "y"])"}),
         maybe(35, boss()),
         "}]}"});
  }

private:
  std::string enemy() { return one_of({R"("a")", R"("b")", R"("c")"}); }
  std::string meter_name() { return one_of({R"("m")", R"("n")"}); }
  std::string profile_name() { return one_of({R"("p")", R"("q")", R"("r")"}); }

  std::string meter() {
    return joined({R"({"max": 10, "start": )", one_of({"0", "0", "5", "10"}), ", ",
                   one_of({R"("host": true)", R"("drift": {"by": 1, "every_s": 2})", R"("drift": {"by": -2})",
                           R"("kills": {"points": 4})", R"("per_stage": 3)",
                           R"("kills": {"points": 5}, "drift": {"by": -1, "every_s": 3})"}),
                   "}"});
  }

  std::string when(Int percent) {
    const std::string on_meter = joined({R"("meters": {)", meter_name(), ": {",
                                         one_of({R"("at_least": 4)", R"("at_least": 9)", R"("at_most": 3)"}), "}}"});
    const std::string other = one_of({R"("from_s": 6)", R"("until_s": 12)", R"("min_stage": 2)", R"("max_stage": 1)"});
    return maybe(percent, R"(, "when": {)" + (between(0, 2) > 0 ? on_meter : other) + "}");
  }

  std::string scale() {
    return joined({"{", meter_name(), ": [[4, ", one_of({"0.5", "2"}), "], [8, ", one_of({"0.25", "3"}), "]]}"});
  }

  std::string cue() {
    return joined({R"({"members": {)", enemy(), ": ", number(1, 4), R"(}, "at_s": )", one_of({"0", "0", "3", "10"}),
                   when(30),
                   one_of({"", R"(, "anchor": "here")", R"(, "anchor": "there", "near_m": 20)",
                           R"(, "anchor": "there", "near_m": 20, "sleep_m": 40)"}),
                   "}"});
  }

  std::string successor() {
    return joined(
        {R"({"profile": )", profile_name(), R"(, "after_s": )", one_of({"0", "3", "7", "15"}), when(45), "}"});
  }

  std::string profile() {
    return joined({R"({"income_per_s": )",
                   one_of({"0", "1", "2", "6"}),
                   R"(, "ceiling": )",
                   number(6, 14),
                   R"(, "start_credits": )",
                   number(0, 6),
                   R"(, "cadence_s": )",
                   one_of({"1", "2", "[1, 3]", "4"}),
                   R"(, "limit": )",
                   number(1, 6),
                   R"(, "group_size": )",
                   one_of({"1", "[1, 3]", "2"}),
                   one_of({"", "", R"(, "modes": {"procedural": 1})",
                           R"(, "modes": {"single": 1, "template": 1}, "templates": ["t"])"}),
                   R"(, "pool": [{"enemy": )",
                   enemy(),
                   when(20),
                   R"(}, {"enemy": )",
                   enemy(),
                   when(50),
                   "}]",
                   maybe(30, R"(, "cadence_scale": )" + scale()),
                   maybe(25, R"(, "scale": {"meters": )" + scale() + "}"),
                   maybe(20, R"(, "anchor": "here")"),
                   maybe(20, R"(, "resets": [)" + meter_name() + "]"),
                   maybe(30, joined({R"(, "levels": [{}, {"limit": )", number(1, 7), R"(, "cadence_s": )",
                                     one_of({"0.5", "3"}), R"(}, {"group_size": [2, 3]}])"})),
                   maybe(65, joined({R"(, "next": [)", successor(), maybe(30, ", " + successor()), "]"})),
                   "}"});
  }

  std::string boss() {
    return joined({R"(, "boss": {"enemy": )", enemy(), R"(, "profile": )", profile_name(),
                   maybe(60, R"(, "after": )" + profile_name()), "}"});
  }
};

} // namespace

std::string paced_pack(std::uint64_t seed) { return PacedPack(seed).pack(); }

} // namespace muster::testing

#include "paced_packs.hpp"

#include "pack_writer.hpp"
#include "rules/ids.hpp"

#include <array>

namespace muster::testing {
namespace {

class DirectedPack : PackWriter {
public:
  explicit DirectedPack(std::uint64_t seed) : PackWriter(seed) {}

  std::string pack() {
    return joined(
        {R"({"format": )",
         number(1, 2),
         R"(, "name": "directed", "max_players": 2, "difficulties": ["easy", "hard"], "population": {"hard_cap": )",
         number(4, 9),
         one_of({"", "", R"(, "descendants": "if_room")", R"(, "descendants": "ignore_cap")"}),
         maybe(20, joined({R"(, "max_alive": {)", enemy(), ": ", number(1, 3), "}"})),
         R"(}, "arrival": {"stagger_s": )",
         one_of({"0.1", "0.3", "0.5"}),
         R"(, "expiry_s": )",
         number(2, 5),
         R"(}, "enemies": {"a": {"cost": 2}, "b": {"cost": )",
         number(1, 6),
         maybe(25, R"(, "summons": ["t"])"),
         R"(}, "c": {"cost": 5)",
         maybe(30, R"(, "splits_into": {"a": 2})"),
         R"(}, "d": {"variant_of": "a", "tier": "elite", "cost": 6}, "e": {"tier": "boss")",
         maybe(60, R"(, "summons": ["t", "u"])"),
         R"(}}, "meters": {)",
         maybe(15, R"("m": {"max": 10, "kills": {"points": 4}})", has_meter_),
         R"(}, "anchors": {"there": {"pos_m": [300, 0, 0], "radius_m": 20}})",
         R"(, "templates": {"t": {"members": {)",
         enemy(),
         ": ",
         number(1, 3),
         "}",
         when(20),
         ration(40),
         R"(}, "u": {"members": {"b": 1, "c": 1})",
         ration(40),
         R"(}}, "profiles": {"p": )",
         profile(true),
         R"(, "q": )",
         profile(true),
         R"(, "r": )",
         profile(false),
         R"(, "s": )",
         profile(false),
         R"(}, "stages": [{"name": "s", "profile": "p")",
         maybe(35, joined({R"(, "encounters": [)", encounter(), "]"})),
         maybe(50, boss()),
         "}]}"});
  }

private:
  using PackWriter::maybe;

  std::string maybe(Int percent, const std::string& text, bool& chosen) {
    chosen = chance(percent);
    return chosen ? text : "";
  }

  std::string enemy() { return one_of({R"("a")", R"("b")", R"("c")"}); }
  std::string profile_name() { return one_of({R"("p")", R"("q")", R"("r")", R"("s")"}); }
  std::string cadence() { return one_of({"1", "2", "[1, 3]", "[2, 3]", "4"}); }

  std::string when(Int percent) {
    const std::string on_time = one_of({R"("stage_from_s": 6)", R"("stage_from_s": 3)", R"("stage_until_s": 9)",
                                        R"("stage_until_s": 5)", R"("from_s": 7)"});
    const bool on_meter = has_meter_ && chance(50);
    return maybe(percent, R"(, "when": {)" + (on_meter ? R"("meters": {"m": {"at_least": 8}})" : on_time) + "}");
  }

  std::string ration(Int percent) {
    return maybe(percent, one_of({R"(, "cooldown_s": 3)", R"(, "cooldown_s": 7)", R"(, "max_times": 1)",
                                  R"(, "max_times": 2)", R"(, "cooldown_s": 4, "max_times": 3)"}));
  }

  std::string overrides() {
    const std::array rows{R"({"cadence_s": )" + cadence() + "}", R"({"limit": )" + number(1, 8) + "}",
                          R"({"group_size": )" + number(1, 3) + "}"};
    return rows[index_of(between(0, 2))];
  }

  std::string spending() {
    return joined(
        {maybe(10, R"(, "promote": ["elite"])"), maybe(5, R"(, "too_cheap": 3)"), maybe(8, R"(, "repeat": 3)"),
         maybe(10, R"(, "after_purchase_s": )" + one_of({"0.5", "[0.2, 1]", "5"})),
         maybe(6, R"(, "scale": {"coefficient": {"gain": [0.5, 1], "every_s": 5, "steps": 3, "per_stage": 1.5}})")});
  }

  std::string profile(bool leads) {
    return joined({R"({"income_per_s": )",
                   one_of({"0", "1", "2", "6"}),
                   R"(, "ceiling": )",
                   number(6, 14),
                   R"(, "start_credits": )",
                   number(0, 6),
                   R"(, "cadence_s": )",
                   cadence(),
                   R"(, "limit": )",
                   number(1, 7),
                   R"(, "group_size": )",
                   one_of({"1", "1", "[1, 3]", "2"}),
                   one_of({"", "", "", R"(, "modes": {"procedural": 1})",
                           R"(, "modes": {"single": 1, "template": 1}, "templates": ["t"])"}),
                   R"(, "pool": [{"enemy": )",
                   enemy(),
                   when(15),
                   ration(25),
                   "}",
                   maybe(50, joined({R"(, {"enemy": )", enemy(), when(30), ration(30), "}"})),
                   "]",
                   maybe(15, R"(, "rest_s": 6)"),
                   maybe(15, R"(, "by_players": [{}, )" + overrides() + "]"),
                   maybe(10, R"(, "by_difficulty": {"hard": )" + overrides() + "}"),
                   spending(),
                   maybe(leads ? 55 : 0, R"(, "alongside": )" + one_of({R"(["r"])", R"(["s"])", R"(["s", "r"])"})),
                   maybe(15, joined({R"(, "next": [{"profile": )", profile_name(), R"(, "after_s": )",
                                     one_of({"3", "7", "15"}), when(30), "}]"})),
                   "}"});
  }

  std::string encounter() {
    return joined({R"({"profile": )", profile_name(), R"(, "at_s": )", one_of({"0", "3", "10"}), when(15),
                   maybe(30, R"(, "anchor": "there")"), maybe(40, R"(, "for_s": )" + one_of({"3", "8"})), "}"});
  }

  std::string boss() {
    return joined({R"(, "boss": {"enemy": "e", "profile": )", profile_name(),
                   maybe(40, R"(, "after": )" + profile_name()), maybe(25, R"(, "slots": )" + number(0, 2)),
                   maybe(50, joined({R"(, "phases": [{"name": "x", "profile": )", profile_name(), "}",
                                     maybe(40, joined({R"(, {"name": "y", "profile": )", profile_name(), "}"})), "]"})),
                   "}"});
  }

  bool has_meter_ = false;
};

} // namespace

std::string directed_pack(std::uint64_t seed) { return DirectedPack(seed).pack(); }

} // namespace muster::testing

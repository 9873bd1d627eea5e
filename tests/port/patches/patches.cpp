#include "patches.hpp"

#include "content/compile.hpp"
#include "content/document.hpp"
#include "properties/hosts/generated.hpp"
#include "properties/hosts/random.hpp"
#include "properties/packs.hpp"
#include "rules/step.hpp"

#include <nlohmann/json.hpp>

#include <functional>

namespace muster::testing {
namespace {

using Json = nlohmann::ordered_json;
using Keys = std::set<std::string>;
using properties::Random;

/// `donor` is another generated pack. Its rows have the same names, so its parts often fit.
struct Editing {
  Json pack;
  const Json& donor;
  Random& random;
};

using Edit = std::function<void(Editing&)>;

/// Visits each value before its parts, with the key that it stands under. An item has its list's key.
void walk(Json& value, const std::string& key, const std::function<void(const std::string&, Json&)>& visit) {
  visit(key, value);
  if (!value.is_structured()) return;
  for (const auto& part : value.items()) walk(part.value(), value.is_object() ? part.key() : key, visit);
}

/// Multiplies every number under the keys by one of the factors, which are in quarters.
Edit scale(const Keys& keys, const std::vector<Int>& quarters) {
  return [=](Editing& editing) {
    const Int factor = editing.random.among(quarters);
    walk(editing.pack, "", [&](const std::string& key, Json& value) {
      if (!keys.contains(key) || !value.is_number()) return;
      const Int whole = static_cast<Int>(value.get<double>() * static_cast<double>(factor) / 4);
      value = std::max<Int>(whole, 1);
    });
  };
}

Edit each_list(const Keys& keys, const std::function<void(Json&, Random&)>& change) {
  return [=](Editing& editing) {
    walk(editing.pack, "", [&](const std::string& key, Json& value) {
      if (keys.contains(key) && value.is_array() && !value.empty()) change(value, editing.random);
    });
  };
}

Edit drop(const Keys& keys) {
  return [=](Editing& editing) {
    walk(editing.pack, "", [&](const std::string& /*key*/, Json& value) {
      for (const std::string& key : keys) {
        if (value.is_object() && !editing.random.one_in(4)) value.erase(key);
      }
    });
  };
}

/// To a save, a row under another name is one removed and one added. The new name also moves the other rows' ids.
Edit rename(const std::vector<std::string>& names) {
  return [=](Editing& editing) {
    const std::string from = '"' + editing.random.among(names) + '"';
    std::string text = editing.pack.dump();
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from)) text.insert(at + 1, "zé");
    editing.pack = Json::parse(text);
  };
}

/// Copies a row of each table, under a name that sorts first.
void add_rows(Editing& editing) {
  for (const char* table : {"enemies", "templates", "profiles", "meters", "anchors", "cues"}) {
    Json& rows = editing.pack[table];
    if (rows.empty())
      editing.pack.erase(table);
    else
      rows["A"] = Json(rows.front());
  }
  Json& difficulties = editing.pack["difficulties"];
  difficulties.insert(difficulties.begin(), "easy");
  Json& stages = editing.pack["stages"];
  stages.insert(stages.begin(), Json(stages.back()))->at("name") = "A";
}

/// Gives each object under the key some fields of the donor's object in the same place.
Edit graft(const std::string& table, const Keys& keys) {
  return [=](Editing& editing) {
    if (!editing.pack.contains(table) || !editing.donor.contains(table)) return;
    for (const auto& row : editing.pack[table].items()) {
      const Json::json_pointer place("/" + table + "/" + row.key());
      for (const std::string& key : keys) {
        if (editing.donor.contains(place / key)) row.value()[key] = editing.donor[place / key];
      }
    }
  };
}

Edit set(const std::string& place, const std::vector<std::string>& values) {
  return [=](Editing& editing) { editing.pack[Json::json_pointer(place)] = Json::parse(editing.random.among(values)); };
}

Edit all_of(const std::vector<Edit>& edits) {
  return [=](Editing& editing) {
    for (const Edit& edit : edits) edit(editing);
  };
}

/// Takes away the boss's reserve, and leaves the cap to low limits that just keep it.
void rest_cap_on_limits(Editing& editing) {
  Json& pack = editing.pack;
  drop({"cues"})(editing);
  walk(pack, "", [&](const std::string& key, Json& value) {
    if (key == "limit" && value.is_number()) value = 1;
    if (key == "boss") value["slots"] = 0;
  });
  for (Json& profile : pack["profiles"]) profile["limit"] = editing.random.either<Int>({1, 2});
  pack["population"]["boss_slots"] = 0;
  if (const auto document = content::read_pack(pack.dump()).document) {
    pack["population"]["hard_cap"] = cap_kept_by_limits(document->pack);
  }
}

const std::map<std::string, Edit>& edits() {
  const Keys lists{"pool",   "templates", "alongside",    "encounters", "cues",
                   "phases", "stages",    "difficulties", "promote"};
  const auto reverse = [](Json& list, Random& /*random*/) { std::reverse(list.begin(), list.end()); };
  const auto shorten = [](Json& list, Random& random) { list.erase(random.below(list.size())); };
  const auto repeat = [](Json& list, Random& /*random*/) { list.insert(list.begin(), Json(list.back())); };
  static const std::map<std::string, Edit> all{
      {"costs", scale({"cost"}, {1, 2, 6, 16})},
      {"weights and income", scale({"weight", "income_per_s"}, {2, 12})},
      {"timers", scale({"cadence_s", "stagger_s", "expiry_s", "memory_s", "at_s", "for_s"}, {1, 12})},
      {"limits", scale({"limit", "repeat", "partners", "targets", "stacks"}, {1, 2, 8})},
      {"lower ceilings", scale({"ceiling", "start_credits"}, {1, 2})},
      {"lower cap", scale({"hard_cap", "boss_slots", "slots"}, {1, 2, 3})},
      {"descendants", set("/population/descendants", {R"("reserve")", R"("if_room")", R"("ignore_cap")"})},
      {"cap on limits", rest_cap_on_limits},
      {"cap on limits, if_room", all_of({set("/population/descendants", {R"("if_room")"}), rest_cap_on_limits})},
      {"cap on limits, ignore_cap", all_of({set("/population/descendants", {R"("ignore_cap")"}), rest_cap_on_limits})},
      {"exclusions", set("/compatibility/exclude", {R"([["normal", "normal"]])", R"([["melee", "normal"]])"})},
      {"max_alive", set("/population/max_alive", {R"({"melee": 1, "e0": 2})", R"({"melee": 0})"})},
      {"rations", all_of({scale({"cooldown_s", "max_times"}, {1, 8}), drop({"max_times"})})},
      {"meter bounds", all_of({scale({"max"}, {1}), drop({"start"})})},
      {"entry windows", all_of({scale({"window_s"}, {1, 16}), drop({"outlast_boss"})})},
      {"smaller families", all_of({drop({"splits_into"}), scale({"count"}, {2})})},
      {"larger families", graft("enemies", {"splits_into"})},
      {"reordered lists", each_list(lists, reverse)},
      {"shorter lists", each_list({"templates", "alongside", "encounters", "cues", "phases", "next"}, shorten)},
      {"shorter pools", each_list({"pool"},
                                  [](Json& list, Random& random) {
                                    if (list.size() > 1) list.erase(random.below(list.size()));
                                  })},
      {"shorter routes", each_list({"route_m"},
                                   [](Json& list, Random& /*random*/) {
                                     if (list[0].is_array()) list.erase(0);
                                   })},
      {"longer lists", each_list({"pool", "encounters"}, repeat)},
      {"new first phase", each_list({"phases"},
                                    [](Json& list, Random& /*random*/) {
                                      list.insert(list.begin(), Json(list.back()))->at("name") = "A";
                                    })},
      {"added rows", add_rows},
      {"renamed enemy", rename({"e0", "e1", "e2"})},
      {"renamed profile", rename({"p0", "p1"})},
      {"renamed row", rename({"t0", "t1", "c0", "c1", "m0", "m1", "a0", "second"})},
      {"renamed stage or difficulty", rename({"s0", "s1", "hard"})},
      {"dropped features", drop({"command", "patrol", "cooperate", "after", "promote", "summons", "tier", "role"})},
      {"dropped bosses", drop({"boss"})},
      {"other directors", graft("profiles", {"alongside", "next", "anchor"})},
      {"other stages", graft("stages", {"profile", "encounters", "boss"})},
      {"other cues", graft("cues", {"members", "anchor"})},
      {"other roles", all_of({graft("roles", {"cooperate", "support"}), graft("enemies", {"role"})})},
      {"fewer players", set("/max_players", {"2", "3"})},
  };
  return all;
}

void note(const Events& events, SavedGame& game) {
  for (const Event& event : events) {
    const auto* born = std::get_if<event::Born>(&event);
    if (born != nullptr && born->source == BirthSource::boss) game.boss_entered_at = game.state.now;
    const auto* bought = std::get_if<event::Purchased>(&event);
    if (bought == nullptr || bought->choice.mode != Mode::procedural) continue;
    for (const event::Member& member : bought->members) game.drawn.insert(member.id);
  }
  if (!game.state.stage || !game.state.stage->boss_entered) game.boss_entered_at.reset();
}

/// How much there is to go wrong in the state, for each of a few kinds of save.
std::array<Int, 4> interest_of(const SavedGame& game) {
  const Snapshot& state = game.state;
  Int links = 0;
  for (const Enemy& enemy : state.enemies)
    links += std::ssize(enemy.ties) + std::ssize(enemy.supports) + enemy.patrol.point * 4;
  const Int pending = std::min<Int>(std::ssize(state.queue), 6) + (state.request ? 2 : 0);
  const Int living = std::min<Int>(std::ssize(state.enemies), 12);
  const bool is_early = game.boss_entered_at && state.now - *game.boss_entered_at < Millis{3000};
  return {pending * 3 + living + std::ssize(state.others) * 2, links * 2 + living, is_early ? 1 + pending : 0,
          game.boss_entered_at && !is_early ? 1 + state.stage->boss_phases * 4 + pending : 0};
}

std::vector<SavedGame> saves_of(const Pack& pack, std::uint64_t seed) {
  std::map<std::size_t, std::pair<Int, SavedGame>> best;
  for (Int host = 0; host < Int{properties::host_styles}; ++host) {
    const engine::Script script = properties::script_of(properties::play_host(pack, {seed, host}).recording());
    SavedGame game{first_snapshot(pack, script.seed, script.difficulty)};
    for (const Input& input : std::span(script.inputs).first(std::min<std::size_t>(script.inputs.size(), 400))) {
      note(step_in_place(pack, game.state, input), game);
      const auto interest = interest_of(game);
      for (std::size_t sort = 0; sort < interest.size(); ++sort) {
        if (interest[sort] > (best.contains(sort) ? best[sort].first : 0)) best[sort] = {interest[sort], game};
      }
    }
    if (host == 0) best[interest_of(game).size()] = {0, game};
  }
  std::vector<SavedGame> saves;
  saves.reserve(best.size());
  for (auto& [sort, scored] : best) saves.push_back(std::move(scored.second));
  return saves;
}

std::string pack_text(std::uint64_t seed) {
  using properties::Features;
  using properties::PackSize;
  return properties::generated_pack(seed, seed % 5 == 4 ? PackSize::odd : PackSize::ordinary,
                                    seed % 4 == 3 ? Features::all : Features::directing);
}

} // namespace

Int cap_kept_by_limits(const Pack& pack) {
  Int limit = 0;
  Int family = 1;
  const auto offer = [&](KindId id) { family = std::max(family, pack.kinds[id].peak); };
  for (const Template& group : pack.templates) std::ranges::for_each(group.members, offer, &KindCount::kind);
  for (const Profile& profile : pack.profiles) {
    for (const Profile* form : forms_of(profile)) limit = std::max(limit, form->limit);
    for (const PoolEntry& entry : profile.pool) {
      offer(entry.kind);
      std::ranges::for_each(entry.promotions, offer, &Promotion::kind);
    }
  }
  Int on_top = 0;
  for (const Stage& stage : pack.stages) {
    Int slots = stage.boss ? family_slots(pack, *stage.boss) : 0;
    for (const CueId cue : stage.cues) {
      for (const KindId id : one_by_one(pack.cues[cue].members)) slots += pack.kinds[id].peak;
    }
    on_top = std::max(on_top, slots);
  }
  return limit * (pack.population.descendants == Descendants::reserve ? 1 : family) + on_top;
}

PatchCase patch_case(std::uint64_t seed, Patches patches) {
  PatchCase made{pack_text(seed)};
  made.pack = content::read_pack(made.text).document.value().pack;
  made.saves = saves_of(made.pack, seed);
  if (patches == Patches::none) return made;
  const std::string hash = content::pack_hash(made.pack);
  const auto add = [&](const std::string& edit, const Json& json) {
    std::string text = json.dump();
    content::Reading reading = content::read_pack(text);
    if (!reading.document || content::pack_hash(reading.document->pack) == hash) return false;
    made.patches.push_back({edit, std::move(text), std::move(reading.document->pack)});
    return true;
  };
  Random random{seed};
  const Json original = Json::parse(made.text);
  const Json donor = Json::parse(pack_text(seed + 1000));
  Json several = original;
  for (const auto& [name, edit] : edits()) {
    Editing once{original, donor, random};
    edit(once);
    if (!add(name, once.pack) || !random.one_in(4)) continue;
    Editing again{several, donor, random};
    edit(again);
    if (content::read_pack(again.pack.dump()).document) several = again.pack;
  }
  add("several at once", several);
  add("unrelated", donor);
  return made;
}

} // namespace muster::testing

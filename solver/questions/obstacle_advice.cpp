#include "obstacle_advice.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

using content::format_credits;
using content::format_seconds;
using content::ticked;
using Type = Obstacle::Type;

Advice advice_on_when(const ProfileModel& model, Choice choice) {
  const Pack& pack = model.pack;
  const Profile& profile = model.profile;
  const std::string& name = name_of_choice(pack, profile, choice);
  const content::FieldPath field =
      choice.mode == Mode::premade
          ? content::FieldPath{"templates", name, "when"}
          : content::FieldPath{"profiles", profile.name, "pool", std::to_string(choice.index), "when"};
  const When& when = when_of(pack, profile, choice);
  const Window window = offer_of(model, choice).window;
  if (when.time.max < model.open.time.min) {
    return {fmt::format("{} closes at {} s, and the first opportunity is no sooner than {} s", ticked(name),
                        format_seconds(when.time.max + Millis{1}), format_seconds(model.open.time.min)),
            fmt::format("raise `until_s` above {}, or shorten `cadence_s`", format_seconds(model.open.time.min)),
            field};
  }
  if (when.stage_time.max < model.open.stage_time.min) {
    return {fmt::format("{} closes {} s into the stage, and the first opportunity is no sooner than {} s", ticked(name),
                        format_seconds(when.stage_time.max + Millis{1}), format_seconds(model.open.time.min)),
            fmt::format("raise `stage_until_s` above {}, or shorten `cadence_s`", format_seconds(model.open.time.min)),
            field};
  }
  if (const std::optional<Advice> never_holds = why_never(pack, when, ticked(name), field)) return *never_holds;
  return {is_empty(window)
              ? fmt::format("the `when` of {} does not hold in the circumstances asked about", ticked(name))
              : fmt::format("{} is on offer only {}", ticked(name), describe(model, window)),
          fmt::format("widen the `when` of {}", ticked(name)), field};
}

Advice advice_on_room(const ProfileModel& model, Shortfall slots) {
  const Population& population = model.pack.population;
  if (model.room.slots == model.profile.limit && model.room.slots < ordinary_slots(model.pack)) {
    return {fmt::format("`limit` allows {}", counted(model.room.slots, "slot")),
            fmt::format("raise `limit` to {}, or make the group smaller", slots.needed),
            levelled_field(model, "limit")};
  }
  return {fmt::format("`hard_cap` leaves {}{}", counted(model.room.slots, "slot"),
                      model.room.slots < population.hard_cap ? " beside the boss's" : ""),
          fmt::format("raise `hard_cap` to {}, or make the group smaller",
                      population.hard_cap + slots.needed - model.room.slots),
          {"population", "hard_cap"}};
}

Advice advice_on_max_alive(const ProfileModel& model, std::size_t index, Shortfall members) {
  const MaxAlive& rule = model.pack.population.max_alive[index];
  const std::string& label = model.pack.labels[rule.label].name;
  return {fmt::format("`max_alive` allows {} of {}{}", rule.most, ticked(label),
                      count_of(model.room.taken, index) > 0 ? ", the boss included" : ""),
          fmt::format("raise `max_alive` of {} to {}", ticked(label), std::max(members.needed, rule.most + 1)),
          {"population", "max_alive", label}};
}

/// "2", "2 or more" or "2 to 3".
std::string span_words(Range<Int> part, Range<Int> whole) {
  if (part.min == part.max) return std::to_string(part.min);
  if (part.max == whole.max) return fmt::format("{} or more", part.min);
  return fmt::format("{} to {}", part.min, part.max);
}

} // namespace

std::optional<content::FieldPath> overriding_field(const Pack& pack, const Profile& profile, const std::string& name,
                                                   DifficultyId difficulty, Int players) {
  const auto sets_it = [&](const Overrides& row) {
    if (name == "limit") return row.limit.has_value();
    return name == "cadence_s" ? row.cadence.has_value() : row.group_size.has_value();
  };
  const auto own = std::ranges::find(profile.by_difficulty, difficulty, &DifficultyOverrides::difficulty);
  if (own != profile.by_difficulty.end() && sets_it(*own))
    return content::FieldPath{"profiles", profile.name, "by_difficulty", pack.difficulties[difficulty].name, name};
  for (std::size_t row = std::min(index_of(players), profile.by_players.size()); row-- > 0;) {
    if (sets_it(profile.by_players[row]))
      return content::FieldPath{"profiles", profile.name, "by_players", std::to_string(row), name};
  }
  return std::nullopt;
}

content::FieldPath levelled_field(const ProfileModel& model, const std::string& name) {
  const Profile& base = model.pack.profiles[*model.pack.profiles.find(model.profile.name)];
  std::size_t difficulty = 0; // a variant has the same overrides on each of its difficulties
  while (!model.open.difficulties[difficulty]) ++difficulty;
  if (auto field =
          overriding_field(model.pack, base, name, static_cast<DifficultyId>(difficulty), model.open.players.min))
    return std::move(*field);
  if (base.levels.empty()) return {"profiles", base.name, name};
  // The row that set the figure is the first from which it has not changed.
  const auto figure = [&](const Profile& level) {
    return name == "limit" ? Range<Int>{level.limit, level.limit} : level.group_size;
  };
  std::size_t row = std::min(index_of(model.open.stage_number.min), base.levels.size()) - 1;
  while (row > 0 && figure(base.levels[row - 1]) == figure(model.profile)) --row;
  if (row == 0 && figure(base) == figure(model.profile)) return {"profiles", base.name, name};
  return {"profiles", base.name, "levels", std::to_string(row), name};
}

std::string counted(Int count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe(const ProfileModel& model, const Window& window) {
  const Window& open = model.open;
  std::string words;
  const auto say = [&words](const std::string& part) { words += (words.empty() ? "" : ", ") + part; };
  if (window.time.min > greatest(open.time.min, window.stage_time.min))
    say(fmt::format("from {} s", format_seconds(window.time.min)));
  if (window.time.max < open.time.max) say(fmt::format("before {} s", format_seconds(window.time.max + Millis{1})));
  if (window.stage_time.min > open.stage_time.min)
    say(fmt::format("from {} s into the stage", format_seconds(window.stage_time.min)));
  if (window.stage_time.max < open.stage_time.max)
    say(fmt::format("before {} s into the stage", format_seconds(window.stage_time.max + Millis{1})));
  if (window.stage_number != open.stage_number)
    say("at stage number " + span_words(window.stage_number, open.stage_number));
  if (window.players != open.players) say("with a party of " + span_words(window.players, open.players));
  if (window.difficulties != open.difficulties) {
    std::vector<std::string_view> names;
    for (const DifficultyId id : model.pack.difficulties.ids()) {
      if (window.difficulties[index_of(id)]) names.emplace_back(model.pack.difficulties[id].name);
    }
    say("on " + content::listed(names, "or"));
  }
  for (const auto& [meter, values] : window.meters) {
    const Range<Int> reach = open.meters.at(meter);
    if (values != reach)
      say(fmt::format("with {} at {}", ticked(model.pack.meters[meter].name), span_words(values, reach)));
  }
  return words;
}

std::optional<Advice> why_never(const Pack& pack, const When& when, const std::string& subject,
                                const content::FieldPath& field) {
  if (when.players.min > pack.max_players) {
    return Advice{fmt::format("{} needs {}, and `max_players` is {}", subject, counted(when.players.min, "player"),
                              pack.max_players),
                  fmt::format("lower `min_players` to {}, or raise `max_players`", pack.max_players), field};
  }
  if (when.stage_time.min > when.time.max) {
    return Advice{fmt::format("{} opens {} s into the stage, and closes {} s into the run", subject,
                              format_seconds(when.stage_time.min), format_seconds(when.time.max + Millis{1})),
                  "lower `stage_from_s`, or write `stage_until_s` in place of `until_s`", field};
  }
  if (when.difficulties && when.difficulties->empty()) {
    return Advice{fmt::format("{} lists no difficulty", subject), "name one in `difficulty`, or remove the list",
                  field};
  }
  const Reach reach = reach_of(pack, when.stage_number.max, when.time.max);
  for (const auto& [meter, values] : when.meters) {
    const Range<Int> possible = reach[index_of(meter)];
    const bool too_high = values.min > possible.max;
    if (!too_high && values.max >= possible.min) continue;
    const std::string name = ticked(pack.meters[meter].name);
    const bool in_time = possible == reach_of(pack, limits::stage_number)[index_of(meter)];
    return Advice{
        fmt::format("{} needs {} at {} or {}, and {}it never {} {}", subject, name, too_high ? values.min : values.max,
                    too_high ? "more" : "less", in_time ? "" : "while the rest of the `when` holds ",
                    too_high ? "rises above" : "falls below", too_high ? possible.max : possible.min),
        fmt::format("change `{}`, or the bounds of {} and what feeds it", too_high ? "at_least" : "at_most", name),
        field};
  }
  return std::nullopt;
}

std::optional<Advice> why_never_due(const Pack& pack, const When& when, Millis wait, std::string_view wait_name,
                                    content::FieldPath field) {
  field.emplace_back("when");
  const Millis last = least(when.time.max, when.stage_time.max);
  if (last >= greatest(wait, Millis{1})) return why_never(pack, when, "it", field);
  return Advice{
      fmt::format("it waits {} s, and its `when` closes at {} s", format_seconds(greatest(wait, Millis{1})),
                  format_seconds(last + Millis{1})),
      fmt::format("raise `{}`, or lower `{}`", last == when.time.max ? "until_s" : "stage_until_s", wait_name), field};
}

Advice advice_on_exclusion(const Pack& pack, std::size_t index) {
  const Exclusion& rule = pack.exclude[index];
  const std::string first = ticked(pack.labels[rule.first].name);
  const std::string second = ticked(pack.labels[rule.second].name);
  return {rule.first == rule.second ? fmt::format("a procedural group holds at most one {}", first)
                                    : fmt::format("{} excludes {}", first, second),
          fmt::format("remove the exclusion of {} and {}", first, second),
          {"compatibility", "exclude", std::to_string(index)}};
}

Advice advice_on(const ProfileModel& model, Obstacle obstacle, Shortfall shortfall) {
  const std::string& profile = model.profile.name;
  switch (obstacle.type) {
  case Type::entry_when: return advice_on_when(model, {Mode::single, obstacle.index});
  case Type::template_when: return advice_on_when(model, {Mode::premade, obstacle.index});
  case Type::max_alive: return advice_on_max_alive(model, obstacle.index, shortfall);
  case Type::exclusion: return advice_on_exclusion(model.pack, obstacle.index);
  case Type::room: return advice_on_room(model, shortfall);
  case Type::income:
    return {fmt::format("start credits and income come to at most {} in time", format_credits({shortfall.available})),
            fmt::format("raise `start_credits` by {}, raise `income_per_s`, or lower the cost",
                        format_credits({(shortfall.needed - shortfall.available + 999) / 1000 * 1000})), // rounds up
            {"profiles", profile, "income_per_s"}};
  case Type::ceiling: break;
  }
  return {fmt::format("the bank holds at most {}", format_credits(model.profile.ceiling)),
          fmt::format("raise `ceiling` to {}, or lower the cost", format_credits({shortfall.needed})),
          {"profiles", profile, "ceiling"}};
}

} // namespace muster::solver

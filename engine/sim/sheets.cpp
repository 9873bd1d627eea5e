#include "sheets.hpp"

#include "rules/additions.hpp"
#include "rules/offer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace muster::sim {
namespace {

constexpr double minute_ms = 60'000;

double real(Millis time) { return static_cast<double>(time.value); }
double real(std::integral auto count) { return static_cast<double>(count); }
double real(double number) { return number; }

Ratio ratio(Unit unit, auto part, auto whole) { return of_one_run(unit, real(part), real(whole)); }
Ratio a_minute(auto count, auto time) { return ratio(Unit::number, count, real(time) / minute_ms); }

/// The mean length of some spells, none of which can be longer than the run.
Ratio mean_seconds(const Counts& counts, auto total_ms, Int spells) {
  return within({0, real(counts.time) / 1000}, ratio(Unit::seconds, real(total_ms) / 1000, spells));
}

/// A mean number of living enemies, which stays within the hard cap unless a run breaks that.
Ratio mean_alive(const Pack& pack, const Counts& counts, double enemy_ms, auto time) {
  return within({0, real(std::max(pack.population.hard_cap, counts.most_alive))}, ratio(Unit::number, enemy_ms, time));
}

template <class T, std::size_t size> T sum(const std::array<T, size>& all) {
  return std::accumulate(all.begin(), all.end(), T{});
}

Label plain(std::string_view name) { return {std::string(name), std::string(name)}; }

Label one_value() { return {"value", ""}; }

bool uses_any(const Additions& used, std::initializer_list<Addition> wanted) {
  return std::ranges::find_first_of(used, wanted) != used.end();
}

Sheet pace(const Pack& pack, const Additions& used, const Counts& counts) {
  const Millis time = counts.time;
  const Spending& all = counts.spending;
  const Int births = sum(counts.births);
  std::vector<Row> rows{
      {{"alive", "enemies alive, on average"}, {mean_alive(pack, counts, counts.enemy_ms, time)}},
      {{"births", "births a minute"}, {a_minute(births, time)}},
      {{"at_cap", "time at the cap or the limit"}, {ratio(Unit::portion, counts.time_at_cap, time)}},
      {{"empty", "time with no enemy alive"}, {ratio(Unit::portion, counts.time_empty, time)}},
      {{"income_lost", "income lost at the ceiling"}, {ratio(Unit::portion, all.income_lost, all.income)}},
      {{"quiet", "quiet after a clear"}, {mean_seconds(counts, counts.quiet, counts.clears)}},
      {{"short_quiet", "clears with under 2 s of quiet"}, {ratio(Unit::share, counts.short_quiets, counts.clears)}},
      {{"expired", "bought members that expired"}, {ratio(Unit::share, counts.members_expired, counts.members_bought)}},
      {{"retired", "births retired as stuck"}, {ratio(Unit::share, counts.retired, births)}},
      {{"player_deaths", "player deaths a minute"}, {a_minute(counts.player_deaths, time)}}};
  if (uses_any(used, {Addition::rest}))
    rows.push_back({{"rest", "time with a director at rest"}, {ratio(Unit::portion, counts.time_at_rest, time)}});
  if (uses_any(used, {Addition::promote})) {
    rows.push_back(
        {{"promoted", "credits spent on promotions"}, {ratio(Unit::portion, all.spent_on_promotions, all.spent)}});
  }
  return {.label = {"pace", "Pace"}, .columns = {one_value()}, .rows = std::move(rows), .keeps_zeros = true};
}

Sheet profiles(const Pack& pack, const Counts& counts) {
  Sheet sheet{.label = {"profiles", "Profiles"},
              .columns = {plain("time"), {"length", "lasts"}, {"alive", "enemies alive"}}};
  for (const ProfileId id : pack.profiles.ids()) {
    const ProfileCounts& profile = counts.profiles[index_of(id)];
    sheet.rows.push_back(
        {plain(pack.profiles[id].name),
         {ratio(Unit::portion, profile.time, counts.time), mean_seconds(counts, profile.ended_time, profile.ended),
          mean_alive(pack, counts, profile.enemy_ms, profile.time)}});
  }
  return sheet;
}

Sheet directors(const Pack& pack, const Counts& counts) {
  Sheet sheet{
      .label = {"directors", "Directors"},
      .columns = {{"opportunities", "opportunities/min"}, {"at_limit", "time at its limit"}, {"rest", "time at rest"}}};
  for (const ProfileId id : pack.profiles.ids()) {
    const ProfileCounts& profile = counts.profiles[index_of(id)];
    sheet.rows.push_back({plain(pack.profiles[id].name),
                          {a_minute(opportunities_of(profile.spending), profile.time),
                           ratio(Unit::portion, profile.time_at_limit, profile.time),
                           ratio(Unit::portion, profile.time_at_rest, profile.time)}});
  }
  return sheet;
}

Sheet credit_flow(const Pack& pack, const Counts& counts) {
  Sheet sheet{.label = {"credits", "Credits a minute"},
              .columns = {plain("earned"), plain("spent"), {"lost", "lost at the ceiling"}, plain("refunded")}};
  for (const ProfileId id : pack.profiles.ids()) {
    const ProfileCounts& profile = counts.profiles[index_of(id)];
    const Spending& own = profile.spending;
    Row& row = sheet.rows.emplace_back(Row{plain(pack.profiles[id].name)});
    for (const double credits : {own.start_credits + own.income, own.spent, own.income_lost, own.refunded})
      row.cells.push_back(a_minute(credits, profile.time));
  }
  return sheet;
}

Sheet birth_sources(const Counts& counts) {
  Sheet sheet{.label = {"sources", "Births a minute, by source"}, .columns = {one_value()}};
  for (std::size_t source = 0; source < counts.births.size(); ++source)
    sheet.rows.push_back({plain(names(BirthSource{})[source]), {a_minute(counts.births[source], counts.time)}});
  return sheet;
}

Sheet summons(const Counts& counts) {
  const Int all = counts.summons + sum(counts.summons_denied);
  Sheet sheet{.label = {"summons", "Summons"}, .columns = {one_value()}};
  sheet.rows.push_back({plain("granted"), {ratio(Unit::share, counts.summons, all)}});
  for (std::size_t reason = 0; reason < counts.summons_denied.size(); ++reason) {
    const std::string name(names(SummonDenial{})[reason]);
    sheet.rows.push_back({{name, "denied: " + name}, {ratio(Unit::share, counts.summons_denied[reason], all)}});
  }
  return sheet;
}

Sheet opportunities(Label label, std::optional<std::string> subject, const Spending& counts) {
  constexpr auto reasons =
      words("no player could be reached", "nothing was on offer", "no room", "held by max_alive", "saving up",
            "stranded by exclusions", "resting", "held by a cooldown or max_times", "too cheap");
  static_assert(reasons.size() == names(SkipReason{}).size());
  const Int all = opportunities_of(counts);
  Sheet sheet{.label = std::move(label), .subject = std::move(subject), .columns = {one_value()}};
  sheet.rows.push_back({{"bought", "bought a group"}, {ratio(Unit::share, counts.purchases, all)}});
  for (std::size_t reason = 0; reason < reasons.size(); ++reason) {
    sheet.rows.push_back({{std::string(names(SkipReason{})[reason]), std::string(reasons[reason])},
                          {ratio(Unit::share, counts.skipped[reason], all)}});
  }
  return sheet;
}

/// An enemy that the pool lists twice has one row.
Sheet shares(const Pack& pack, const Profile& profile, const ProfileCounts& counts) {
  std::map<std::pair<Mode, std::string_view>, ChoiceCounts> by_name;
  ChoiceCounts all;
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index) {
      const ChoiceCounts& choice = counts.choices[index_of(mode)][index];
      for (ChoiceCounts* total : {&by_name[{mode, name_of_choice(pack, profile, {mode, index})}], &all}) {
        total->drawn += choice.drawn;
        total->bought += choice.bought;
      }
    }
  }
  Sheet sheet{.label = {"shares", "Choices in"}, .subject = profile.name, .columns = {plain("drawn"), plain("bought")}};
  for (const auto& [key, choice] : by_name) {
    sheet.rows.push_back(
        {plain(fmt::format("{} {}", name_of(key.first), key.second)),
         {ratio(Unit::share, choice.drawn, all.drawn), ratio(Unit::share, choice.bought, all.bought)}});
  }
  return sheet;
}

Sheet pressure(const Pack& pack, const Counts& counts) {
  double all = 0;
  for (const AreaCounts& area : counts.areas) all += area.player_ms;
  Sheet sheet{.label = {"areas", "Pressure on each player"},
              .columns = {plain("time"), {"credits", "credits a minute"}, {"enemies", "enemies nearest"}}};
  for (std::size_t size = 0; size < counts.areas.size(); ++size) {
    const AreaCounts& area = counts.areas[size];
    const std::string text = size == 1 ? "split off alone" : fmt::format("in a split area of {}", size);
    sheet.rows.push_back({size == 0 ? Label{"together", "all in one area"} : Label{std::to_string(size), text},
                          {ratio(Unit::portion, area.player_ms, all), a_minute(area.credits, area.player_ms),
                           mean_alive(pack, counts, area.enemy_ms, area.player_ms)}});
  }
  return sheet;
}

Sheet neglect(const Counts& counts) {
  Sheet sheet{.label = {"neglect", "Waits for a group"},
              .columns = {{"worst", "longest of all"}, {"longest", "longest in a match"}, plain("mean")}};
  for (const Waits& waits : counts.waits) {
    const std::string number = std::to_string(sheet.rows.size() + 1);
    const Millis longest = waits.longest.value_or(Millis{0});
    const Int measured = waits.longest ? 1 : 0;
    sheet.rows.push_back(
        {{number, "player " + number},
         {ratio(Unit::most_seconds, real(longest) / 1000, measured), mean_seconds(counts, longest, measured),
          mean_seconds(counts, waits.ended_time, waits.ended)}});
  }
  return sheet;
}

Sheet roles(const Pack& pack, const Counts& counts) {
  Sheet sheet{.label = {"roles", "Roles"}, .columns = {plain("births"), {"time", "time alive"}}};
  for (const RoleId id : pack.roles.ids()) {
    const RoleCounts& role = counts.roles[index_of(id)];
    sheet.rows.push_back(
        {plain(pack.roles[id].name),
         {ratio(Unit::share, role.births, sum(counts.births)), ratio(Unit::portion, role.enemy_ms, counts.enemy_ms)}});
  }
  return sheet;
}

Sheet cooperation(const Counts& counts) {
  const CooperationCounts& all = counts.cooperation;
  return {.label = {"cooperation", "Elites"},
          .columns = {one_value()},
          .rows = {{{"joined", "joined another squad"}, {ratio(Unit::share, all.elites_that_joined, all.elites)}},
                   {{"time", "time with another squad"}, {ratio(Unit::portion, all.tied_ms, all.elite_ms)}},
                   {{"joins", "joins in an elite's life"}, {ratio(Unit::number, all.ties, all.elites)}},
                   {{"length", "a stay with a squad lasts"}, {mean_seconds(counts, all.tie_ms, all.ties)}}},
          .keeps_zeros = true};
}

Sheet partings(const Counts& counts) {
  constexpr auto reasons = words("the squad was gone", "it was too far away", "it was out of reach");
  static_assert(reasons.size() == names(PartingReason{}).size());
  const CooperationCounts& all = counts.cooperation;
  const Int ended = sum(all.partings) + all.ties_ended_with_elite;
  Sheet sheet{.label = {"partings", "Why an elite's stay ended"}, .columns = {one_value()}};
  for (std::size_t reason = 0; reason < reasons.size(); ++reason) {
    sheet.rows.push_back({{std::string(names(PartingReason{})[reason]), std::string(reasons[reason])},
                          {ratio(Unit::share, all.partings[reason], ended)}});
  }
  sheet.rows.push_back({{"elite_gone", "the elite was gone"}, {ratio(Unit::share, all.ties_ended_with_elite, ended)}});
  return sheet;
}

Sheet support(const Pack& pack, const Counts& counts) {
  Sheet sheet{.label = {"support", "Support"}, .columns = {one_value()}, .keeps_zeros = true};
  const auto supports = [&](const Kind& kind) { return pack.roles[kind.role].stance == Stance::support; };
  if (std::ranges::none_of(pack.kinds, supports)) return sheet;
  const CooperationCounts& all = counts.cooperation;
  sheet.rows = {
      {{"supporting", "supporters' time with an ally"}, {ratio(Unit::portion, all.supporting_ms, all.supporter_ms)}},
      {{"supported", "enemies' time with a supporter"}, {ratio(Unit::portion, all.supported_ms, counts.enemy_ms)}}};
  return sheet;
}

Sheet arrivals(const Counts& counts, const HostLog& log) {
  Sheet sheet{.label = {"arrivals", "Arrivals"}, .columns = {one_value()}, .keeps_zeros = true};
  for (const Side side : {Side::ahead, Side::beside, Side::behind}) {
    const std::string_view name = name_of(side);
    sheet.rows.push_back(
        {{std::string(name), fmt::format("groups {}{} the player", name, side == Side::ahead ? " of" : "")},
         {ratio(Unit::share, counts.arrivals[index_of(side)], sum(counts.arrivals))}});
  }
  Int visible = 0;
  Int hidden = 0;
  for (const Placements& body : log.placements) {
    visible += body.visible;
    hidden += body.hidden;
  }
  sheet.rows.push_back({{"visible", "births in sight"}, {ratio(Unit::share, visible, visible + hidden)}});
  sheet.rows.push_back({{"hidden", "births out of sight"}, {ratio(Unit::share, hidden, visible + hidden)}});
  return sheet;
}

Sheet placement(const BodyType& body, const Placements& counts) {
  const Int placed = counts.visible + counts.hidden;
  const Int all = placed + sum(counts.failed);
  Sheet sheet{.label = {"placement", "Placing body"}, .subject = body.name, .columns = {one_value()}};
  sheet.rows.push_back({plain("placed"), {ratio(Unit::share, placed, all)}});
  for (std::size_t failure = 0; failure < counts.failed.size(); ++failure) {
    const std::string name(names(stage::PlacementFailure{})[failure]);
    sheet.rows.push_back({{name, "failed: " + name}, {ratio(Unit::share, counts.failed[failure], all)}});
  }
  return sheet;
}

Sheet squads(const Counts& counts) {
  Sheet sheet{.label = {"squads", "Enemies' time under command"}, .columns = {one_value()}};
  for (std::size_t state = 0; state < counts.states.size(); ++state) {
    sheet.rows.push_back(
        {plain(names(SquadState{})[state]), {ratio(Unit::portion, counts.states[state], sum(counts.states))}});
  }
  return sheet;
}

Sheet meters(const Pack& pack, const Counts& counts) {
  Sheet sheet{.label = {"meters", "Meters, on average"}, .columns = {one_value()}, .keeps_zeros = true};
  for (const MeterId id : pack.meters.ids()) {
    const Meter& meter = pack.meters[id];
    const Ratio mean = ratio(Unit::number, counts.meter_ms[index_of(id)], counts.time);
    sheet.rows.push_back({plain(meter.name), {within({real(meter.bounds.min), real(meter.bounds.max)}, mean)}});
  }
  return sheet;
}

} // namespace

std::vector<Sheet> sheets_of(const Pack& pack, const Counts& counts, const HostLog& log) {
  const Additions used = additions_of(pack);
  std::vector<Sheet> sheets{pace(pack, used, counts), profiles(pack, counts), meters(pack, counts),
                            opportunities({"opportunities", "Opportunities"}, std::nullopt, counts.spending)};
  // These tell apart what the tables above add together.
  if (uses_any(used, {Addition::alongside, Addition::encounters, Addition::phases, Addition::summons})) {
    sheets.insert(sheets.end(),
                  {birth_sources(counts), summons(counts), directors(pack, counts), credit_flow(pack, counts)});
    for (const ProfileId id : pack.profiles.ids()) {
      sheets.push_back(opportunities({"outcomes", "Opportunities of"}, pack.profiles[id].name,
                                     counts.profiles[index_of(id)].spending));
    }
  }
  for (const ProfileId id : pack.profiles.ids()) {
    sheets.push_back(shares(pack, pack.profiles[id], counts.profiles[index_of(id)]));
  }
  sheets.insert(sheets.end(), {pressure(pack, counts), neglect(counts), roles(pack, counts), cooperation(counts),
                               partings(counts), support(pack, counts), squads(counts), arrivals(counts, log)});
  for (std::size_t body = 0; body < log.placements.size(); ++body) {
    sheets.push_back(placement(pack.bodies.rows[body], log.placements[body]));
  }
  return sheets;
}

void add_sheets(std::vector<Sheet>& total, const std::vector<Sheet>& run) {
  if (total.empty()) {
    total = run;
    return;
  }
  for (std::size_t sheet = 0; sheet < total.size(); ++sheet) {
    for (std::size_t row = 0; row < total[sheet].rows.size(); ++row) {
      std::vector<Ratio>& cells = total[sheet].rows[row].cells;
      std::ranges::transform(cells, run[sheet].rows[row].cells, cells.begin(), std::plus{});
    }
  }
}

std::vector<Sheet> pruned(std::vector<Sheet> sheets) {
  for (Sheet& sheet : sheets) {
    const auto says_something = [&](const Ratio& cell) {
      return cell.part > 0 || (sheet.keeps_zeros && cell.runs > 0);
    };
    std::erase_if(sheet.rows, [&](const Row& row) { return std::ranges::none_of(row.cells, says_something); });
  }
  std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
  return sheets;
}

} // namespace muster::sim

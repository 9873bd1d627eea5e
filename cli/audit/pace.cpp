#include "pace.hpp"

#include "cli/load.hpp"
#include "cli/sim/options.hpp"
#include "cli/sim/series.hpp"
#include "content/text.hpp"

namespace muster::cli {
namespace {

/// Whether the log has the lines from which that row is measured. Otherwise the row would show a false 0.
bool is_measured(const sim::Sheet& sheet, const sim::Row& row, const audit::Contents& contents) {
  const bool has_profiles = contents.has<event::ProfileStarted>();
  const std::string& id = row.label.id;
  if (contents.untimed && !contents.has<input::Advance>()) return false;
  if (sheet.label.id == "opportunities") return contents.has<event::Skipped>();
  if (sheet.label.id == "shares") return true;
  if (sheet.label.id == "profiles" || id == "at_cap" || id == "rest") return has_profiles;
  if (id == "income_lost") return has_profiles && contents.bank && contents.has<input::Party>();
  if (id == "player_deaths") return contents.has<input::Party>();
  if (id == "retired") return contents.has<event::Removed>() || contents.has<input::Placed>();
  if (id == "expired") return contents.has<event::Cancelled>() || contents.has<input::Placed>();
  if (id == "promoted") return contents.lack.empty();
  return contents.member_birth;
}

/// One column of the log's sheet, and the same of the pack's.
sim::Sheet side_by_side(const sim::Sheet& logged, const std::vector<sim::Sheet>& predicted) {
  const std::size_t column = logged.label.id == "shares" ? 1 : 0;
  sim::Sheet both{
      logged.label, logged.subject, {{"log", "the log"}, {"pack", "the pack predicts"}}, {}, logged.keeps_zeros};
  if (logged.label.id == "shares") both.label.text = "Purchases in";
  if (logged.label.id == "profiles") both.label.text = "Time in each profile";
  const auto sheet = std::ranges::find_if(predicted, [&](const sim::Sheet& one) {
    return one.label.id == logged.label.id && one.subject == logged.subject;
  });
  for (const sim::Row& row : logged.rows) {
    const sim::Ratio& own = row.cells[column];
    if (own.runs == 0) continue;
    sim::Ratio other{own.unit};
    if (sheet != predicted.end()) {
      const auto same = std::ranges::find(sheet->rows, row.label.id, [](const sim::Row& one) { return one.label.id; });
      if (same != sheet->rows.end()) other = same->cells[column];
      if (same == sheet->rows.end() && !sheet->keeps_zeros) other = sim::of_one_run(own.unit, 0, 1);
    }
    both.rows.push_back({row.label, {own, other}});
  }
  return both;
}

} // namespace

void PaceMeter::begin_run(DifficultyId difficulty) {
  counter_.emplace(*pack_, difficulty);
  present_ = {difficulty};
}

void PaceMeter::add(engine::Line line) {
  if (was_ignored(line)) return;
  // The counter trusts these to name living enemies, and no table here reads them.
  std::erase_if(line.out, [](const Event& event) {
    return page::is_any<event::Joined, event::Left, event::SupportStarted, event::SupportEnded>(event);
  });
  counter_->add(line);
  present_.length = counter_->counts().time;
  if (const auto* party = std::get_if<input::Party>(&line.in.action))
    present_.players = std::max<Int>(present_.players.value_or(1), std::ssize(party->players));
  const auto* start = std::get_if<input::StartStage>(&line.in.action);
  const bool ends_exploring =
      counter_->counts().births[index_of(BirthSource::boss)] > 0 || (start != nullptr && present_.first_stage);
  if (ends_exploring && !present_.stage_time) present_.stage_time = present_.length;
  if (start != nullptr && !present_.first_stage) present_.first_stage = *start;
}

void PaceMeter::end_run(const audit::Contents& contents) {
  std::vector<sim::Sheet> sheets = sim::sheets_of(*pack_, counter_->counts(), {});
  constexpr auto wanted = words("pace", "profiles", "opportunities", "shares");
  std::erase_if(sheets, [&](const sim::Sheet& sheet) { return std::ranges::count(wanted, sheet.label.id) == 0; });
  const sim::Counts& counts = counter_->counts();
  Int chosen = 0;
  for (const sim::ProfileCounts& profile : counts.profiles) {
    for (const std::vector<sim::ChoiceCounts>& mode : profile.choices) {
      for (const sim::ChoiceCounts& choice : mode) chosen += choice.bought;
    }
  }
  for (sim::Sheet& sheet : sheets) {
    const bool is_skewed = sheet.label.id == "shares" && chosen < counts.spending.purchases;
    for (sim::Row& row : sheet.rows) {
      if (is_skewed || !is_measured(sheet, row, contents)) std::ranges::fill(row.cells, sim::Ratio{});
    }
  }
  sim::add_sheets(sheets_, sheets);
  may_overcount_ |= !contents.has<event::Removed>() && !contents.has<input::Placed>();
  if (present_.length > longest_.length) longest_ = present_;
}

PaceReport PaceMeter::report(const SimCommand& flags, const content::Document& document, const stage::Stage& stage,
                             const Console& console) const {
  constexpr Millis longest_match{7'200'000};
  constexpr Int usual_matches = 10;
  if (longest_.length == Millis{0}) throw Unusable("--pace needs a log in which time passes: give its lines a `t`");
  sim::Plan plan = plan_of(flags, *pack_);
  plan.difficulty = longest_.difficulty;
  plan.length = std::min(longest_.length, longest_match);
  plan.stage_time = longest_.stage_time.value_or(plan.length);
  if (!flags.players) plan.players = longest_.players.value_or(1);
  if (longest_.first_stage) {
    plan.first_stage = pack_->stages.find(longest_.first_stage->stage).value();
    plan.first_number = longest_.first_stage->number;
  }
  const Int matches = flags.runs ? whole_number("--runs", *flags.runs, {1, 1'000'000'000}) : usual_matches;
  const Outcome outcome = play_series({document, stage, plan, 1, matches}, {}, job_count(std::nullopt), console);

  PaceReport report{fmt::format("The prediction is the mean of {} of {} s by scripted players: {}{} on {}, difficulty "
                                "{}.\nIts 95% interval is of "
                                "that mean, and one playtest may well lie outside it.",
                                counted(matches, "simulated run"), content::format_seconds(plan.length),
                                counted(plan.players, "player"),
                                flags.players || longest_.players ? "" : " (the log has no `party`; see --players)",
                                content::printable(flags.mesh.value_or("the shipped stage")),
                                content::printable(pack_->difficulties[plan.difficulty].name))};
  if (may_overcount_)
    report.caption += "\nThe log has no `removed`, so an enemy that the game took away still counts as alive.";
  for (const sim::Sheet& sheet : sheets_) report.sheets.push_back(side_by_side(sheet, outcome.sheets));
  report.sheets = sim::pruned(std::move(report.sheets));
  return report;
}

} // namespace muster::cli

#include "run.hpp"

#include "engine/trace/bad_line.hpp"

#include <utility>

namespace muster::audit {
namespace {

/// Two times or positions that were each rounded to a whole number may be this much further apart than they were.
constexpr properties::Leeway of_rounding{Millis{2}, Length{2}};

engine::Logged without_handshake(engine::Logged logged) {
  engine::Line& line = logged.line;
  const bool is_answer = std::holds_alternative<input::Placed>(line.in.action) ||
                         std::holds_alternative<input::PlacementFailed>(line.in.action);
  if (is_answer) line.in = {input::Advance{}};
  const Events events = std::exchange(line.out, {});
  const auto details = std::exchange(logged.missing_details, {});
  for (std::size_t index = 0; index < events.size(); ++index) {
    if (std::holds_alternative<event::PlacementRequested>(events[index]) ||
        std::holds_alternative<event::PlacementRefused>(events[index]) ||
        (is_answer && std::holds_alternative<event::Ignored>(events[index])))
      continue;
    for (auto detail = details.lower_bound({index, ""}); detail != details.end() && detail->first == index; ++detail)
      logged.missing_details.emplace(line.out.size(), detail->second);
    line.out.push_back(events[index]);
  }
  return logged;
}

/// Takes the births from the queue off the end of a line, and gives them as a line of their own. A game that places its
/// members at the end of a frame logs them there, and they had no part in what the frame did before.
std::optional<engine::Logged> split_off_arrivals(engine::Logged& logged) {
  const auto arrives = [](const Event& event) {
    const auto* born = std::get_if<event::Born>(&event);
    return born != nullptr && born->source != BirthSource::boss && born->source != BirthSource::descendant;
  };
  Events& events = logged.line.out;
  const auto first = std::find_if_not(events.rbegin(), events.rend(), arrives).base();
  if (first == events.begin() || first == events.end()) return std::nullopt;

  engine::Logged later{{{input::Advance{}}, Events(first, events.end()), logged.line.totals}, logged.missing_totals};
  const std::size_t kept = index_of(first - events.begin());
  for (const auto& [index, field] : logged.missing_details) {
    if (index >= kept) later.missing_details.emplace(index - kept, field);
  }
  events.resize(kept);
  logged.missing_totals.insert({"alive", "pending"});
  return later;
}

/// Whether an opportunity could come now and buy nothing.
bool may_skip(const properties::World& world, const properties::Director& director) {
  if (!director.profile || world.now < director.interval.due.min) return false;
  const auto is_offered = [&](Choice one) { return on_offer(world, director, one); };
  const auto may_fail = [&](Choice one) {
    return is_offered(one) && (one.mode == Mode::procedural || ration_for(world, director, one) ||
                               why_unfit(world, director, smallest_group(world, director, one)));
  };
  return !anyone_reachable(world) || rests(world, director) || active_profile(world, director).too_cheap ||
         !world.cues.empty() || !any_choice(world, director, is_offered) || any_choice(world, director, may_fail);
}

} // namespace

RunAudit::RunAudit(const Pack& pack, DifficultyId difficulty, properties::Leeway leeway, bool by_events)
    : pack_(&pack), leeway_(leeway), by_events_(by_events), events_(pack, difficulty) {
  if (by_events) return;
  whole_.emplace(Monitored{{pack, difficulty}});
  unplaced_.emplace(Monitored{{pack, difficulty}});
}

void RunAudit::monitor(Monitored& judge, engine::Logged logged, Int number, bool handshake) {
  judge.monitors.allow({leeway_.time, leeway_.distance, handshake});
  const properties::World& world = judge.monitors.world();
  judge.gaps.fill(world, logged);
  const bool is_overdue = std::ranges::any_of(world.directors, [&](const properties::Director& director) {
    return director.profile && director.interval.due.max <= logged.line.totals.t;
  });
  const std::vector<properties::Breach> breaches = judge.monitors.watch(logged.line);
  for (const RationId id : judge.gaps.rations_in_doubt()) judge.monitors.doubt(id);
  if (judge.gaps.choice_unknown()) ++judge.unknown_choices;
  for (const std::vector<properties::Breach>* list : {&breaches, &judge.monitors.conceded()}) {
    for (const properties::Breach& breach : *list) {
      if (judge.gaps.choice_unknown() && breach.guarantee == Guarantee::progress) continue;
      judge.findings.add({breach.guarantee, number, breach.message});
      judge.has_breach |= list == &breaches;
    }
  }

  if (contents_.has<event::Skipped>() || contents_.misses_skip || (handshake && unplaced_)) return;
  could_skip_ =
      could_skip_ || std::ranges::any_of(world.directors, [&](const auto& one) { return may_skip(world, one); });
  contents_.misses_skip = could_skip_ && is_overdue &&
                          std::ranges::count(breaches, Guarantee::progress, &properties::Breach::guarantee) > 0;
}

std::vector<engine::Line> RunAudit::watch(const engine::Logged& logged, Int number) {
  if (logged.was_rounded) {
    leeway_.time = std::max(leeway_.time, of_rounding.time);
    leeway_.distance = std::max(leeway_.distance, of_rounding.distance);
  }
  events_.allow(leeway_);
  std::vector<engine::Line> told = events_.watch(logged, number);
  note_line(contents_, logged, told.back(), leeway_.time);
  contents_.deaths_unborn = events_.deaths_unborn();

  const bool has_handshake = contents_.has<event::PlacementRequested>() && contents_.has<input::Placed>();
  if (!logged.lack.empty()) {
    if (whole_ && has_handshake && !contents_.before_party)
      throw engine::BadLine(logged.lack + "; --events-only does without it");
    whole_.reset();
  }
  if (has_handshake || !whole_) unplaced_.reset();
  if (whole_) monitor(*whole_, logged, number, true);
  if (!unplaced_) return told;
  engine::Logged bare = without_handshake(logged);
  std::optional<engine::Logged> arrivals = split_off_arrivals(bare);
  monitor(*unplaced_, std::move(bare), number, false);
  if (arrivals) monitor(*unplaced_, std::move(*arrivals), number, false);
  return told;
}

std::size_t RunAudit::kinds_found() const {
  return events_.kinds_found() + (whole_ ? whole_->findings.kinds() : 0) +
         (unplaced_ ? unplaced_->findings.kinds() : 0);
}

RunVerdict RunAudit::verdict() const {
  const bool is_unplaced = lacks_handshake(contents_) && (!whole_ || whole_->has_breach);
  const std::optional<Monitored>& judge = is_unplaced && unplaced_ ? unplaced_ : whole_;
  const std::string omission = by_events_ ? "" : first_omission(contents_, events_.loose_ends());
  if (judge && (omission.empty() || !judge->has_breach)) {
    if (&judge == &whole_) return {.findings = judge->findings.standing(), .unknown_choices = judge->unknown_choices};
    return {judge->findings.standing(), unjudged_without_handshake(contents_, *pack_), "the placement handshake",
            judge->unknown_choices};
  }
  const Findings findings = events_.findings();
  return {findings.standing(held_by(contents_, *pack_)), unjudged_by_events(contents_, *pack_, findings), omission};
}

} // namespace muster::audit

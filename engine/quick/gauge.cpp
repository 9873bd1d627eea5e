#include "gauge.hpp"

#include "rules/income.hpp"
#include "rules/overloaded.hpp"
#include "rules/spawning/areas.hpp"
#include "rules/spawning/party.hpp"

#include <algorithm>

namespace muster::quick {

using content::Measure;

Gauge::Gauge(const Pack& pack, Measure measure, std::optional<LabelId> of, std::optional<ProfileId> profile)
    : pack_(&pack), measure_(measure), of_(of), profile_(profile) {}

void Gauge::take(const engine::Line& line, const Snapshot& state) {
  ++inputs_;
  if (measuring_) time_ += state.now - now_;
  if (measure_ == Measure::wasted && state.now > now_) count_income(state);
  now_ = state.now;
  for (const std::optional<Millis> since : waits_) {
    if (since) raise_to((now_ - *since).value);
  }

  measuring_ = !profile_ || state.director.profile == profile_ ||
               std::ranges::count(state.others, profile_, &DirectorState::profile) > 0;
  if (measure_ == Measure::wasted) note_earners(state);
  if (!measuring_) return waits_.clear();
  for (const Event& event : line.out) take(event, state);
  if (measure_ == Measure::alive) raise_to(alive_in(state));
  note_waits(state);
}

double Gauge::value() const {
  constexpr double minute_ms = 60'000;
  const auto most = static_cast<double>(most_);
  const auto ms = static_cast<double>(std::max<Int>(time_.value, 1));
  switch (measure_) {
  case Measure::first: return first_birth_ ? static_cast<double>(first_birth_->value) / 1000 : never;
  case Measure::alive: return most;
  case Measure::births: return total_ * minute_ms / ms;
  case Measure::spent: return total_ * minute_ms / (ms * static_cast<double>(one_credit.value));
  case Measure::wasted: return income_ > 0 ? total_ / income_ : 0;
  default: return most / 1000;
  }
}

Int Gauge::alive_in(const Snapshot& state) const {
  if (!of_) return std::ssize(state.enemies);
  return std::ranges::count_if(state.enemies, [&](const Enemy& enemy) { return counts(enemy.body.kind); });
}

void Gauge::raise_to(Int value) {
  if (value <= most_) return;
  most_ = value;
  moment_ = inputs_;
}

void Gauge::count_income(const Snapshot& state) {
  for (const auto& [profile, purse] : earners_) {
    const Circumstances start{now_, state.stage->number, state.difficulty, std::ssize(state.party), meters_};
    const Credits income = income_until(*profile, start, state.now);
    const Credits kept = earn<Int>(purse, {.ceiling = profile->ceiling}, income).bank - purse.bank;
    income_ += static_cast<double>(income.value);
    total_ += static_cast<double>((income - kept).value);
  }
}

void Gauge::note_earners(const Snapshot& state) {
  earners_.clear();
  meters_ = state.meters;
  const auto note = [&](const DirectorState& director) {
    if (director.profile && (!profile_ || director.profile == profile_) && rules::anyone_lives(state))
      earners_.push_back({&profile_of(*pack_, state, director), director.purse});
  };
  note(state.director);
  std::ranges::for_each(state.others, note);
}

void Gauge::take(const Event& event, const Snapshot& state) {
  const auto on_birth = [&](const event::Born& born) {
    if (!counts(born.kind)) return;
    if (measure_ == Measure::first && !first_birth_) moment_ = inputs_;
    if (measure_ == Measure::births) total_ += 1;
    if (measure_ == Measure::silence) waits_.clear();
    first_birth_ = first_birth_.value_or(now_);
  };
  const auto on_purchase = [&](const event::Purchased& purchased) {
    serve(purchased.area, purchased.members, state);
    if (measure_ != Measure::spent || profile_.value_or(purchased.profile) != purchased.profile) return;
    for (const event::Member& member : purchased.members) {
      if (counts(member.kind)) total_ += static_cast<double>(pack_->kinds[member.kind].cost.value);
    }
  };
  std::visit(Overloaded{on_birth, on_purchase, [&](const event::Cued& cued) { serve(cued.area, cued.members, state); },
                        [&](const event::Summoned& summon) { serve(summon.area, summon.members, state); },
                        [](const auto&) {}},
             event);
}

void Gauge::serve(AreaId area, const std::vector<event::Member>& members, const Snapshot& state) {
  const auto is_counted = [&](const event::Member& member) { return counts(member.kind); };
  if (measure_ != Measure::neglect || std::ranges::none_of(members, is_counted)) return;
  for (std::size_t index = 0; index < std::min(waits_.size(), state.party.size()); ++index) {
    if (state.party[index].player.area == area) waits_[index].reset();
  }
}

void Gauge::note_waits(const Snapshot& state) {
  if (!is_time(measure_) || measure_ == Measure::first) return;
  waits_.resize(measure_ == Measure::neglect ? state.party.size() : 1);
  for (std::size_t index = 0; index < waits_.size(); ++index) {
    const bool waits = measure_ == Measure::neglect
                           ? rules::reachable(state.party[index].player)
                           : measure_ == Measure::silence || (first_birth_ && alive_in(state) == 0);
    waits_[index] = waits ? std::optional(waits_[index].value_or(now_)) : std::nullopt;
  }
}

void Census::take(const engine::Totals& totals) {
  while (every_ * std::ssize(counts_) < totals.t) counts_.push_back(alive_);
  alive_ms_ += static_cast<double>(alive_) * static_cast<double>((totals.t - now_).value);
  now_ = totals.t;
  alive_ = totals.alive;
}

std::vector<Int> Census::counts() const {
  std::vector<Int> counts = counts_;
  if (every_ * std::ssize(counts) == now_) counts.push_back(alive_);
  return counts;
}

double Census::mean() const { return alive_ms_ / static_cast<double>(std::max<Int>(now_.value, 1)); }

} // namespace muster::quick

#include "roster.hpp"

#include "properties/monitors/restated_rules.hpp"

namespace muster::audit {
namespace {

/// Whether one whose end the log never tells of had probably gone by that moment. A living enemy has, if it then
/// outlasts as many later ones as the limit holds.
bool seems_gone(const Body& body, Int moment, Int most) {
  return body.doubted_from <= moment || body.outlasted >= (body.is_alive ? std::max<Int>(most, 1) : 1);
}

} // namespace

const Body* Roster::find(EnemyId id) const {
  for (const Bodies* bodies : {&living_, &pending_}) {
    if (const auto found = bodies->find(id); found != bodies->end()) return &found->second;
  }
  return nullptr;
}

const Body* Roster::find_dropped(EnemyId id) const {
  const auto [first, last] = dropped_.equal_range(id);
  return first == last ? nullptr : &std::prev(last)->second;
}

void Roster::add(EnemyId id, Body body) {
  if (const auto member = pending_.extract(id)) {
    for (auto& [other_id, other] : pending_)
      other.outlasted += other.counted_from < member.mapped().counted_from ? 1 : 0;
  }
  body.counted_from = ++moment_;
  body.counted_until = body.doubted_from = INT64_MAX;
  body.outlasted = 0;
  (body.is_alive ? living_ : pending_)[id] = body;
}

void Roster::take_out(EnemyId id) {
  if (living_.erase(id) + pending_.erase(id) > 0) return;
  if (const auto [first, last] = dropped_.equal_range(id); first != last) dropped_.erase(std::prev(last));
}

void Roster::drop(EnemyId id, bool is_dead) {
  Body body = *find(id);
  take_out(id);
  body.counted_until = ++moment_;
  body.is_dead = is_dead;
  if (!body.is_alive) body.doubted_from = body.counted_from; // a wipe may have cancelled it at any time
  dropped_.emplace(id, body);
}

void Roster::note_death(const Body& dead) {
  for (auto& [id, other] : living_) other.outlasted += other.counted_from < dead.counted_from ? 1 : 0;
}

void Roster::doubt_all() {
  ++moment_;
  for (auto& [id, body] : living_) body.doubted_from = std::min(body.doubted_from, moment_);
}

Int Roster::weight_of(const Body& body, Gauge gauge) const {
  if (gauge.label) return properties::carries_label(*pack_, body.kind, *gauge.label) ? 1 : 0;
  if (!gauge.in_slots) return 1;
  return body.in_family ? 0 : pack_->kinds[body.kind].slots;
}

Int Roster::count(Gauge gauge) const {
  if (!gauge.label && !gauge.in_slots) return std::ssize(living_) + std::ssize(pending_);
  Int sum = 0;
  for (const Bodies* bodies : {&living_, &pending_}) {
    for (const auto& [id, body] : *bodies) sum += weight_of(body, gauge);
  }
  return sum;
}

std::vector<const Body*> Roster::never_ended() const {
  std::vector<const Body*> all;
  for (const Bodies* bodies : {&living_, &pending_}) {
    for (const auto& [id, body] : *bodies) all.push_back(&body);
  }
  for (const auto& [id, body] : dropped_) {
    if (!body.is_dead) all.push_back(&body);
  }
  return all;
}

void Roster::judge_excesses(Findings& findings) const {
  const std::vector<const Body*> suspects = never_ended();
  for (const Excess& excess : excesses_) {
    Int alive = 0;
    Int pending = 0;
    for (const Body* body : suspects) {
      // A living enemy was pending before, and so may have been counted before its `counted_from`; it had not gone
      // then.
      const bool was_counted = body->counted_from <= excess.moment && excess.moment < body->counted_until;
      if (was_counted && seems_gone(*body, excess.moment, excess.most))
        (body->is_alive ? alive : pending) += weight_of(*body, excess.gauge);
    }
    const Int over = excess.count - excess.most;
    Needs wanted = needs::cancellations | needs::removals;
    if (over > pending) wanted = needs::removals;
    if (over > alive) wanted = needs::cancellations;
    if (over > alive + pending) wanted = needs::nothing;
    findings.add({Guarantee::hard_cap, excess.line, excess.message}, wanted);
  }
}

Needs Roster::loose_ends() const {
  Needs wanted = needs::nothing;
  for (const Body* body : never_ended()) {
    if (body->counted_until <= moment_ || seems_gone(*body, moment_, pack_->population.hard_cap))
      wanted |= body->is_alive ? needs::removals : needs::cancellations;
  }
  return wanted;
}

} // namespace muster::audit

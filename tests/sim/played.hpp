// Plays a match with `sim`'s host by default on the shipped stage, and picks its events out.
#pragma once

#include "engine/sim/match.hpp"

namespace muster::testing {

using Lines = std::vector<engine::Line>;

inline Lines played(const Pack& pack, const sim::Plan& plan, std::uint64_t seed = 1,
                    stage::Mesh mesh = stage::shipped_mesh()) {
  const stage::Stage stage(stage::prepare_mesh(std::move(mesh)), pack.bodies.rows);
  Lines lines;
  sim::play_match(pack, stage, plan, seed, [&](const engine::Line& line) {
    lines.push_back(line);
    return true;
  });
  return lines;
}

/// An input or an event, with its time in ms.
template <class T> struct Timed : T { Int t = 0; };

template <class E> std::vector<Timed<E>> events_in(const Lines& lines) {
  std::vector<Timed<E>> found;
  for (const engine::Line& line : lines) {
    for (const Event& event : line.out) {
      if (const E* wanted = std::get_if<E>(&event)) found.push_back({*wanted, line.totals.t.value});
    }
  }
  return found;
}

template <class A> std::vector<Timed<A>> inputs_in(const Lines& lines) {
  std::vector<Timed<A>> found;
  for (const engine::Line& line : lines) {
    if (const A* wanted = std::get_if<A>(&line.in.action)) found.push_back({*wanted, line.totals.t.value});
  }
  return found;
}

} // namespace muster::testing

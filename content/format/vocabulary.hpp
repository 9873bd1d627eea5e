// Short ways to state a field, and the parts of the format that have files of their own.
#pragma once

#include "content/capacity.hpp"
#include "rules/names.hpp"
#include "shape.hpp"

namespace muster::content::format {

template <class T> Shape shape(T form) { return std::make_shared<const Form>(Form{std::move(form)}); }

inline Field required(std::string_view name, Shape of, std::string_view description) {
  return {name, std::move(of), true, "", description};
}
inline Field optional(std::string_view name, Shape of, std::string_view description) {
  return {name, std::move(of), false, "", description};
}
inline Field preset(std::string_view name, Shape of, std::string_view fallback, std::string_view description) {
  return {name, std::move(of), false, fallback, description};
}

inline constexpr Int above_zero = 1; // thousandth

inline Shape decimal(Int least, Int most) { return shape(Number{{least, most}}); }
inline Shape whole(Int least, Int most) { return shape(Number{{least * 1000, most * 1000}, true}); }
inline Shape seconds(Int least = 0) { return decimal(least, limits::run_time.value); }
inline Shape metres(Int least = 0) { return decimal(least, limits::coordinate.value); }
inline Shape credits() { return decimal(0, limits::credits.value / 1000); }
inline Shape weight() { return decimal(0, limits::weight.value); }
inline Shape factor(Int least = 0) { return decimal(least, limits::factor.value); }
inline Shape share() { return decimal(0, unit_factor.value); }
inline Shape meter_value() { return whole(0, limits::meter); }
inline Shape flag() { return shape(Flag{}); }
inline Shape bodies(Int least) { return whole(least, limits::population); }
inline Shape births() { return whole(0, 1'000'000'000); }
inline Shape stage_number() { return whole(1, limits::stage_number); }
inline Shape players() { return whole(1, limits::players); }
inline Shape range(const Shape& end) { return shape(Interval{std::get<Number>(end->is)}); }
inline Shape new_name() { return shape(Name{}); }
inline Shape name_of(Subject subject) { return shape(Name{subject}); }
inline Shape label() { return name_of(Subject::label); }
inline Shape two_labels() { return shape(Pair{label(), label(), "[label, label]"}); }
inline Shape list(Shape item, std::size_t most = capacity::rows) { return shape(List{std::move(item), {0, most}}); }
inline Shape table(Shape row, std::size_t most = capacity::rows) { return shape(Map{{}, std::move(row), {0, most}}); }
inline Shape enemy_counts(std::size_t least) {
  return shape(Map{{Subject::enemy}, bodies(1), {least, capacity::rows}});
}
inline Shape record(std::string_view noun, std::vector<Field> fields) { return shape(Record{noun, std::move(fields)}); }

inline Shape position() { return shape(List{decimal(-limits::coordinate.value, limits::coordinate.value), {3, 3}}); }

/// A step table over a meter's value.
inline Shape steps(Shape value, std::string_view pattern) {
  return shape(List{shape(Pair{meter_value(), std::move(value), pattern}), {1, capacity::steps}});
}

template <class Enum> Shape word() {
  constexpr auto all = names(Enum{});
  return shape(Word{{all.begin(), all.end()}});
}

// pacing_fields.cpp
Field when();
Shape meter();
Shape meter_scales();
Shape anchor();
Shape successor();
Shape level();
Shape cue();

// squad_fields.cpp
Shape squads();
Shape body();
Shape role();
Shape tactics();

} // namespace muster::content::format

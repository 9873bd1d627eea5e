// Short names for the shapes that the statements of fields use.
#pragma once

#include "content/capacity.hpp"
#include "fields.hpp"

namespace muster::content::format {

/// As a lower limit in thousandths, this refuses 0.
inline constexpr Int above_zero = 1;

inline Shape decimal(Int least, Int most, std::string_view unit = {}) {
  return make_shape({Number{{least, most}, false, unit}});
}
inline Shape seconds(Int least = 0) { return decimal(least, limits::run_time.value, "seconds"); }
inline Shape metres(Int least = 0) { return decimal(least, limits::coordinate.value, "metres"); }
inline Shape credits() { return decimal(0, limits::credits.value / 1000, "credits"); }
inline Shape weight() { return decimal(0, limits::weight.value, "weight"); }
inline Shape factor(Int least = 0) { return decimal(least, limits::factor.value, "factor"); }
inline Shape share() { return decimal(0, unit_factor.value); }

inline Shape whole(Int least, Int most) { return make_shape({Number{{least * 1000, most * 1000}, true}}); }
inline Shape meter_value() { return whole(0, limits::meter); }
inline Shape headcount(Int least) { return whole(least, limits::population); }
inline Shape births() { return whole(0, 1'000'000'000); }
inline Shape stage_number() { return whole(1, limits::stage_number); }
inline Shape players() { return whole(1, limits::players); }
inline Shape range(const Shape& end) { return make_shape({Interval{std::get<Number>(end->is)}}); }

inline Shape flag() { return make_shape({Flag{}}); }
inline Shape text() { return make_shape({Text{}}); }
inline Shape one_of(std::span<const std::string_view> all) { return make_shape({Word{{all.begin(), all.end()}}}); }
template <class Enum> Shape word() { return one_of(names(Enum{})); }

inline Shape new_name() { return make_shape({Name{}}); }
inline Shape name_in(Subject subject) { return make_shape({Name{subject}}); }
inline Shape label() { return name_in(Subject::label); }

inline Shape pair(const Shape& first, const Shape& second, std::string_view pattern) {
  return make_shape({Pair{first, second, pattern}});
}
inline Shape two_labels() { return pair(label(), label(), "[label, label]"); }

inline Shape list(const Shape& item, std::size_t most = capacity::rows, std::size_t least = 0) {
  return make_shape({List{item, {least, most}}});
}
inline Shape nonempty_list(const Shape& item, std::size_t most = capacity::rows) { return list(item, most, 1); }
inline Shape set_of(Subject subject, std::size_t most = capacity::rows) {
  return make_shape({List{name_in(subject), {0, most}, true}});
}
inline Shape position() { return list(decimal(-limits::coordinate.value, limits::coordinate.value), 3, 3); }

/// An object whose keys are the names that it defines.
inline Shape table(const Shape& row, std::size_t most = capacity::rows) {
  return make_shape({Map{{}, row, {0, most}}});
}

/// An object whose keys are names that are defined elsewhere.
inline Shape for_each(Subject key, const Shape& value, std::size_t most) {
  return make_shape({Map{{key}, value, {0, most}}});
}
inline Shape enemy_counts(std::size_t least) {
  return make_shape({Map{{Subject::enemy}, headcount(1), {least, capacity::rows}, true}});
}

/// A step table over a meter's value.
inline Shape steps(const Shape& value, std::string_view pattern) {
  return nonempty_list(pair(meter_value(), value, pattern), capacity::steps);
}
inline Shape meter_scales() { return for_each(Subject::meter, steps(factor(), "[from, factor]"), capacity::steps); }

/// States the field `when` of any struct that has one.
template <class Owner> void state_when(Fields<Owner>& owner) {
  owner.with_default("when", object<When>(), "{}", "The conditions under which it is on offer, or due. All must hold.")
      .template fills<&Owner::when>();
}

/// States `cooldown_s` and `max_times`, which the reader turns into a row of the pack's `rations`.
template <class Owner> void state_ration(Fields<Owner>& owner) {
  owner.with_default("cooldown_s", seconds(), "0", "The least time between two of its purchases or summons.");
  owner.optional("max_times", whole(1, limits::meter), "The most of its purchases and summons in one stage.");
  owner.template computed<&Owner::ration>("ration").omitted_at_default();
}

} // namespace muster::content::format

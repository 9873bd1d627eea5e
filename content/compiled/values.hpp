// How the compiled form writes the values that many of its tables share.
#pragma once

#include "content/json/writer.hpp"
#include "rules/names.hpp"

namespace muster::content::compiled {

using json::Layout;
using json::Writer;

inline void write(Writer& out, Int value) { out.number(value); }
inline void write(Writer& out, std::size_t index) { out.number(static_cast<Int>(index)); }
inline void write(Writer& out, const Named& row) { out.text(row.name); }
template <class Unit> void write(Writer& out, Quantity<Unit> quantity) { out.number(quantity.value); }
template <class Id>
concept Enumeration = std::is_enum_v<Id>;
void write(Writer& out, Enumeration auto id) { out.number(number_of(id)); }

inline void write(Writer& out, Position pos) {
  out.list(Layout::one_line, std::array{pos.x, pos.y, pos.z}, [&](Int part) { out.number(part); });
}

template <class T> void write(Writer& out, const Range<T>& range) {
  out.object(Layout::one_line, [&] {
    write(out.key("min"), range.min);
    write(out.key("max"), range.max);
  });
}

template <class Rows> void write_all(Writer& out, const Rows& rows) {
  out.list(Layout::one_line, rows, [&](const auto& row) { write(out, row); });
}

/// `fields` writes the fields of one row.
template <class Rows, class Fields> void write_rows(Writer& out, Layout each, const Rows& rows, const Fields& fields) {
  out.list(Layout::lines, rows, [&](const auto& row) { out.object(each, [&] { fields(row); }); });
}

template <class Row, class Fields> void write_if(Writer& out, const std::optional<Row>& row, const Fields& fields) {
  if (row) {
    out.object(Layout::one_line, [&] { fields(*row); });
  } else {
    out.raw("null");
  }
}

/// -1 for none, so that a port needs no nullable integer.
template <class Id> Int index_or_none(const std::optional<Id>& id) { return id ? number_of(*id) : -1; }

inline void write_counts(Writer& out, const std::vector<KindCount>& counts) {
  write_rows(out, Layout::one_line, counts, [&](const KindCount& row) {
    write(out.key("enemy"), row.kind);
    write(out.key("count"), row.count);
  });
}

inline void write_when(Writer& out, const When& when, const Pack& pack) {
  out.key("when").object(Layout::one_line, [&] {
    write(out.key("time_ms"), when.time);
    write(out.key("stage_number"), when.stage_number);
    write(out.key("players"), when.players);
    write_all(out.key("difficulties"), when.difficulties ? *when.difficulties : pack.difficulties.ids());
    write_rows(out.key("meters"), Layout::one_line, when.meters, [&](const MeterRange& row) {
      write(out.key("meter"), row.meter);
      write(out.key("values"), row.values);
    });
  });
}

/// The fields of a step table. `name` is the key of each row's value.
template <class T> void write_steps(Writer& out, const Steps<T>& steps, std::string_view name) {
  write(out.key("meter"), steps.meter);
  write_rows(out.key("rows"), Layout::one_line, steps.rows, [&](const auto& row) {
    write(out.key("from"), row.from);
    write(out.key(name), row.value);
  });
}

inline void write_meter_scales(Writer& out, const std::vector<MeterScale>& scales) {
  write_rows(out, Layout::one_line, scales, [&](const MeterScale& scale) { write_steps(out, scale, "factor_milli"); });
}

// pacing.cpp
void write_phasing(Writer& out, const Profile& profile, const Pack& pack);
void write_pacing(Writer& out, const Pack& pack);

// squads.cpp
void write_role(Writer& out, const Role& role);
void write_body(Writer& out, const BodyType& body);
void write_tactics(Writer& out, const Tactics& tactics);

} // namespace muster::content::compiled

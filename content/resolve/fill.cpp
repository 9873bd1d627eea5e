#include "fill.hpp"

namespace muster::content::resolve {
namespace {

using format::AnyRef;
using format::AnyShape;
using format::Record;
using format::Sort;

template <class... T> void finish_one_of(AnyRef target, const Value& written, const Source& source) {
  ((target.is<T>() ? finish(target.as<T>(), written, source) : void()), ...);
}

void finish_any(AnyRef target, const Value& written, const Source& source) {
  finish_one_of<MeterRange, When, Meter, MeterScale, Cue, Encounter, Template, Coefficient, Scale, Profile, Boss, Stage,
                Command, Tactics>(target, written, source);
}

/// A struct's members by position, for the shapes that have no field names.
AnyRef member_at(AnyRef owner, std::size_t index) { return owner.record().compiled[index].member(owner); }

Int number_in(const Value& written, const AnyShape& shape, const Source& source) {
  if (!written.usable()) return 0;
  const auto* name = std::get_if<format::Name>(&shape.is);
  return name != nullptr ? source.id<Int>(*name->of, written.text) : written.number;
}

Position position_in(const Value& written) {
  if (written.broken) return {};
  return {number(*written.children[0]), number(*written.children[1]), number(*written.children[2])};
}

void fill_record(AnyRef target, const Value& written, const Record& record, const Source& source) {
  const Value& fields = written.absent() ? validate::defaults_of(record, source.validation) : written;
  for (const format::Field& field : record.fields) {
    if (field.fills != nullptr) fill(field.fills(target), fields[field.name], *field.shape, source);
  }
  // A level has a record of its own, and changes a profile that is already finished.
  if (&record == &target.record()) finish_any(target, fields, source);
}

/// Fills a struct from a `Pair`, or a `Range` from an `Interval`.
void fill_pair(AnyRef target, const Value& written, const AnyShape& shape, const Source& source) {
  const auto* pair = std::get_if<format::Pair>(&shape.is);
  for (std::size_t index = 0; index < 2; ++index) {
    const Value& part = written.children.empty() ? written : *written.children[index];
    const AnyShape& part_shape = pair == nullptr ? shape : index == 0 ? *pair->first : *pair->second;
    fill(member_at(target, index), part, part_shape, source);
  }
}

void fill_list(AnyRef target, const Value& written, const format::List& list, const Source& source) {
  std::vector<Value*> items = written.items();
  if (list.is_set || std::holds_alternative<format::Pair>(list.item->is))
    std::erase_if(items, std::mem_fn(&Value::broken));
  if (list.is_set) {
    const auto id = [&](const Value* name) { return number_in(*name, *list.item, source); };
    std::ranges::sort(items, {}, id);
    items.erase(std::unique(items.begin(), items.end(), [](Value* a, Value* b) { return a->text == b->text; }),
                items.end());
  }
  target.reset(items.size());
  for (std::size_t index = 0; index < items.size(); ++index)
    fill(target.item(index), *items[index], *list.item, source);
}

void fill_map(AnyRef target, const Value& written, const format::Map& map, const Source& source) {
  std::vector<Value*> entries = written.items();
  // A broken entry's key may be an unknown name. In a table that defines names, the entry must keep its index.
  if (map.key.of) std::erase_if(entries, std::mem_fn(&Value::broken));
  if (map.keeps_order) entries = json::as_written(std::move(entries));
  target.reset(entries.size());
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Value& entry = *entries[index];
    const AnyRef row = target.item(index);
    if (map.key.of) {
      member_at(row, 0).set_number(source.id<Int>(*map.key.of, entry.key));
    } else {
      member_at(row, 0).text() = entry.key;
    }
    if (std::holds_alternative<Record>(map.value->is)) {
      fill(row, entry, *map.value, source);
    } else {
      fill(member_at(row, 1), entry, *map.value, source);
      finish_any(row, entry, source);
    }
  }
}

} // namespace

void fill(AnyRef target, const Value& written, const AnyShape& shape, const Source& source) {
  const bool has_fields = target.sort() == Sort::record && std::holds_alternative<Record>(shape.is);
  if (written.absent() && !has_fields) return; // an object that is left out still gets its fields' defaults
  switch (target.sort()) {
  case Sort::number: // a pack is read in thousandths, and `Credits` holds millionths
    return target.set_number(number_in(written, shape, source) * (target.is<Credits>() ? one_credit.value / 1000 : 1));
  case Sort::flag: return target.set_number(written.text == "true" ? 1 : 0);
  case Sort::word: std::ignore = target.set_word(written.text); return;
  case Sort::text: target.text() = written.text; return;
  case Sort::position: target.as<Position>() = position_in(written); return;
  case Sort::optional:
    if (written.broken) return;
    target.reset(1);
    return fill(target.item(0), written, shape, source);
  case Sort::list:
    if (const auto* map = std::get_if<format::Map>(&shape.is)) return fill_map(target, written, *map, source);
    return fill_list(target, written, std::get<format::List>(shape.is), source);
  case Sort::record:
    if (const auto* record = std::get_if<Record>(&shape.is)) return fill_record(target, written, *record, source);
    if (!written.broken) fill_pair(target, written, shape, source);
  }
}

} // namespace muster::content::resolve

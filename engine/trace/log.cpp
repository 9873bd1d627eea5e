#include "log.hpp"

#include "reading.hpp"

namespace muster::engine {
namespace {

using namespace reading;

template <class Id, class Row> std::map<std::string, Int> by_name(const Table<Id, Row>& table) {
  std::map<std::string, Int> rows;
  for (const Id id : table.ids()) rows.emplace(table[id].name, number_of(id));
  return rows;
}

/// Puts a row's index in place of each name, so that the event can be read like any other value.
void resolve_names(const LogReader::Rows& tables, Json& object) {
  for (const auto& [field, rows] : tables) {
    const auto value = object.find(field);
    if (value == object.end() || value->is_null()) continue;
    const auto row = value->is_string() ? rows.find(value->get_ref<const std::string&>()) : rows.end();
    if (row == rows.end()) refuse(*value, field, "a name that the pack has");
    *value = row->second;
  }
  const auto members = object.find("members");
  if (members == object.end() || !members->is_array()) return;
  for (Json& member : *members) resolve_names(tables, member);
}

void read_event(const LogReader::Rows& tables, Json& json, Logged& logged) {
  if (!json.is_object()) refuse(json, "out", "a list of objects");
  const std::size_t type = index_among(event_types, required(json, "type"), "type");
  const std::size_t index = logged.line.out.size();
  Event& event = logged.line.out.emplace_back(blank<Event>(type));
  if (auto* skipped = std::get_if<event::Skipped>(&event); skipped != nullptr && is_given(json, "mode")) {
    skipped->choice.emplace();
  }

  resolve_names(tables, json);
  const auto take_field = [&](const char* name, auto& field, auto... mark) {
    if (!is_given(json, name) && is_detail(event_types[type], name)) {
      logged.missing_details.emplace(index, name);
    } else if (json.contains(name) || sizeof...(mark) == 0) {
      take(json, name, field, mark...); // many writers leave out a field that is null
    }
  };
  std::visit([&](auto& value) { fields(value, take_field); }, event);
}

} // namespace

LogReader::LogReader(const Pack& pack)
    : rows_{{"enemy", by_name(pack.kinds)},  {"profile", by_name(pack.profiles)},
            {"meter", by_name(pack.meters)}, {"anchor", by_name(pack.anchors)},
            {"cue", by_name(pack.cues)},     {"template", by_name(pack.templates)}} {}

Logged LogReader::read(std::string_view text) const {
  Json json = parse_object(text);
  required(json, "in");
  Logged logged{{input_of(json)}};
  if (!required(json, "out").is_array()) refuse(json["out"], "out", "a list");
  for (Json& event : json["out"]) read_event(rows_, event, logged);
  fields(logged.line.totals, [&](const char* name, auto& total, auto... /*mark*/) {
    if (is_given(json, name)) {
      take(json, name, total);
    } else {
      logged.missing_totals.emplace(name);
    }
  });
  return logged;
}

} // namespace muster::engine

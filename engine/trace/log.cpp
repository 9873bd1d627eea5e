#include "log.hpp"

#include "reading.hpp"

#include <cmath>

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

/// Rounds each time, position and bank to a whole number. Returns whether one had a fraction.
bool round_measures(Json& json, bool is_measure = false) {
  constexpr auto measures = words("t", "ms", "ready_at", "seen_at", "until", "pos", "positions", "near", "region",
                                  "facing", "spacing", "bank", "refund");
  if (json.is_number_float() && is_measure) {
    const double exact = json;
    json = std::round(exact);
    return std::round(exact) != exact;
  }
  bool rounded = false;
  for (auto inner = json.begin(); json.is_structured() && inner != json.end(); ++inner)
    rounded |= round_measures(*inner, json.is_array() ? is_measure : std::ranges::count(measures, inner.key()) > 0);
  return rounded;
}

/// Whether a game that is not a port may leave the field out.
bool is_spare(std::string_view type, std::string_view field) {
  if (type == "born") return field != "id" && field != "enemy";
  if (type == "cancelled" || type == "attack_allowed") return field != "id";
  const bool is_group = type == "purchased" || type == "cued" || type == "summoned";
  return is_group && (field == "group" || field == "mode" || field == "area");
}

/// Gives a bare input or event the shape of a line.
Json as_line(Json json, Logged& logged) {
  if (json.contains("in")) return json;
  logged.lack = fmt::format("`in` is missing from {}", shown(json));
  if (json.contains("out")) return json;
  const Json& type = required(json, "type");
  const bool is_input = type.is_string() && std::ranges::count(input_types, type.get<std::string>()) > 0;
  Json line = json;
  line["out"] = Json::array();
  (is_input ? line["in"] : line["out"].emplace_back()) = std::move(json);
  return line;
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
    } else if (!is_given(json, name) && is_spare(event_types[type], name)) {
      logged.missing_details.emplace(index, name);
      if (logged.lack.empty()) logged.lack = fmt::format("`{}` is missing from a `{}`", name, event_types[type]);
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
  Logged logged{{{input::Advance{}}}};
  Json json = as_line(parse_object(text), logged);
  logged.has_input = json.contains("in");
  if (logged.has_input && json["in"].contains("ms") && json["in"]["ms"].is_number_float()) {
    const double exact = json["in"]["ms"];
    logged.ms_lost = exact - std::round(exact);
  }
  logged.was_rounded = round_measures(json);
  if (logged.has_input) logged.line.in = input_of(json);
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

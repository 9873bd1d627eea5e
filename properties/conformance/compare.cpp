#include "compare.hpp"

#include "content/text.hpp"
#include "engine/trace/reading.hpp"
#include "process.hpp"

namespace muster::conformance {
namespace {

using engine::reading::Json;

const Json& member(const Json& object, const std::string& name) {
  static const Json nothing;
  const auto found = object.find(name);
  return found != object.end() ? *found : nothing;
}

const Json& item(const Json& list, std::size_t index) {
  static const Json nothing;
  return index < list.size() ? list[index] : nothing;
}

std::string text_of(const Json& object, const std::string& name) {
  const Json& value = member(object, name);
  return value.is_string() ? value.get<std::string>() : "";
}

std::string shown(const Json& value) {
  constexpr std::size_t longest = 400;
  if (value.is_null()) return "nothing";
  const std::string text = value.dump();
  return content::printable(text.size() > longest ? text.substr(0, longest) + "..." : text);
}

/// Finds the first difference, skipping fields that only the port has. A position is shown whole.
std::optional<Difference> differ(const Json& expected, const Json& got, const std::string& path) {
  if (expected.is_object() && got.is_object()) {
    for (const auto& [name, value] : expected.items()) {
      if (auto found = differ(value, member(got, name), fmt::format("{}.{}", path, name))) return found;
    }
    return std::nullopt;
  }
  if (expected.is_array() && got.is_array() && !item(expected, 0).is_number()) {
    for (std::size_t index = 0; index < std::max(expected.size(), got.size()); ++index) {
      if (auto found = differ(item(expected, index), item(got, index), fmt::format("{}[{}]", path, index)))
        return found;
    }
    return std::nullopt;
  }
  return expected == got ? std::nullopt : std::optional(Difference{path, shown(expected), shown(got)});
}

std::size_t type_of(const Json& event) {
  const auto& types = engine::event_types;
  return index_of(std::ranges::find(types, text_of(event, "type")) - types.begin());
}

/// Every field that an event of that type can have, so that a field which the reference leaves out is compared too.
std::vector<std::string> field_names(std::size_t type) {
  Event event = engine::reading::blank<Event>(type);
  if (auto* skipped = std::get_if<event::Skipped>(&event)) skipped->choice.emplace();
  std::vector<std::string> all;
  const auto add = [&all](const char* name, const auto&... /*field*/) { all.emplace_back(name); };
  std::visit([&add](const auto& value) { engine::fields(value, add); }, event);
  // The mode and the choice decide the other fields, so a difference in them is reported first.
  std::stable_partition(all.begin(), all.end(),
                        [](const std::string& name) { return name == "mode" || name == "choice"; });
  return all;
}

/// With `type` first, and then the fields in the order in which they are compared.
std::string whole_event(Json event) {
  if (!event.is_object()) return event.is_null() ? "nothing" : content::printable(event.dump());
  std::vector<std::string> order{"type"};
  if (type_of(event) < engine::event_types.size())
    std::ranges::copy(field_names(type_of(event)), std::back_inserter(order));
  for (const auto& [name, value] : event.items()) order.push_back(name);
  std::string text;
  for (const std::string& name : order) {
    if (event.contains(name))
      text += fmt::format("{}{}:{}", text.empty() ? "" : ",", Json(name).dump(), event[name].dump());
    event.erase(name);
  }
  return content::printable('{' + text + '}');
}

Subject subject_of(const Json& event, const std::string& field, const Json& other = {}) {
  Subject subject{text_of(event, "type"), {field}};
  for (const Json* side : {&event, &other}) {
    for (const char* name : {"reason", "source", "goal", "state", "objective", "mode"}) {
      if (const std::string word = text_of(*side, name); !word.empty()) subject.keys.push_back(word);
    }
  }
  return subject;
}

/// The two sides have events of different types at `index`. Blames each event whose type the other side lacks from
/// there on, or both events if they are only swapped.
std::vector<Subject> out_of_place(const Json& expected, const Json& got, std::size_t index) {
  const Json& wanted = item(expected, index);
  const Json& given = item(got, index);
  const auto comes_in = [index](const Json& list, const Json& event) {
    const auto is_alike = [&](const Json& later) { return type_of(later) == type_of(event); };
    return event.is_null() || std::any_of(list.begin() + static_cast<Int>(index), list.end(), is_alike);
  };
  const bool is_missing = !comes_in(got, wanted);
  const bool is_extra = !comes_in(expected, given);
  std::vector<Subject> subjects;
  const auto blame = [&](const Json& event, const Json& other) {
    // A purchase in place of a skip is one opportunity with two outcomes.
    const auto is_opportunity = [](const Json& one) {
      return text_of(one, "type") == "purchased" || text_of(one, "type") == "skipped";
    };
    const bool is_outcome = is_opportunity(event) && is_opportunity(other);
    subjects.push_back(is_outcome ? subject_of(event, text_of(other, "type"), other) : subject_of(event, "presence"));
  };
  if (is_missing || !is_extra) blame(wanted, given);
  if (is_extra || !is_missing) blame(given, wanted);
  return subjects;
}

std::optional<Difference> differ_in_event(const Json& expected, const Json& got, const std::string& path) {
  for (const std::string& name : field_names(type_of(expected))) {
    if (auto found = differ(member(expected, name), member(got, name), fmt::format("{}.{}", path, name))) {
      found->subjects = {subject_of(expected, name, got)};
      return found;
    }
  }
  return std::nullopt;
}

std::optional<Difference> differ_in_events(const Json& expected, Json got, Suite suite) {
  std::erase_if(got.get_ref<Json::array_t&>(), [suite](const Json& event) {
    return type_of(event) < engine::event_types.size() && suite_of_event(type_of(event)) > suite;
  });
  for (std::size_t index = 0; index < std::max(expected.size(), got.size()); ++index) {
    const std::string path = fmt::format("out[{}]", index);
    const Json& wanted = item(expected, index);
    const Json& given = item(got, index);
    std::optional<Difference> found =
        wanted.is_null() || type_of(wanted) != type_of(given)
            ? Difference{path, shown(wanted), shown(given), out_of_place(expected, got, index)}
            : differ_in_event(wanted, given, path);
    if (!found) continue;
    found->expected_event = whole_event(wanted);
    found->got_event = whole_event(given);
    return found;
  }
  return std::nullopt;
}

[[noreturn]] void refuse_junk(std::string_view reply, std::string_view cause) {
  throw PortTrouble(Trouble::junk, fmt::format("the port printed {} where a reply belongs ({}); only replies may go to "
                                               "stdout, one to a line",
                                               content::ticked(reply), cause));
}

Json parse_reply(std::string_view reply) {
  try {
    return engine::reading::parse_object(reply);
  } catch (const engine::BadLine& bad) {
    refuse_junk(reply, bad.what());
  }
}

} // namespace

Additions additions_in(std::string_view reply) {
  const Json listed = member(parse_reply(reply), "additions");
  if (!listed.is_null() && !listed.is_array()) refuse_junk(reply, "`additions` is not a list");
  Additions named = all_additions();
  std::erase_if(named, [&](Addition one) { return std::count(listed.begin(), listed.end(), name_of(one)) == 0; });
  return named;
}

std::optional<Difference> compare(const Exchange& exchange, std::string_view reply, Suite suite) {
  if (reply == exchange.expect) return std::nullopt;
  Json got = parse_reply(reply);
  if (engine::reading::is_given(got, "error")) return Difference{"error", "nothing", shown(got["error"])};

  Json expected = Json::parse(exchange.expect);
  expected.erase("additions"); // a port may have any of them, or none
  const std::string first = expected.contains("out") ? "out" : expected.begin().key();
  if (!got.contains(first)) refuse_junk(reply, fmt::format("it has no `{}`", first));
  if (first == "out") {
    if (!got["out"].is_array()) refuse_junk(reply, "`out` is not a list");
    if (auto found = differ_in_events(expected["out"], std::move(got["out"]), suite)) return found;
  }
  for (const char* name : {"protocol", "ok", "values", "t", "pending", "alive", "bank", "banks"}) {
    if (!expected.contains(name)) continue;
    if (auto found = differ(expected[name], member(got, name), name)) {
      found->subjects = {{name}};
      return found;
    }
  }
  return std::nullopt;
}

} // namespace muster::conformance

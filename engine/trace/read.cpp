#include "read.hpp"

#include "content/text.hpp"
#include "fields.hpp"
#include "write.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>
#include <limits>
#include <set>

namespace muster::engine {
namespace {

using Json = nlohmann::json;

/// Copying or printing a value recurses, so its depth is limited while it is parsed.
constexpr int deepest = 32;

std::string shown(const Json& value) {
  constexpr std::size_t longest = 120;
  const std::string text = value.dump();
  return content::printable(text.size() > longest ? text.substr(0, longest) + "..." : text);
}

std::string cause_of(const Json::exception& error) {
  const std::string_view what = error.what();
  const std::size_t dash = what.find(" - ");
  const std::string_view cause = what.substr(dash != std::string_view::npos ? dash + 3 : what.find("] ") + 2);
  return content::printable(cause.substr(0, cause.find("; last read")));
}

Json parse_object(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) throw BadLine("the line holds a NUL byte");
  std::vector<std::set<std::string>> keys;
  const auto watch = [&keys](int depth, Json::parse_event_t event, const Json& value) {
    if (depth > deepest) throw BadLine(fmt::format("the line is nested more than {} deep", deepest));
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event == Json::parse_event_t::key && !keys.back().insert(value.get<std::string>()).second) {
      throw BadLine(fmt::format("the key {} is given twice", shown(value)));
    }
    return true;
  };
  try {
    Json json = Json::parse(text, watch);
    if (!json.is_object()) throw BadLine(fmt::format("each line must be one JSON object, not {}", shown(json)));
    return json;
  } catch (const Json::parse_error& error) {
    throw BadLine(fmt::format("not valid JSON at byte {}: {}", error.byte, cause_of(error)));
  } catch (const Json::exception& error) {
    throw BadLine(fmt::format("not valid JSON: {}", cause_of(error)));
  }
}

[[noreturn]] void refuse(const Json& value, std::string_view name, std::string_view wanted) {
  throw BadLine(fmt::format("`{}` must be {}, not {}", name, wanted, shown(value)));
}

std::size_t index_among(const auto& words, const Json& value, std::string_view name) {
  const auto found = value.is_string() ? std::ranges::find(words, value.get<std::string>()) : words.end();
  if (found == words.end()) refuse(value, name, fmt::format("one of {}", fmt::join(words, ", ")));
  return static_cast<std::size_t>(found - words.begin());
}

/// A whole number beyond 64 bits is read as the nearest within them, which the rules then ignore as out of bounds.
Int whole_number(const Json& value, std::string_view name) {
  constexpr Int largest = std::numeric_limits<Int>::max();
  if (value.is_number_unsigned()) return static_cast<Int>(std::min(value.get<std::uint64_t>(), std::uint64_t{largest}));
  if (value.is_number_integer()) return value;
  if (!value.is_number() || std::trunc(value.get<double>()) != value.get<double>()) {
    refuse(value, name, "a whole number");
  }
  const double number = value;
  if (std::abs(number) >= static_cast<double>(largest)) return number > 0 ? largest : -largest;
  return static_cast<Int>(number);
}

template <class T> void read_fields(const Json& object, T& into);

void read(const Json& value, std::string_view name, bool& into) {
  if (!value.is_boolean()) refuse(value, name, "true or false");
  into = value;
}

void read(const Json& value, std::string_view name, std::string& into) {
  if (!value.is_string()) refuse(value, name, "a string");
  into = value;
}

void read(const Json& value, std::string_view name, Position& into) {
  if (!value.is_array() || value.size() != 3) refuse(value, name, "[x, y, z] in millimetres");
  into = {whole_number(value[0], name), whole_number(value[1], name), whole_number(value[2], name)};
}

void read(const Json& value, std::string_view name, RolledChoice& into) {
  into = value.is_string() ? RolledChoice(value.get<std::string>()) : RolledChoice(whole_number(value, name));
}

void read(const Json& value, std::string_view name, Millis& into) { into = {whole_number(value, name)}; }

template <class T> void read(const Json& value, std::string_view name, T& into) {
  if constexpr (requires { names(into); }) {
    into = static_cast<T>(index_among(names(into), value, name));
  } else if constexpr (std::is_scalar_v<T>) {
    into = static_cast<T>(whole_number(value, name));
  } else {
    if (!value.is_object()) refuse(value, name, "an object");
    read_fields(value, into);
  }
}

template <class T> void read(const Json& value, std::string_view name, std::vector<T>& into) {
  if (!value.is_array()) refuse(value, name, "a list");
  into.resize(value.size());
  for (std::size_t index = 0; index < into.size(); ++index)
    read(value[index], fmt::format("{}[{}]", name, index), into[index]);
}

const Json& required(const Json& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.end()) throw BadLine(fmt::format("`{}` is missing from {}", name, shown(object)));
  return *found;
}

bool is_given(const Json& object, const char* name) { return object.contains(name) && !object[name].is_null(); }

template <class T> void take(const Json& object, const char* name, T& into) {
  read(required(object, name), name, into);
}

template <class T> void take(const Json& object, const char* name, std::optional<T>& into) {
  if (is_given(object, name)) read(object[name], name, into.emplace());
}

template <class T> void take(const Json& object, const char* name, std::optional<T>& into, OrNull /*mark*/) {
  if (!required(object, name).is_null()) take(object, name, into);
}

template <class T> void take(const Json& object, const char* name, std::vector<T>& into, OrEmpty /*mark*/) {
  if (is_given(object, name)) take(object, name, into);
}

template <class T> void take(const Json& object, const char* name, T& into, IfSet /*mark*/) {
  if (is_given(object, name)) take(object, name, into);
}

template <class T> void read_fields(const Json& object, T& into) {
  fields(into, [&](const char* name, auto& field, auto... mark) { take(object, name, field, mark...); });
}

template <std::size_t Index = 0> Action blank_action(std::size_t index) {
  if constexpr (Index + 1 < std::variant_size_v<Action>) {
    if (index != Index) return blank_action<Index + 1>(index);
  }
  return Action(std::in_place_index<Index>);
}

std::uint64_t read_seed(const Json& value) {
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc{} || end != text.data() + text.size()) {
    refuse(value, "seed", "a string of digits below 2^64");
  }
  return seed;
}

void require_version(const Json& header, const char* name, Int newest) {
  const Int version = whole_number(required(header, name), name);
  if (version < 1 || version > newest) {
    throw BadLine(fmt::format("`{}` is {}, and this muster knows only version {}", name, version, newest));
  }
}

/// Fields that say more about an event than a trace must.
bool is_detail(const Json& event, std::string_view field) {
  const std::string type = event.value("type", "");
  if (type == "skipped") return field != "type" && field != "reason";
  return (type == "purchased" && (field == "profile" || field == "choice")) || (type == "born" && field == "group") ||
         (type == "removed" && field == "reason");
}

/// Whether the two are equal, but for fields that only the trace has and details that it leaves out.
bool agree(const Json& recorded, const Json& played) {
  if (recorded.is_array() && played.is_array()) return std::ranges::equal(recorded, played, agree);
  if (!recorded.is_object() || !played.is_object()) return recorded == played;
  for (const auto& [name, value] : played.items()) {
    if (recorded.contains(name) ? !agree(recorded[name], value) : !is_detail(played, name)) return false;
  }
  return true;
}

std::optional<std::string> event_difference(const Json& recorded, const Json& played) {
  if (!recorded.is_array()) refuse(recorded, "out", "a list");
  const auto at = [](const Json& list, std::size_t index) {
    return index < list.size() ? content::printable(list[index].dump()) : "nothing";
  };
  for (std::size_t index = 0; index < std::max(recorded.size(), played.size()); ++index) {
    if (index < recorded.size() && index < played.size() && agree(recorded[index], played[index])) continue;
    return fmt::format("event {} differs: the trace has {}, and the rules give {}", index + 1, at(recorded, index),
                       at(played, index));
  }
  return std::nullopt;
}

} // namespace

bool is_header(std::string_view text) {
  if (text.find("\"trace\"") == std::string_view::npos) return false;
  const Json json = parse_object(text);
  return json.contains("trace") && !json.contains("type") && !json.contains("in");
}

Header read_header(const Pack& pack, std::string_view text) {
  const Json json = parse_object(text);
  if (!json.contains("trace")) throw BadLine(R"(a trace begins with its header, {"trace": 1, "rules": 1, ...})");
  require_version(json, "trace", trace_format);
  require_version(json, "rules", rules_version);

  Header header{.seed = read_seed(required(json, "seed"))};
  take(json, "pack_hash", header.pack_hash);
  if (is_given(json, "difficulty")) {
    std::vector<std::string> known;
    for (const Named& difficulty : pack.difficulties) known.push_back(difficulty.name);
    header.difficulty = static_cast<DifficultyId>(index_among(known, json["difficulty"], "difficulty"));
  }
  return header;
}

Input read_input(std::string_view text) {
  const Json line = parse_object(text);
  const Json& json = line.contains("in") ? line["in"] : line;
  if (!json.is_object()) refuse(json, "in", "an object");
  Input input{blank_action(index_among(input_types, required(json, "type"), "type"))};
  std::visit([&json](auto& action) { read_fields(json, action); }, input.action);
  take(json, "rolls", input.rolls);
  return input;
}

std::optional<std::string> difference(const Pack& pack, std::string_view text, const Line& played) {
  const Json recorded = parse_object(text);
  if (!recorded.contains("in")) return std::nullopt;
  const Json expected = Json::parse(line_text(pack, played));
  if (recorded.contains("out")) {
    if (auto found = event_difference(recorded["out"], expected["out"])) return found;
  }
  std::optional<std::string> found;
  fields(played.totals, [&](const char* name, const auto& /*value*/) {
    if (found || !recorded.contains(name) || whole_number(recorded[name], name) == expected[name]) return;
    found = fmt::format("`{}` differs: the trace has {}, and the rules give {}", name, shown(recorded[name]),
                        shown(expected[name]));
  });
  return found;
}

} // namespace muster::engine

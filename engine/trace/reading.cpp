#include "reading.hpp"

#include "content/text.hpp"

#include <charconv>
#include <cmath>
#include <limits>
#include <set>

namespace muster::engine::reading {
namespace {

/// Copying or printing a value recurses, so its depth is limited while it is parsed.
constexpr int deepest = 32;

std::string cause_of(const Json::exception& error) {
  const std::string_view what = error.what();
  const std::size_t dash = what.find(" - ");
  const std::string_view cause = what.substr(dash != std::string_view::npos ? dash + 3 : what.find("] ") + 2);
  return content::printable(cause.substr(0, cause.find("; last read")));
}

/// A file whose writer died may be padded with zero bytes.
void refuse_nul(std::string_view text) {
  const std::size_t nul = text.find('\0');
  if (nul == std::string_view::npos) return;
  if (text.find_first_not_of('\0', nul) == std::string_view::npos) throw CutLine("the line holds a NUL byte");
  throw BadLine("the line holds a NUL byte");
}

} // namespace

std::string shown(const Json& value) {
  constexpr std::size_t longest = 120;
  const std::string text = value.dump();
  return content::printable(text.size() > longest ? text.substr(0, longest) + "..." : text);
}

Json parse_object(std::string_view text) {
  refuse_nul(text);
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
    const std::string cause = fmt::format("not valid JSON at byte {}: {}", error.byte, cause_of(error));
    if (error.byte > text.size()) throw CutLine(cause);
    throw BadLine(cause);
  } catch (const Json::exception& error) {
    throw BadLine(fmt::format("not valid JSON: {}", cause_of(error)));
  }
}

void refuse(const Json& value, std::string_view name, std::string_view wanted) {
  throw BadLine(fmt::format("`{}` must be {}, not {}", name, wanted, shown(value)));
}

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

const Json& required(const Json& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.end()) throw BadLine(fmt::format("`{}` is missing from {}", name, shown(object)));
  return *found;
}

bool is_given(const Json& object, const char* name) { return object.contains(name) && !object[name].is_null(); }

bool is_detail(std::string_view type, std::string_view field) {
  if (type == "skipped") return field != "type" && field != "reason" && field != "director";
  return (type == "purchased" && (field == "profile" || field == "choice")) || (type == "born" && field == "group") ||
         (type == "removed" && field == "reason");
}

Input input_of(const Json& line) {
  const Json& json = line.contains("in") ? line["in"] : line;
  if (!json.is_object()) refuse(json, "in", "an object");
  Input input{blank<Action>(index_among(input_types, required(json, "type"), "type"))};
  std::visit([&json](auto& action) { read_fields(json, action); }, input.action);
  take(json, "rolls", input.rolls);
  return input;
}

std::uint64_t digits_of(const Json& value, std::string_view name) {
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) refuse(value, name, "a string of digits below 2^64");
  return number;
}

DifficultyId difficulty_of(const Pack& pack, const Json& object) {
  if (!is_given(object, "difficulty")) return {};
  std::vector<std::string> known;
  for (const Named& difficulty : pack.difficulties) known.push_back(difficulty.name);
  return static_cast<DifficultyId>(index_among(known, object["difficulty"], "difficulty"));
}

} // namespace muster::engine::reading

#include "read.hpp"

#include "content/text.hpp"
#include "reading.hpp"
#include "write.hpp"

namespace muster::engine {
namespace {

using namespace reading;

void require_version(const Json& header, const char* name, Int newest) {
  const Int version = whole_number(required(header, name), name);
  if (version < 1 || version > newest) {
    throw BadLine(fmt::format("`{}` is {}, and this muster knows only version {}", name, version, newest));
  }
}

/// Whether the two are equal, ignoring extra fields in `recorded` and optional details that `recorded` leaves out.
bool agree(const Json& recorded, const Json& played) {
  if (recorded.is_array() && played.is_array()) return std::ranges::equal(recorded, played, agree);
  if (!recorded.is_object() || !played.is_object()) return recorded == played;
  const std::string type = played.value("type", "");
  for (const auto& [name, value] : played.items()) {
    if (recorded.contains(name) ? !agree(recorded[name], value) : !is_detail(type, name)) return false;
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

void make_readable(std::string& text, std::size_t most_bytes) {
  if (text.size() > most_bytes) {
    while ((text[most_bytes] & 0xC0) == 0x80) --most_bytes; // the JSON parser has checked that the text is UTF-8
    text = text.substr(0, most_bytes) + "...";
  }
  text = content::printable(text);
}

} // namespace

bool is_header(std::string_view text) {
  if (text.find("\"trace\"") == std::string_view::npos) return false;
  const Json json = parse_object(text);
  return json.contains("trace") && !json.contains("type") && !json.contains("in");
}

Header read_header(const Pack& pack, std::string_view text, Seed seed) {
  const Json json = parse_object(text);
  if (!json.contains("trace")) throw BadLine(R"(a trace begins with its header, {"trace": 1, "rules": 1, ...})");
  require_version(json, "trace", trace_format);
  require_version(json, "rules", rules_version);

  Header header{.difficulty = difficulty_of(pack, json)};
  if (seed == Seed::needed) header.seed = digits_of(required(json, "seed"), "seed");
  take(json, "pack_hash", header.pack_hash);
  return header;
}

std::optional<Shows> read_shows(std::string_view text) {
  constexpr std::size_t longest_code = 64;
  constexpr std::size_t longest_text = 2000;
  std::optional<Shows> shows;
  take(parse_object(text), "shows", shows);
  if (!shows) return shows;
  make_readable(shows->code, longest_code);
  for (std::string* each : {&shows->message, &shows->cause, &shows->fix}) make_readable(*each, longest_text);
  return shows;
}

Input read_input(std::string_view text) { return input_of(parse_object(text)); }

std::optional<std::string> difference(const Pack& pack, std::string_view text, const Line& played) {
  const Json recorded = parse_object(text);
  if (!recorded.contains("in")) return std::nullopt;
  const Json expected = Json::parse(line_text(pack, played));
  if (recorded.contains("out")) {
    if (auto found = event_difference(recorded["out"], expected["out"])) return found;
  }
  std::optional<std::string> found;
  fields(played.totals, [&](const char* name, const auto& /*value*/, auto... /*mark*/) {
    if (found || !recorded.contains(name)) return;
    const Json wanted = expected.value(name, Json::array());
    if (wanted.is_array() ? agree(recorded[name], wanted) : whole_number(recorded[name], name) == wanted) return;
    found = fmt::format("`{}` differs: the trace has {}, and the rules give {}", name, shown(recorded[name]),
                        shown(wanted));
  });
  return found;
}

} // namespace muster::engine

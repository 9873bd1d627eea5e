#include "protocol.hpp"

#include "content/compile.hpp"
#include "content/json/writer.hpp"
#include "engine/trace/write.hpp"

#include <fmt/ranges.h>

namespace muster::conformance {
namespace {

/// Removes the newlines and indentation of the compiled form. JSON has no raw newline inside a string.
std::string on_one_line(std::string_view json) {
  std::string line;
  bool indent = false;
  for (const char byte : json) {
    indent = byte == '\n' || (indent && byte == ' ');
    if (!indent) line += byte;
  }
  return line;
}

std::string as_strings(const std::vector<Int>& numbers) {
  std::string list;
  for (const Int number : numbers) list += fmt::format(R"({}"{}")", list.empty() ? "" : ",", number);
  return '[' + list + ']';
}

} // namespace

std::string in_quotes(std::string_view text) {
  content::json::Writer out;
  out.text(text);
  return on_one_line(std::move(out).finish());
}

Exchange hello_exchange() {
  return {
      fmt::format(R"({{"op":"hello","protocol":{},"rules":{}}})", protocol_version, rules_version),
      fmt::format(R"({{"protocol":{},"additions":["{}"]}})", protocol_version, fmt::join(names(Addition{}), R"(",")"))};
}

Exchange load_exchange(const Content& content) {
  return {fmt::format(R"({{"op":"load","pack":{},"source":{}}})", on_one_line(content::compile_json(content.pack)),
                      in_quotes(content.source)),
          std::string(ok_reply)};
}

Exchange sample_exchange(const Sample& sample) {
  return {fmt::format(R"({{"op":"random","seed":"{}","starts":{},"stream":{},"draw":"{}","args":{},"count":{}}})",
                      sample.seed, sample.starts, sample.stream, name_of(sample.draw), as_strings(sample.args),
                      sample.count),
          fmt::format(R"({{"values":{}}})", as_strings(values_of(sample)))};
}

Exchange step_exchange(const Pack& pack, engine::Line line, Suite suite) {
  return {R"({"op":"step","in":)" + engine::input_text(pack, line.in) + '}',
          engine::outcome_text(pack, cut_to(suite, std::move(line.out)), line.totals)};
}

std::vector<Exchange> run_exchanges(const Play& play, Suite suite) {
  const Pack& pack = play.content->pack;
  std::vector<Exchange> exchanges{{fmt::format(R"({{"op":"start","seed":"{}","difficulty":{}}})", play.script.seed,
                                               in_quotes(pack.difficulties[play.script.difficulty].name)),
                                   std::string(ok_reply)}};
  for (engine::Line& line : engine::play(pack, play.script))
    exchanges.push_back(step_exchange(pack, std::move(line), suite));
  return exchanges;
}

} // namespace muster::conformance

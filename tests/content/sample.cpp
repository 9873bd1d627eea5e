#include "sample.hpp"

#include "content/render.hpp"

#include <nlohmann/json.hpp>

namespace muster::content {

std::string edited(std::string_view from, std::string_view to, std::string_view text) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

std::string patched(std::string_view patch) {
  nlohmann::ordered_json pack = nlohmann::ordered_json::parse(sample);
  pack.merge_patch(nlohmann::ordered_json::parse(patch));
  return pack.dump();
}

Document document_of(std::string_view text) {
  Reading reading = read_pack(text);
  if (!reading.document) throw std::runtime_error(errors_of(text));
  return std::move(*reading.document);
}

std::string errors_of(std::string_view text) {
  std::string lines;
  for (const Finding& finding : read_pack(text).findings) {
    if (!lines.empty()) lines += '\n';
    lines += finding.code + ": " + finding.message + (finding.help.empty() ? "" : " | " + finding.help);
  }
  return lines;
}

std::string text_at(std::string_view text, Span span) {
  return std::string(LineIndex(text).slice(span.line, span.column, span.length));
}

} // namespace muster::content

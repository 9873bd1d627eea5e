#include "document.hpp"

#include "resolve/resolve.hpp"
#include "json/decode.hpp"
#include "json/parse.hpp"

namespace muster::content {
namespace {

std::optional<Document> read_text(std::string_view text, Report& report) {
  const auto arena = std::make_shared<json::Arena>();
  json::Value* root = json::parse(text, *arena, report);
  if (root == nullptr) return std::nullopt;
  const std::vector<format::Reference> references = format::check(*root, *arena, report);
  std::optional<Document> document = resolve::read_document(*root, references, report);
  if (document) document->locations = Locations({arena, root});
  return document;
}

} // namespace

Reading read_pack(std::string_view bytes) {
  Report report;
  Reading reading{.text = json::decode(bytes, report)};
  if (report.empty()) reading.document = read_text(reading.text, report);
  reading.findings = std::move(report).finish();
  return reading;
}

} // namespace muster::content

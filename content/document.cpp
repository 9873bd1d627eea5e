#include "document.hpp"

#include "resolve/resolve.hpp"
#include "json/parse.hpp"

namespace muster::content {
namespace {

std::optional<Document> read_text(std::string_view text, Report& report) {
  const auto values = std::make_shared<json::ValueStore>();
  json::Value* root = json::parse(text, *values, report);
  if (root == nullptr) return std::nullopt;
  validate::Validation validation{*values, report};
  validate::check(*root, validation);
  std::optional<Document> document = resolve::read_document(*root, validation);
  if (document) document->locations = Locations({values, root});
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

#include "document.hpp"

#include "resolve/resolve.hpp"
#include "json/parse.hpp"

namespace muster::content {
namespace {

void refuse_other_files(const json::Value& root, Report& report) {
  const json::Value& include = root["include"];
  const bool includes = include.type == json::Type::list ? !include.children.empty() : !include.absent();
  if (!includes && root["base"].absent()) return;
  report.add(Fault::include, (includes ? include : root["base"]).key_span,
             "the pack needs other files, and only its own bytes were given",
             {.help = "load the one-file pack that `muster bundle` prints"});
}

std::optional<Document> read_text(std::string_view text, Report& report) {
  const auto values = std::make_shared<json::ValueStore>();
  json::Value* root = json::parse(text, *values, report);
  if (root != nullptr) refuse_other_files(*root, report);
  return root != nullptr && report.empty() ? read_values(values, *root, report) : std::nullopt;
}

} // namespace

std::optional<Document> read_values(const std::shared_ptr<json::ValueStore>& values, json::Value& root,
                                    Report& report) {
  validate::Validation validation{*values, report};
  validate::check(root, validation);
  std::optional<Document> document = resolve::read_document(root, validation);
  if (document) document->locations = Locations({values, &root}, report.files());
  return document;
}

Reading read_pack(std::string_view bytes) {
  Report report;
  Reading reading{.text = json::decode(bytes, report)};
  if (report.empty()) reading.document = read_text(reading.text, report);
  reading.findings = std::move(report).finish();
  return reading;
}

} // namespace muster::content

#include "read.hpp"

#include "bundle.hpp"
#include "content/capacity.hpp"
#include "content/json/parse.hpp"
#include "merge.hpp"
#include "sheet/read.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::parts {
namespace {

using content::Fault;
using content::json::Type;

/// A pack and its parts, without its base.
struct Layer {
  std::vector<Value*> roots;
  std::vector<Value*> pool_entries;
};

/// Removes the fields that speak of the file and not of the pack. One that is given twice stays, and is reported.
void drop_links(Value& root, bool keeps_schema) {
  for (const std::string_view key : {"include", "base", "$schema"}) {
    if (std::ranges::count(root.children, key, &Value::key) == 1 && (key != "$schema" || !keeps_schema))
      std::erase(root.children, root.find(key));
  }
}

void read_json(const std::string& text, bool is_own, Joined& joined, Layer& layer, content::Report& report) {
  Value* root = content::json::parse(text, *joined.values, report);
  if (root == nullptr) return;
  if (!is_own && root->type != Type::object) {
    report.add(Fault::wrong_type, root->span, "the file must hold an object",
               {.help = R"(a part has a pack's fields, as in { "stages": [...] })"});
  }
  // Without this, an add-on would take its base's.
  if (is_own && !(*root)["base"].absent() && (*root)["format"].absent())
    report.add(Fault::missing_field, root->span, "a pack needs `format`", {.help = "add `format`, as its base has it"});
  if (root->type == Type::object) drop_links(*root, is_own);
  layer.roots.push_back(root);
}

void read_file(const File& file, std::size_t index, Joined& joined, Layer& layer) {
  const std::size_t first_value = joined.values->size();
  content::Report report;
  const std::string& text = joined.files[index].text = content::json::decode(file.bytes, report);
  if (report.empty() && file.is_sheet) {
    const sheet::Contents contents = sheet::read(text, *joined.values, report);
    if (contents.part != nullptr) layer.roots.push_back(contents.part);
    layer.pool_entries.insert(layer.pool_entries.end(), contents.pool_entries.begin(), contents.pool_entries.end());
  } else if (report.empty() && type_of(file.path) == FileType::sheet && text.find('{') == std::string::npos) {
    report.add(Fault::syntax, {}, "this is a sheet, and not a pack",
               {.help = "name the pack that has it in `include`"});
  } else if (report.empty()) {
    read_json(text, index == 0, joined, layer, report);
  }
  for (std::size_t at = first_value; at < joined.values->size(); ++at)
    (*joined.values)[at].span.file = (*joined.values)[at].key_span.file = index;
  joined.report.take(std::move(report), index);
}

/// Inheritance is bounded by these sizes, so they must count what joining has added.
std::size_t count_values(Value& value) {
  value.size = 1;
  for (Value* child : value.children) value.size += count_values(*child);
  return value.size;
}

} // namespace

Joined join_files(const PackFiles& pack) {
  content::FileNames names;
  for (const File& file : pack.files) names.push_back(file.path);
  Joined joined{.report = content::Report(std::move(names))};
  content::Report& report = joined.report;
  for (const BadLink& link : pack.bad_links)
    report.add(link.fault, link.span, link.message,
               {link.first ? "the first is " + report.at(*link.first) : "", link.help});

  std::vector<Layer> layers(pack.files.back().layer + 1);
  for (const File& file : pack.files) joined.files.push_back({file.path});
  for (std::size_t index = 0; index < pack.files.size(); ++index) {
    const File& file = pack.files[index];
    read_file(file, index, joined, layers[file.layer]);
    if (pack.files.size() == 1 || joined.values->size() <= content::capacity::values) continue;
    report.add(Fault::out_of_range, {.file = index},
               fmt::format("with this file, the pack holds more than {} values", content::capacity::values));
    break;
  }
  if (!report.empty()) return joined;

  Value* base = nullptr;
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    Value& root = *layer->roots.front();
    join(layer->roots);
    add_pool_entries(root, base, layer->pool_entries, *joined.values, report);
    if (base != nullptr) lay_over(root, *base);
    base = &root;
  }
  if (base == nullptr || !report.empty()) return joined;
  count_values(*base);
  joined.root = base;
  return joined;
}

Reading read(const PackFiles& pack) {
  Joined joined = join_files(pack);
  Reading reading;
  if (joined.root != nullptr) {
    reading.text = pack.files.size() == 1 ? joined.files[0].text : bundle(*joined.root);
    if (pack.files.size() > 1 && reading.text.size() > content::capacity::file_bytes) {
      joined.report.add(
          Fault::out_of_range, {},
          fmt::format("as one file, the pack is larger than {} MiB", content::capacity::file_bytes >> 20U));
    } else {
      reading.document = content::read_values(joined.values, *joined.root, joined.report);
    }
  }
  reading.files = std::move(joined.files);
  reading.findings = std::move(joined.report).finish();
  return reading;
}

} // namespace muster::parts

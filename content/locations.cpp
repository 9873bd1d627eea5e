#include "locations.hpp"

#include "text.hpp"
#include "json/value.hpp"

#include <fmt/format.h>

#include <charconv>

namespace muster::content {
namespace {

const json::Value* child(const json::Value& parent, const std::string& step) {
  if (parent.type != json::Type::list) return parent.find(step);
  std::size_t index = 0;
  const char* end = step.data() + step.size();
  const std::from_chars_result read = std::from_chars(step.data(), end, index);
  const bool is_index = read.ec == std::errc{} && read.ptr == end;
  return is_index && index < parent.children.size() ? parent.children[index] : nullptr;
}

const json::Value& or_nowhere(const std::shared_ptr<const json::Value>& root) {
  static const json::Value nowhere;
  return root ? *root : nowhere;
}

} // namespace

std::string line_words(const FileNames& files, Span span) {
  return fmt::format("{}{}", files.size() > 1 ? printable(files[span.file]) + ':' : "line ", span.line);
}

Reached follow(const json::Value& root, const FieldPath& path) {
  Reached reached{&root};
  for (const std::string& step : path) {
    const json::Value* next = child(*reached.value, step);
    if (next == nullptr) break;
    reached = {next, reached.steps + 1};
  }
  return reached;
}

std::string Locations::cite(std::string_view text, const FieldPath& path) const {
  return fmt::format("{} ({})", text, line_words(files_, find(path)));
}

Span Locations::find(const FieldPath& path) const {
  const auto [value, steps] = follow(or_nowhere(root_), path);
  // For a missing field, the object's key is a more helpful place to point than its opening brace.
  return steps == path.size() || value->type != json::Type::object ? value->span : value->key_span;
}

Span Locations::find_key(const FieldPath& path) const { return follow(or_nowhere(root_), path).value->key_span; }

std::string_view Locations::text(const FieldPath& path) const {
  const auto [value, steps] = follow(or_nowhere(root_), path);
  return steps == path.size() ? std::string_view(value->text) : std::string_view();
}

bool Locations::is_set(const FieldPath& path) const { return root_ && follow(*root_, path).steps == path.size(); }

} // namespace muster::content

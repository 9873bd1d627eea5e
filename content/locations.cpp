#include "locations.hpp"

#include "json/value.hpp"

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

struct Reached {
  const json::Value* value = nullptr;
  bool whole_path = false;
};

Reached follow(const json::Value* value, const FieldPath& path) {
  static const json::Value nowhere;
  if (value == nullptr) return {&nowhere, false};
  for (const std::string& step : path) {
    const json::Value* next = child(*value, step);
    if (next == nullptr) return {value, false};
    value = next;
  }
  return {value, true};
}

} // namespace

Span Locations::find(const FieldPath& path) const {
  const auto [value, whole_path] = follow(root_.get(), path);
  // For a missing field, the object's key is a more helpful place to point than its opening brace.
  return whole_path || value->type != json::Type::object ? value->span : value->key_span;
}

Span Locations::find_key(const FieldPath& path) const { return follow(root_.get(), path).value->key_span; }

std::string_view Locations::text(const FieldPath& path) const {
  const auto [value, whole_path] = follow(root_.get(), path);
  return whole_path ? std::string_view(value->text) : std::string_view();
}

bool Locations::is_set(const FieldPath& path) const { return follow(root_.get(), path).whole_path; }

} // namespace muster::content

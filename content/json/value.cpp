#include "value.hpp"

#include <algorithm>

namespace muster::content::json {
namespace {

std::string_view key_of(const Value* member) { return member->key; }

} // namespace

Value* Value::find(std::string_view name) const {
  if (type != Type::object) return nullptr;
  const auto found = std::ranges::lower_bound(children, name, {}, key_of);
  return found != children.end() && (*found)->key == name ? *found : nullptr;
}

const Value& Value::operator[](std::string_view name) const {
  static const Value nothing{.written = false};
  static const Value unknown{.written = false, .broken = true};
  if (broken) return unknown;
  if (const Value* member = find(name)) return *member;
  if (incomplete) return unknown;
  return defaults != nullptr ? (*defaults)[name] : nothing;
}

const std::vector<Value*>& Value::items() const {
  static const std::vector<Value*> none;
  return broken ? none : children;
}

void sort_members(Value& object) { std::ranges::stable_sort(object.children, {}, key_of); }

std::vector<Value*> as_written(std::vector<Value*> members) {
  std::ranges::sort(members, {}, &Value::order);
  return members;
}

} // namespace muster::content::json

#include "shape.hpp"

#include <algorithm>

namespace muster::content::format {

const Field* Record::find(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

void Record::add(std::string_view name, const Shape& shape, bool required, std::string_view default_json,
                 std::string_view description) {
  Field& field = fields.emplace_back(Field{name, shape, required, default_json, std::string(description)});
  const std::size_t placeholder = description.find("{}");
  field.default_is_in_words = placeholder != std::string_view::npos;
  if (field.default_is_in_words) field.description.replace(placeholder, 2, default_json);
}

void Record::add_compiled(std::string_view key, GetMember member) {
  compiled.push_back({key.empty() ? fields.back().name : key, member});
}

void Record::move_key(std::string_view key, std::string_view before) {
  const auto place = [&](std::string_view wanted) { return std::ranges::find(compiled, wanted, &CompiledField::key); };
  const CompiledField moved = *place(key);
  compiled.erase(place(key));
  compiled.insert(place(before), moved);
}

Shape make_shape(AnyShape shape) { return std::make_shared<const AnyShape>(std::move(shape)); }

const AnyShape* item_shape(const AnyShape& shape) {
  if (const auto* list = std::get_if<List>(&shape.is)) return list->item.get();
  const auto* map = std::get_if<Map>(&shape.is);
  return map != nullptr ? map->value.get() : nullptr;
}

} // namespace muster::content::format

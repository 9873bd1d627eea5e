#include "recognise.hpp"

#include "content/format/shape.hpp"
#include "content/text.hpp"
#include "files.hpp"

#include <algorithm>

namespace muster::parts {
namespace {

namespace format = content::format;
using content::json::Type;
using content::json::Value;

bool names_a_part(const Value* path) { return path->type == Type::string && type_of(path->text) != FileType::other; }

/// Whether the member is one of a pack's lists or objects, in any letter case. Other programs' files have a `name` or
/// an `include` too, so those count for less.
bool is_content(const Value* member) {
  const format::Field* field = format::pack_record().find(content::lower_case(member->key));
  if (field == nullptr || field->name == "include") return false;
  const auto& shape = field->shape->is;
  if (std::holds_alternative<format::List>(shape)) return member->type == Type::list;
  return member->type == Type::object &&
         (std::holds_alternative<format::Map>(shape) || std::holds_alternative<format::Record>(shape));
}

bool is_link(const Value* member) {
  const std::string key = content::lower_case(member->key);
  if (key != "base" && key != "include") return false;
  return names_a_part(member) || (!member->children.empty() && std::ranges::all_of(member->children, names_a_part));
}

bool is_like_format(const Value* member) {
  return member->type == Type::number && content::nearest(member->key, {"format"}).has_value();
}

/// A level or a mesh may be past the limits of a pack, and slow to parse. So a large file is first searched for keys
/// of which every pack has some.
bool is_large_data(std::string_view bytes) {
  if (bytes.size() < std::size_t{1} << 20U) return false;
  std::string text(bytes);
  std::erase(text, '\0'); // as it may be UTF-16
  const auto has = [&](std::string_view key) { return text.find(key) != std::string::npos; };
  return has("\"") && std::ranges::none_of(words(R"("population")", R"("profiles")", R"("include")", R"("base")"), has);
}

} // namespace

Looks looks_of(std::string_view bytes) {
  if (is_large_data(bytes)) return Looks::other;
  content::json::ValueStore values;
  const Value* root = parse_quietly(bytes, values);
  if (root == nullptr) return Looks::broken_pack;
  if (root->type == Type::list) // a pack that some tool has wrapped in a list
    return root->children.size() == 1 && std::ranges::count_if(root->children[0]->children, is_content) > 2
               ? Looks::broken_pack
               : Looks::other;
  if (root->find("compiled") != nullptr && root->find("pack_hash") != nullptr) return Looks::other;
  const auto fields = std::ranges::count_if(root->children, is_content);
  const bool has_fields = fields > 0 || std::ranges::any_of(root->children, is_link);
  const bool has_name = (*root)["name"].type == Type::string;
  const bool has_format = std::ranges::any_of(root->children, is_like_format);
  // With only these keys, it is a pack that has just been begun.
  const bool is_bare = std::ranges::all_of(root->children, [](const Value* member) {
    return is_like_format(member) || format::pack_record().find(member->key) != nullptr;
  });
  if (!(*root)["format"].absent() && (has_fields || (has_format && is_bare))) return Looks::pack;
  const bool has_base = root->find("base") != nullptr && is_link(root->find("base"));
  if (fields > 2 || has_base || (has_fields && (has_name || has_format))) return Looks::broken_pack;
  return fields > 0 ? Looks::part : Looks::other;
}

} // namespace muster::parts

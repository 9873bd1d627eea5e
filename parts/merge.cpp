#include "merge.hpp"

#include "content/format/shape.hpp"
#include "content/resolve/names.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <span>

namespace muster::parts {
namespace {

namespace format = content::format;
using content::json::as_written;
using content::json::sort_members;
using content::json::Type;

void append_children(std::span<Value* const> pieces) {
  for (const Value* piece : pieces.subspan(1))
    pieces[0]->children.insert(pieces[0]->children.end(), piece->children.begin(), piece->children.end());
  if (pieces[0]->type == Type::object) sort_members(*pieces[0]);
}

/// Lists and objects join, if each piece comes from a file of its own. A range or a number does not.
bool can_join(const std::vector<Value*>& pieces, const format::AnyShape& shape) {
  const bool is_list = std::holds_alternative<format::List>(shape.is);
  if (!is_list && !std::holds_alternative<format::Map>(shape.is) && !std::holds_alternative<format::Record>(shape.is))
    return false;
  const auto fits = [&](const Value* piece) { return piece->type == (is_list ? Type::list : Type::object); };
  const auto file_of = [](const Value* piece) { return piece->span.file; };
  return std::ranges::all_of(pieces, fits) && std::ranges::adjacent_find(pieces, {}, file_of) == pieces.end();
}

/// The rows of a table do not join, since each defines a name. So this goes no deeper than the format's records.
void join_records(const std::vector<Value*>& records, const format::Record& record) {
  append_children(records);
  std::map<std::string_view, std::vector<Value*>> by_key;
  for (Value* member : std::exchange(records[0]->children, {})) by_key[member->key].push_back(member);
  for (auto& [key, pieces] : by_key) {
    if (pieces.front()->span.file != pieces.back()->span.file) std::erase_if(pieces, std::mem_fn(&Value::absent));
    const format::Field* field = record.find(key);
    if (pieces.size() > 1 && field != nullptr && can_join(pieces, *field->shape)) {
      const auto* inner = std::get_if<format::Record>(&field->shape->is);
      inner != nullptr ? join_records(pieces, *inner) : append_children(pieces);
      pieces.resize(1);
    }
    records[0]->children.insert(records[0]->children.end(), pieces.begin(), pieces.end());
  }
}

/// The member of that key, which is made if it is not written. `owner` must be sorted before the next search in it.
Value& member_or_new(Value& owner, const Value& blank, std::vector<Value*>& made, content::json::ValueStore& values) {
  Value* member = owner.find(blank.key);
  if (member == nullptr) return *made.emplace_back(&values.emplace_back(blank));
  if (member->absent()) *member = blank;
  return *member;
}

void adopt(Value& owner, const std::vector<Value*>& made) {
  owner.children.insert(owner.children.end(), made.begin(), made.end());
  sort_members(owner);
}

/// An empty list or object, which is said to stand where `place` does.
Value blank_at(const Value& place, Type type, const std::string& key, std::size_t order) {
  return {.type = type, .span = place.span, .key_span = place.key_span, .key = key, .order = order};
}

void add_to_pool(Value& profile, const std::vector<Value*>& entries, content::json::ValueStore& values) {
  if (profile.type != Type::object) return;
  std::vector<Value*> made;
  Value& pool = member_or_new(profile, blank_at(*entries[0], Type::list, "pool", entries[0]->order), made, values);
  adopt(profile, made);
  if (pool.type != Type::list) return;
  for (Value* entry : entries) {
    entry->key.clear();
    entry->key_span = entry->span;
    if (!entry->children.empty()) pool.children.push_back(entry); // an empty one only says that there is a pool
  }
  pool.children = as_written(std::move(pool.children));
}

/// The keys of the base keep their order, and new keys follow them.
void merge_objects(Value& own, const Value& base) {
  const std::vector<Value*> mine = as_written(own.children);
  std::vector<Value*> gained;
  std::size_t order = base.children.size();
  for (Value* member : mine) member->order = order++;
  order = 0;
  for (Value* theirs : as_written(base.children)) {
    Value* same = own.find(theirs->key);
    if (same == nullptr || base.find(theirs->key) != theirs) {
      same = gained.emplace_back(theirs);
    } else if (same->absent()) {
      *same = *theirs;
    } else if (same->type == Type::object && theirs->type == Type::object) {
      merge_objects(*same, *theirs);
    }
    same->order = order++;
  }
  adopt(own, gained);
}

} // namespace

void join(const std::vector<Value*>& roots) {
  if (roots.size() > 1) join_records(roots, format::pack_record());
}

void add_pool_entries(Value& pack, const Value* base, const std::vector<Value*>& entries,
                      content::json::ValueStore& values, content::Report& report) {
  if (entries.empty()) return;
  const Value& inherited = (base != nullptr ? *base : pack)["profiles"];
  std::vector<Value*> made;
  const Value& place = inherited.absent() ? pack : inherited;
  Value& profiles = member_or_new(pack, blank_at(place, Type::object, "profiles", entries[0]->order), made, values);
  adopt(pack, std::exchange(made, {}));
  if (profiles.type != Type::object) return;

  content::resolve::NameTable known = content::resolve::names_of_keys(profiles);
  for (const Value* profile : inherited.children) known.add(profile->key);
  std::map<std::string, std::vector<Value*>> pools;
  for (Value* entry : entries) {
    if (is_known(known, "profile", entry->key, entry->key_span, report)) pools[entry->key].push_back(entry);
  }
  for (const auto& [name, pool] : pools) {
    const Value blank = blank_at(inherited[name], Type::object, name, pool[0]->order);
    add_to_pool(member_or_new(profiles, blank, made, values), pool, values);
  }
  adopt(profiles, made);
}

void lay_over(Value& pack, const Value& base) {
  Value* stages = pack.find("stages");
  if (const Value& earlier = base["stages"];
      stages != nullptr && stages->type == Type::list && earlier.type == Type::list)
    stages->children.insert(stages->children.begin(), earlier.children.begin(), earlier.children.end());
  merge_objects(pack, base);
}

} // namespace muster::parts

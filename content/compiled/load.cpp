// Loads the compiled form, by walking the statements in content/format/.
#include "load.hpp"

#include "content/compile.hpp"
#include "content/format/fields.hpp"
#include "values.hpp"

namespace muster::content {
namespace compiled {
namespace {

using format::AnyRef;
using format::CompiledField;
using format::Record;
using format::Sort;
using format::Special;

void load_record(const Node& in, AnyRef owner, const Record& record);

template <class T> T loaded(const Node& in) {
  T value{};
  load_value(in, AnyRef::to(value));
  return value;
}

void load_levels(const Node& in, Profile& profile) {
  std::vector<Profile> levels;
  for (const Node& row : in.as(Node::Type::list).children) {
    load_record(row, AnyRef::to(levels.emplace_back(profile)), std::get<Record>(format::level()->is));
  }
  profile.levels = std::move(levels);
}

void load_entry_sizes(const Node& in, std::vector<PoolEntry>& pool) {
  auto sizes = loaded<std::vector<Range<Int>>>(in);
  sizes.resize(pool.size());
  for (std::size_t entry = 0; entry < pool.size(); ++entry) pool[entry].group_size = sizes[entry];
}

/// write.cpp says what is special about each `Special`.
void load_field(const Node& in, AnyRef owner, const CompiledField& field) {
  if (field.blank_owner != nullptr && in.find(field.key) == nullptr) return;
  if (field.special == Special::allies && loaded<bool>(in["any_other_stance"])) return;
  const Node& value = in[field.key];
  const AnyRef member = field.member(owner);
  switch (field.special) {
  case Special::corner: return load_value(value.type == Node::Type::object ? value["pos_mm"] : value, member);
  case Special::levels: return load_levels(value, owner.as<Profile>());
  case Special::entry_sizes: return load_entry_sizes(value, member.as<std::vector<PoolEntry>>());
  default: return load_value(value, member);
  }
}

void load_record(const Node& in, AnyRef owner, const Record& record) {
  for (const CompiledField& field : record.compiled) load_field(in, owner, field);
}

Position position_in(const Node& in) {
  auto parts = loaded<std::vector<Int>>(in);
  parts.resize(3);
  return {parts[0], parts[1], parts[2]};
}

} // namespace

void load_value(const Node& in, AnyRef out) {
  switch (out.sort()) {
  case Sort::number: return out.set_number(in.as(Node::Type::number).number);
  case Sort::flag: return out.set_number(in.as(Node::Type::flag).number);
  case Sort::word:
    if (out.set_word(in.as(Node::Type::text).text)) return;
    throw BadCompiledPack("the compiled pack is damaged: `" + in.key + "` is no word of the rules");
  case Sort::text: out.text() = in.as(Node::Type::text).text; return;
  case Sort::position: out.as<Position>() = position_in(in); return;
  case Sort::optional:
    if (in.type == Node::Type::null || (in.type == Node::Type::number && in.number == -1)) return out.reset(0);
    out.reset(1);
    return load_value(in, out.item(0));
  case Sort::list:
    out.reset(in.as(Node::Type::list).children.size());
    for (std::size_t index = 0; index < out.size(); ++index) load_value(in.children[index], out.item(index));
    return;
  case Sort::record: return load_record(in, out, out.record());
  }
}

} // namespace compiled

Pack load_compiled(std::string_view json) {
  using compiled::Node;
  const Node root = compiled::parse_tree(json);
  if (root.find("compiled") == nullptr) {
    throw BadCompiledPack("this is not a compiled pack: load what `muster compile` prints for it");
  }
  if (const Int form = root["compiled"].as(Node::Type::number).number; form != 1) {
    throw BadCompiledPack("the pack is compiled to form " + std::to_string(form) + ", and this muster knows only 1");
  }
  auto pack = compiled::loaded<Pack>(root);
  // `derive` follows indexes, so the hash must first show that none was damaged.
  if (pack_hash(pack) != root["pack_hash"].text) {
    throw BadCompiledPack("the compiled pack does not match its hash: change the pack itself, and compile it again");
  }
  return derive(std::move(pack));
}

} // namespace muster::content

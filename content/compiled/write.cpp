// Writes the compiled form, by walking the statements in content/format/.
#include "content/compile.hpp"
#include "content/format/fields.hpp"
#include "rules/additions.hpp"
#include "rules/hash.hpp"
#include "values.hpp"

namespace muster::content {
namespace compiled {
namespace {

using format::AnyRef;
using format::CompiledField;
using format::Record;
using format::Sort;
using format::Special;
using json::Layout;

class PackWriter {
public:
  PackWriter(const Pack& pack, std::string_view hash) : pack_(pack), hash_(hash) {}

  std::string text_of(AnyRef value) && {
    write(value);
    return std::move(out_).finish();
  }

private:
  void write(AnyRef value) {
    switch (value.sort()) {
    case Sort::number: return out_.number(value.number());
    case Sort::flag: return out_.flag(value.number() != 0);
    case Sort::word: return out_.text(value.words()[index_of(value.number())]);
    case Sort::text: return out_.text(value.text());
    case Sort::position: return write_position(value.as<Position>());
    case Sort::optional:
      if (value.size() > 0) return write(value.item(0));
      // An absent number is -1, so that a port needs no nullable integer.
      return out_.raw(value.item_sort() == Sort::number ? "-1" : "null");
    case Sort::list: return write_list(value);
    case Sort::record: return write_record(value, value.record());
    }
  }

  void write_position(Position pos) {
    out_.list(Layout::one_line, std::array{pos.x, pos.y, pos.z}, [&](Int part) { out_.number(part); });
  }

  void write_list(AnyRef list) {
    out_.open('[', list.item_sort() == Sort::record ? Layout::lines : Layout::one_line);
    for (std::size_t index = 0; index < list.size(); ++index) write(list.item(index));
    out_.close(']');
  }

  void write_record(AnyRef owner, const Record& record) {
    out_.object(record.layout, [&] {
      for (const CompiledField& field : record.compiled) {
        if (!is_omitted(owner, field)) write_field(field, field.member(owner));
      }
    });
  }

  [[nodiscard]] bool is_omitted(AnyRef owner, const CompiledField& field) const {
    const auto text_in = [&](AnyRef fields) { return value_text(field.member(fields), pack_, hash_); };
    return field.blank_owner != nullptr && text_in(owner) == text_in(field.blank_owner());
  }

  template <class T> void write_copy(std::string_view key, T value) {
    out_.key(key);
    write(AnyRef::to(value));
  }

  void write_field(const CompiledField& field, AnyRef value) {
    switch (field.special) {
    case Special::none: out_.key(field.key); return write(value);
    case Special::pack_name: // the version of the form stands before the name, and the hash and additions after it
      out_.key("compiled").number(1);
      out_.key(field.key).text(value.text());
      out_.key("pack_hash").text(hash_);
      if (Additions used = additions_of(pack_); !used.empty()) write_copy("additions", std::move(used));
      return;
    case Special::difficulties: // a `when` that names no difficulties lists them all
      return write_copy(field.key, value.as<decltype(When::difficulties)>().value_or(pack_.difficulties.ids()));
    case Special::allies: // a flag tells an absent list from an empty one
      out_.key("any_other_stance").flag(value.size() == 0);
      return write_copy(field.key, value.as<decltype(Support::allies)>().value_or(std::vector<LabelId>{}));
    case Special::corner: // the position is inside an object
      if (value.size() == 0) return out_.key(field.key).raw("null");
      return out_.key(field.key).object(Layout::one_line, [&] { write_copy("pos_mm", value.item(0).as<Position>()); });
    case Special::levels: // a level is a whole profile, but only the fields that a level can change are written
      return out_.key(field.key).list(Layout::lines, value.as<std::vector<Profile>>(), [&](Profile& level) {
        write_record(AnyRef::to(level), std::get<Record>(format::level()->is));
      });
    case Special::entry_sizes:
      return out_.key(field.key).list(Layout::one_line, value.as<std::vector<PoolEntry>>(),
                                      [&](PoolEntry& entry) { write(AnyRef::to(entry.group_size)); });
    }
  }

  const Pack& pack_;
  std::string_view hash_;
  json::Writer out_;
};

std::string text_with_hash(const Pack& pack, std::string_view hash) {
  // An `AnyRef` can change what it refers to, but the writer never does.
  return value_text(AnyRef::to(const_cast<Pack&>(pack)), pack, hash);
}

} // namespace

std::string value_text(AnyRef value, const Pack& pack, std::string_view hash) {
  return PackWriter(pack, hash).text_of(value);
}

} // namespace compiled

std::string compile_json(const Pack& pack) { return compiled::text_with_hash(pack, pack_hash(pack)); }

std::string pack_hash(const Pack& pack) { return json::hex_digits(fnv1a(compiled::text_with_hash(pack, "")), 16); }

} // namespace muster::content

// The pack format as data. The reader, the schema, the compiled form, `diff` and the manual all walk this description.
#pragma once

#include "content/json/writer.hpp"
#include "rules/names.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace muster::content::format {

/// What a name can refer to. `premade` is a template, as in `Mode`.
enum class Subject { enemy, role, label, premade, profile, stage, difficulty, body, meter, anchor, cue };

constexpr auto names(Subject) {
  return words("enemy", "role", "label", "template", "profile", "stage", "difficulty", "body", "meter", "anchor",
               "cue");
}

/// How a value is written in a pack: one of the structs below.
struct AnyShape;
using Shape = std::shared_ptr<const AnyShape>;

struct Number {
  Range<Int> thousandths;
  bool whole = false;
  std::string_view unit{}; ///< for the manual, where the upper limit is the usual one for this unit
};

/// A number, or `[min, max]`.
struct Interval {
  Number end;
};

struct Flag {};

/// Any text that is not blank.
struct Text {};

struct Name {
  std::optional<Subject> of; ///< absent if the pack defines the name here
};

struct Word {
  std::vector<std::string_view> choices;
};

/// A list of two values, which fill the first two compiled fields of a struct.
struct Pair {
  Shape first;
  Shape second;
  std::string_view pattern; ///< for messages, such as "[from, factor]"
};

struct List {
  Shape item;
  Range<std::size_t> size;
  bool is_set = false; ///< the items are names, which are read in rising order of id and without repeats
};

/// An object whose keys are names. Each entry fills a struct, and its key fills the struct's first compiled field.
struct Map {
  Name key;
  Shape value;
  Range<std::size_t> size;
  bool keeps_order = false; ///< the entries are read in the order written, and not in the order of their keys
};

class AnyRef;

/// Returns one member of the struct that it is given.
using GetMember = AnyRef (*)(AnyRef owner);

inline constexpr Int newest_format = 2;

/// A field as an author writes it.
struct Field {
  std::string_view name;
  Shape shape;
  bool required = false;
  std::string_view default_json;          ///< empty if there is no default, or if the default depends on other fields
  std::string description;                ///< for the schema and the manual
  bool default_is_in_words{false};        ///< the description gives the default, so the schema does not repeat it
  GetMember fills = nullptr;              ///< null if code in content/resolve/ reads the field
  std::string_view default_in_format_2{}; ///< empty if it is the same as in format 1
};

/// The keys whose compiled form does not follow from the member's C++ type. The writer has a case for each.
enum class Special { none, pack_name, difficulties, allies, corner, levels, entry_sizes };

/// A key of the compiled form.
struct CompiledField {
  std::string_view key;
  GetMember member = nullptr;
  Special special = Special::none;
  AnyRef (*blank_owner)() = nullptr; ///< if set, the key is left out when the member is the same as in this struct
};

/// An object with fixed fields.
struct Record {
  std::string_view noun; ///< for messages, with its article
  std::vector<Field> fields{};
  std::vector<CompiledField> compiled{};
  std::string_view parent{};                    ///< the field that names a row to inherit from
  std::string_view shorthand{};                 ///< the field that a bare name stands for
  json::Layout layout = json::Layout::one_line; ///< in the compiled form

  [[nodiscard]] const Field* find(std::string_view name) const;

  /// A `description` may end in a sentence that starts with "By default". In it, `{}` stands for `default_json`.
  void add(std::string_view name, const Shape& shape, bool required, std::string_view default_json,
           std::string_view description);

  /// An empty `key` stands for the name of the last field.
  void add_compiled(std::string_view key, GetMember member);

  /// Moves a compiled key to just before the key `before`, or else to the end.
  void move_key(std::string_view key, std::string_view before = {});
};

/// One of several records, chosen by the word in the field `tag`.
struct Tagged {
  std::string_view tag;
  Word words;
  std::vector<Record> records; ///< one for each word, with the tag as its first field
};

struct AnyShape {
  std::variant<Number, Interval, Flag, Text, Name, Word, Pair, List, Map, Record, Tagged> is;
};

Shape make_shape(AnyShape shape);

/// The shape of each item of a list or each value of a map. Any other shape has none.
const AnyShape* item_shape(const AnyShape& shape);

/// The fields of a whole pack.
const Record& pack_record();

} // namespace muster::content::format

// The vocabulary in which fields.cpp states the pack format. The reader and the schema both follow it.
#pragma once

#include "rules/units.hpp"

#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace muster::content::format {

/// What a name can refer to.
enum class Subject { enemy, role, label, premade, profile, stage, difficulty, body, meter, anchor, cue };

struct Form;
using Shape = std::shared_ptr<const Form>;

struct Number {
  Range<Int> thousandths;
  bool whole = false;
};

/// A number, or `[min, max]`.
struct Interval {
  Number end;
};

struct Flag {};

/// Any text that is not blank.
struct Text {};

struct Name {
  std::optional<Subject> of; ///< absent where the name is being given
};

struct Word {
  std::vector<std::string_view> choices;
};

struct Pair {
  Shape first;
  Shape second;
  std::string_view pattern; ///< for messages
};

struct List {
  Shape item;
  Range<std::size_t> size;
};

/// An object whose keys are names.
struct Map {
  Name key;
  Shape value;
  Range<std::size_t> size;
};

struct Field {
  std::string_view name;
  Shape shape;
  bool required = false;
  std::string_view fallback; ///< JSON; empty if there is none, or it depends on other fields
  std::string_view description;
};

struct Record {
  std::string_view noun; ///< with its article
  std::vector<Field> fields;
  std::string_view parent{};    ///< the field that names a row to inherit from
  std::string_view shorthand{}; ///< the field that a bare name stands for
};

/// One of several records, chosen by the word in its field `tag`.
struct Tagged {
  std::string_view tag;
  Word words;
  std::vector<Record> records; ///< one for each word, with the tag as its first field
};

struct Form {
  std::variant<Number, Interval, Flag, Text, Name, Word, Pair, List, Map, Record, Tagged> is;
};

/// Format 1.
const Record& pack_record();

} // namespace muster::content::format

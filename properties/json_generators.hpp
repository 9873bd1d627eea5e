// RapidCheck generators of JSON text. An empty string stands for a value that is left out, and any field of an object
// or item of a list can shrink to that.
#pragma once

#include "rules/ids.hpp"
#include "rules/units.hpp"

#include <rapidcheck.h>

#include <functional>
#include <string>
#include <vector>

namespace muster::properties::json {

using Text = rc::Gen<std::string>;
using Literals = std::vector<std::string>;

struct Field {
  std::string name;
  Text value;
};

Text nothing();
Text exactly(Int number);

/// These three choose evenly, and shrink towards the first choice. `word` puts its choice in quotes.
Text between(Int min, Int max);
Text among(Literals values);
Text word(Literals words);

/// `value` one time in `count`, and `otherwise` the rest of the time.
Text one_in(std::size_t count, Text value, Text otherwise = nothing());
Text only_if(bool condition, Text value);

/// Generates a whole number, and then text that depends on the number.
Text given(Text number, std::function<Text(Int)> make);

/// Replaces each `$` in `pattern` with the next of `values`.
Text fill(const std::string& pattern, const std::vector<Text>& values);

Text list(const std::vector<Text>& items);
Text list_of(Range<Int> length, const Text& item);

/// With an `indent`, each field has a line of its own.
Text object(const std::vector<Field>& fields, std::size_t indent = 0);

} // namespace muster::properties::json

#include "json_generators.hpp"

namespace muster::properties::json {
namespace {

using ShrinkableText = rc::Shrinkable<std::string>;

/// Makes leaving the text out the first shrink to be tried, however far the text has shrunk already.
ShrinkableText removable(const ShrinkableText& text) {
  const auto shrinks = [text] {
    if (text.value().empty()) return rc::Seq<ShrinkableText>();
    return rc::seq::concat(rc::seq::just(rc::shrinkable::just(std::string())), rc::seq::map(text.shrinks(), removable));
  };
  return rc::shrinkable::lambda([text] { return text.value(); }, shrinks);
}

/// Joins the parts that are not left out.
Text joined(const std::vector<Text>& parts, const std::string& separator) {
  const auto append = [separator](const std::string& head, const std::string& part) {
    return head.empty() || part.empty() ? head + part : head + separator + part;
  };
  Text all = nothing();
  for (const Text& part : parts) {
    const Text optional_part = [part](const rc::Random& random, int size) { return removable(part(random, size)); };
    all = rc::gen::apply(append, all, optional_part);
  }
  return all;
}

} // namespace

Text nothing() { return rc::gen::just(std::string()); }

Text exactly(Int number) { return rc::gen::just(std::to_string(number)); }

Text between(Int min, Int max) {
  return rc::gen::map(rc::gen::inRange(min, max + 1), [](Int value) { return std::to_string(value); });
}

Text among(Literals values) { return rc::gen::sizedElementOf(std::move(values)); }

Text word(Literals words) { return fill(R"("$")", {among(std::move(words))}); }

Text one_in(std::size_t count, Text value, Text otherwise) {
  return rc::gen::weightedOneOf<std::string>({{1, std::move(value)}, {count - 1, std::move(otherwise)}});
}

Text only_if(bool condition, Text value) { return condition ? std::move(value) : nothing(); }

Text given(Text number, std::function<Text(Int)> make) {
  return rc::gen::mapcat(std::move(number),
                         [make = std::move(make)](const std::string& digits) { return make(std::stoll(digits)); });
}

Text fill(const std::string& pattern, const std::vector<Text>& values) {
  const auto fill_next = [](const std::string& text, const std::string& value) {
    return std::string(text).replace(text.find('$'), 1, value);
  };
  Text text = rc::gen::just(pattern);
  for (const Text& value : values) text = rc::gen::apply(fill_next, text, value);
  return text;
}

Text list(const std::vector<Text>& items) { return fill("[$]", {joined(items, ", ")}); }

Text list_of(Range<Int> length, const Text& item) {
  return given(between(length.min, length.max),
               [item](Int count) { return list(std::vector<Text>(index_of(count), item)); });
}

Text object(const std::vector<Field>& fields, std::size_t indent) {
  const std::string start = indent > 0 ? '\n' + std::string(indent, ' ') : "";
  std::vector<Text> parts;
  for (const Field& field : fields) {
    parts.push_back(rc::gen::map(field.value, [key = start + '"' + field.name + "\": "](const std::string& value) {
      return value.empty() ? value : key + value;
    }));
  }
  return fill("{$}", {joined(parts, indent > 0 ? "," : ", ")});
}

} // namespace muster::properties::json

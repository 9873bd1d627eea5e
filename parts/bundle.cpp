#include "bundle.hpp"

#include "content/json/writer.hpp"
#include "content/text.hpp"

namespace muster::parts {
namespace {

using content::json::Layout;
using content::json::Type;
using content::json::Value;

void write_value(content::json::Writer& out, const Value& value, Layout layout, bool is_root) {
  constexpr std::size_t most_on_a_line = 12;
  if (value.type == Type::string) return out.text(value.text);
  if (value.type == Type::number) return out.raw(number_text(value));
  if (value.type != Type::list && value.type != Type::object) return out.raw(value.text);
  const bool is_list = value.type == Type::list;
  out.open(is_list ? '[' : '{', is_root || value.size > most_on_a_line ? layout : Layout::one_line);
  for (const Value* child : is_list ? value.children : content::json::as_written(value.children))
    write_value(is_list ? out : out.key(child->key), *child, layout, false);
  out.close(is_list ? ']' : '}');
}

std::string json_text(const Value& value, Layout layout) {
  content::json::Writer out;
  write_value(out, value, layout, true);
  return std::move(out).finish();
}

} // namespace

std::string bundle(const Value& root) { return json_text(root, Layout::lines); }

std::string on_one_line(const Value& value) {
  std::string text = json_text(value, Layout::one_line);
  text.pop_back();
  return text;
}

std::string number_text(const Value& number) {
  return content::format_thousandths(content::parse_decimal(number.text).value_or(content::Decimal{}).thousandths);
}

} // namespace muster::parts

#include "json.hpp"

#include "cli/output/escape.hpp"
#include "content/text.hpp"
#include "rules/overloaded.hpp"

#include <nlohmann/json.hpp>

namespace muster::cli {
namespace {

nlohmann::ordered_json converted(const Json& json) {
  using Out = nlohmann::ordered_json;
  const Overloaded convert{
      [](const std::string& text) { return Out(content::valid_utf8(text)); },
      [](const Json::Array& items) {
        Out array = Out::array();
        for (const Json& item : items) array.push_back(converted(item));
        return array;
      },
      [](const Json::Object& fields) {
        Out object = Out::object();
        for (const auto& [name, field] : fields) object[content::valid_utf8(name)] = converted(field);
        return object;
      },
      [](auto scalar) { return Out(scalar); },
  };
  return std::visit(convert, json.value);
}

} // namespace

std::string printed(const Json& json) { return printable_json(converted(json).dump(2, ' ', true)) + '\n'; }

} // namespace muster::cli

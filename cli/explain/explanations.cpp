#include "explanations.hpp"

#include <algorithm>

namespace muster::cli {

const std::vector<Explanation>& explanations() {
  static const std::vector<Explanation> all = [] {
    std::vector<Explanation> list = explained_findings();
    std::ranges::copy(explained_hazards(), std::back_inserter(list));
    std::ranges::copy(explained_guarantees(), std::back_inserter(list));
    return list;
  }();
  return all;
}

const Explanation* find_explanation(std::string_view code) {
  const auto found = std::ranges::find(explanations(), code, &Explanation::code);
  return found != explanations().end() ? &*found : nullptr;
}

std::string failing_pack(const PackExample& example) {
  std::string text = "{\n  \"format\": 1,\n  \"name\": \"example\"";
  const auto add = [&](std::string_view key, std::string_view value) {
    if (!value.empty()) text.append(",\n  \"").append(key).append("\": ").append(value);
  };
  add("include", example.include);
  add("population", example.population);
  add("arrival", example.arrival);
  add("enemies", example.enemies);
  add("templates", example.templates);
  add("compatibility", example.compatibility);
  add("meters", example.meters);
  add("anchors", example.anchors);
  add("cues", example.cues);
  const std::string later =
      example.another.empty() ? "" : ", \"later\": {\n    " + std::string(example.another) + "\n  }";
  add("profiles", "{ \"explore\": {\n    " + std::string(example.explore) + "\n  }" + later + " }");
  add("stages", example.stages);
  add("warn", example.warn);
  add("expect", example.expect);
  add("waive", example.waive);
  return text + "\n}\n";
}

std::string fixed_pack(const PackExample& example) {
  std::string text = failing_pack(example);
  return text.replace(text.find(example.wrong), example.wrong.size(), example.right);
}

} // namespace muster::cli

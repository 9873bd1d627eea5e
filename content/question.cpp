#include "question.hpp"

#include "rules/overloaded.hpp"

namespace muster::content {

std::vector<std::string> subjects_of(const Pack& pack, const Expectation& expected) {
  std::vector<std::string> names;
  if (expected.scope.profile) names.push_back(pack.profiles[*expected.scope.profile].name);
  if (expected.scope.stage) names.push_back(pack.stages[*expected.scope.stage].name);
  for (const LabelId label : labels_of(expected.question)) names.push_back(pack.labels[label].name);
  return names;
}

std::vector<LabelId> labels_of(const Question& question) {
  using Labels = std::vector<LabelId>;
  return std::visit(Overloaded{[](const CapQuestion& cap) { return cap.of ? Labels{*cap.of} : Labels{}; },
                               [](const BurstQuestion& /*burst*/) { return Labels{}; },
                               [](const EarliestQuestion& earliest) { return Labels{earliest.of}; },
                               [](const TogetherQuestion& pair) {
                                 return Labels{pair.first, pair.second};
                               }},
                    question);
}

} // namespace muster::content

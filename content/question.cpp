#include "question.hpp"

#include "rules/overloaded.hpp"

namespace muster::content {
namespace {

std::vector<std::string> names_of(const Pack& pack, const Scope& scope, const std::vector<LabelId>& labels) {
  std::vector<std::string> names;
  if (scope.profile) names.push_back(pack.profiles[*scope.profile].name);
  if (scope.stage) names.push_back(pack.stages[*scope.stage].name);
  for (const LabelId label : labels) names.push_back(pack.labels[label].name);
  return names;
}

} // namespace

std::vector<std::string> subjects_of(const Pack& pack, const Expectation& expected) {
  return names_of(pack, expected.scope, labels_of(expected.question));
}

std::vector<std::string> subjects_of(const Pack& pack, const ExpectedChance& expected) {
  const std::optional<LabelId> of = expected.question.of;
  return names_of(pack, expected.scope, of ? std::vector{*of} : std::vector<LabelId>{});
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

#include "classes.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace muster::solver {

namespace {

void mark_what_matters(const Pack& pack, KindClasses& classes) {
  std::vector<bool>& matters = classes.matters;
  for (const Int yield : classes.yield) matters.push_back(yield > 0);
  const auto brings_one = [&](TemplateId id) {
    return std::ranges::any_of(pack.templates[id].members, [&](const KindCount& member) -> bool {
      return matters[classes.of_kind[index_of(member.kind)]];
    });
  };
  for (std::vector<bool> before; before != matters;) {
    before = matters;
    for (ClassId id = 0; id < matters.size(); ++id) {
      const KindClass& one = classes.all[id];
      matters[id] = matters[id] || std::ranges::any_of(one.kind->summons, brings_one) ||
                    std::ranges::any_of(one.children, [&](const auto& child) -> bool { return matters[child.first]; });
    }
  }
}

} // namespace

KindFilter with_label(std::optional<LabelId> label) {
  return [label](const Kind& kind) { return !label || has_label(kind, *label); };
}

KindClasses classes_of(const Pack& pack, const KindFilter& counts) {
  using Key = std::tuple<Int, std::vector<std::size_t>, std::vector<std::pair<ClassId, Int>>, std::vector<TemplateId>>;
  std::map<Key, ClassId> known;
  KindClasses classes{.of_kind = std::vector<ClassId>(pack.kinds.size())};
  for (const KindId id : children_first(pack)) {
    const Kind& kind = pack.kinds[id];
    KindClass kind_class{counts(kind) ? 1 : 0, &kind};
    Int childrens_yield = 0;
    for (const KindCount& child : kind.splits_into) {
      const ClassId child_class = classes.of_kind[index_of(child.kind)];
      kind_class.children.emplace_back(child_class, child.count);
      classes.descends[child_class] = true;
      childrens_yield += classes.yield[child_class] * child.count;
    }
    const auto [place, is_new] =
        known.emplace(Key{kind_class.counts, kind.max_alive, kind_class.children, kind.summons}, classes.all.size());
    classes.of_kind[index_of(id)] = place->second;
    if (!is_new) continue;
    classes.yield.push_back(std::max(kind_class.counts, childrens_yield));
    classes.descends.push_back(false);
    classes.all.push_back(std::move(kind_class));
  }
  mark_what_matters(pack, classes);
  return classes;
}

} // namespace muster::solver

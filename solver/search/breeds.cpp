#include "breeds.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace muster::solver {

KindFilter with_label(std::optional<LabelId> label) {
  return [label](const Kind& kind) { return !label || has_label(kind, *label); };
}

Breeds breeds_of(const Pack& pack, const KindFilter& counts) {
  using Key = std::tuple<Int, std::vector<std::size_t>, std::vector<std::pair<BreedId, Int>>>;
  std::map<Key, BreedId> known;
  Breeds breeds{.of_kind = std::vector<BreedId>(pack.kinds.size())};
  for (const KindId id : children_first(pack)) {
    const Kind& kind = pack.kinds[id];
    Breed breed{counts(kind) ? 1 : 0, kind.slots, kind.peak, kind.max_alive};
    Int childrens_yield = 0;
    for (const KindCount& child : kind.splits_into) {
      const BreedId child_breed = breeds.of_kind[index_of(child.kind)];
      breed.children.emplace_back(child_breed, child.count);
      breeds.descends[child_breed] = true;
      childrens_yield += breeds.yield[child_breed] * child.count;
    }
    const auto [place, is_new] = known.emplace(Key{breed.counts, breed.max_alive, breed.children}, breeds.all.size());
    breeds.of_kind[index_of(id)] = place->second;
    if (!is_new) continue;
    breeds.yield.push_back(std::max(breed.counts, childrens_yield));
    breeds.descends.push_back(false);
    breeds.all.push_back(std::move(breed));
  }
  return breeds;
}

} // namespace muster::solver

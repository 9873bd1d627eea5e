#include "shapes.hpp"

#include "intern.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

std::vector<Int> for_shapes(const std::vector<Shape>& shapes, auto figure) {
  std::vector<Int> figures(shapes.size());
  std::ranges::transform(shapes, figures.begin(), figure);
  return figures;
}

ShapeId add_cued(Shapes& shapes, KindId kind) {
  if (const auto known = shapes.of_cued_kind.find(kind); known != shapes.of_cued_kind.end()) return known->second;
  Shape shape = shapes.all[shapes.of_kind[index_of(kind)]];
  shape.cued = true;
  Split split{intern(shapes.all, std::move(shape))};
  for (const KindCount& child : shapes.pack.kinds[kind].splits_into)
    split.children.emplace_back(add_cued(shapes, child.kind), child.count);
  if (!split.children.empty()) intern(shapes.splits, split);
  return shapes.of_cued_kind[kind] = split.parent;
}

} // namespace

std::vector<Int> Shapes::slots() const { return for_shapes(all, &Shape::slots); }
std::vector<Int> Shapes::peaks() const { return for_shapes(all, &Shape::peak); }

std::vector<Int> Shapes::only(bool cued, std::vector<Int> figures) const {
  for (ShapeId shape = 0; shape < all.size(); ++shape) figures[shape] *= all[shape].cued == cued ? 1 : 0;
  return figures;
}

std::vector<Int> Shapes::counted_by(std::size_t max_alive_rule) const {
  return for_shapes(all, [&](const Shape& shape) { return std::ranges::count(shape.max_alive, max_alive_rule); });
}

std::vector<bool> with_descendants(const Shapes& shapes, std::vector<bool> present) {
  for (bool grew = true; grew;) {
    const std::vector<bool> before = present;
    for (const Split& split : shapes.splits) {
      for (const auto& [child, count] : split.children) present[child] = present[child] || present[split.parent];
    }
    grew = present != before;
  }
  return present;
}

Shapes shapes_of(const Pack& pack, Labels labels) {
  Shapes shapes{.pack = pack, .labels = labels};
  for (const Kind& kind : pack.kinds) {
    Shape shape{kind.slots, kind.peak};
    if (labels != Labels::ignored) shape.max_alive = kind.max_alive;
    if (labels == Labels::all) shape.exclusions = kind.exclusions;
    shapes.of_kind.push_back(intern(shapes.all, std::move(shape)));
  }
  for (const KindId id : pack.kinds.ids()) {
    Split split{shapes.of_kind[index_of(id)]};
    for (const KindCount& child : pack.kinds[id].splits_into) {
      split.children.emplace_back(shapes.of_kind[index_of(child.kind)], child.count);
    }
    if (!split.children.empty()) intern(shapes.splits, std::move(split));
  }
  for (const Cue& cue : pack.cues) {
    for (const KindCount& member : cue.members) add_cued(shapes, member.kind);
  }
  return shapes;
}

} // namespace muster::solver

// Reads `enemies`, and checks what depends on all the enemies together.
#include "content/capacity.hpp"
#include "cycles.hpp"
#include "fill.hpp"
#include "resolve.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::content::resolve {
namespace {

using Labels = std::vector<LabelId>;

Labels united(const Labels& sorted, Labels more) {
  std::ranges::sort(more);
  more.erase(std::unique(more.begin(), more.end()), more.end());
  Labels all;
  std::ranges::set_union(sorted, more, std::back_inserter(all));
  return all;
}

/// The labels that the enemy passes on to its variants.
Labels id_and_tags(const Value& enemy, const Source& source) {
  Labels labels{source.id<LabelId>(Subject::label, enemy.key)};
  for (const Value* tag : enemy["tags"].items()) labels.push_back(source.label(*tag));
  return labels;
}

Kind read_kind(const Value& enemy, const Labels& heritable, const Source& source) {
  const Millis usual_reaction = number<Millis>(source.root["arrival"]["reaction_s"]);
  Kind kind = filled(Kind{.name = enemy.key, .reaction = usual_reaction}, enemy, source);
  kind.labels = united(heritable, {source.label(enemy["role"]), source.label(enemy["tier"])});
  return kind;
}

void check_family_cycles(const Table<KindId, Kind>& kinds, const Source& source) {
  std::vector<std::vector<Link>> links(kinds.size());
  for (const KindId id : kinds.ids()) {
    const Value& splits = source.enemy(id)["splits_into"];
    for (const KindCount& child : kinds[id].splits_into) {
      links[index_of(id)].push_back({index_of(child.kind), splits[kinds[child.kind].name].key_span});
    }
  }
  targets_first(links, source.names[Subject::enemy], "splits into",
                "a family must end; a variant inherits `splits_into` unless it sets its own, even to `{}`",
                source.report);
}

} // namespace

std::optional<Table<KindId, Kind>> read_kinds(const std::vector<std::size_t>& parents_first, const Source& source) {
  Table<KindId, Kind> kinds{std::vector<Kind>(parents_first.size())};
  std::vector<Labels> heritable(parents_first.size());
  std::size_t labels = 0;
  for (const std::size_t row : parents_first) {
    const Value& enemy = source.enemy(static_cast<KindId>(row));
    // An enemy with no parent stands in for its own parent, since its entry is still empty.
    const std::size_t parent = source.named<std::size_t>(Subject::enemy, enemy["variant_of"]).value_or(row);
    heritable[row] = united(heritable[parent], id_and_tags(enemy, source));
    kinds.rows[row] = read_kind(enemy, heritable[row], source);
    labels += kinds.rows[row].labels.size();
    if (labels <= capacity::expansion) continue;
    source.report.add(Fault::out_of_range, enemy.key_span,
                      fmt::format("the enemies answer to more than {} labels in all", capacity::expansion),
                      {"a variant answers to the id and tags of every ancestor", "shorten the chains of `variant_of`"});
    return std::nullopt;
  }
  check_family_cycles(kinds, source);
  return kinds;
}

bool has_few_matches(const Pack& pack, const Source& source) {
  std::vector<std::size_t> enemies_with(pack.labels.size());
  for (const Kind& kind : pack.kinds) {
    for (const LabelId label : kind.labels) ++enemies_with[index_of(label)];
  }
  std::size_t matches = 0;
  for (const MaxAlive& rule : pack.population.max_alive) matches += enemies_with[index_of(rule.label)];
  for (const Exclusion& rule : pack.exclude)
    matches += enemies_with[index_of(rule.first)] + enemies_with[index_of(rule.second)];
  if (matches <= capacity::expansion) return true;
  source.report.add(Fault::out_of_range, source.root["enemies"].key_span,
                    fmt::format("`exclude` and `max_alive` match enemies more than {} times", capacity::expansion),
                    {.help = "merge rules by giving their enemies a common tag"});
  return false;
}

void check_peaks(const Pack& pack, const Source& source) {
  const auto too_large = [&](const KindCount& one) { return pack.kinds[one.kind].peak > limits::population; };
  for (const KindId id : pack.kinds.ids()) {
    // Only the last enemy in a chain of oversized families is reported, since the others follow from it.
    if (!too_large({id}) || std::ranges::any_of(pack.kinds[id].splits_into, too_large)) continue;
    source.report.add(Fault::out_of_range, source.enemy(id)["splits_into"].span,
                      fmt::format("this family can grow to more than {} enemies at once", limits::population),
                      {.help = "lower the counts, here or further down"});
  }
}

} // namespace muster::content::resolve

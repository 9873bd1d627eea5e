#include "groups.hpp"

namespace muster {

std::optional<std::size_t> Draft::exclusion_against(KindId kind) const {
  for (const ExclusionPart& part : pack_->kinds[kind].exclusions) {
    if (!admits(sides_[part.rule], part.sides)) return part.rule;
  }
  return std::nullopt;
}

std::optional<Misfit> Draft::misfit_with(KindId kind) const {
  return muster::misfit_with(*pack_, room_, demand_, pack_->kinds[kind]);
}

std::vector<Int> Draft::follower_weights(const Profile& profile, std::vector<Int> shares) const {
  // The largest pool, with every entry at this weight, still sums within 64 bits.
  constexpr Int heaviest = 100'000'000'000'000;
  for (std::size_t index = 0; index < shares.size(); ++index) {
    if (shares[index] > 0 && !takes(profile.pool[index].kind)) shares[index] = 0;
  }
  // A preference applies once, however many members carry its `given`. It rounds down, but never to 0.
  for (const Preference& rule : pack_->prefer) {
    const auto is_given = [&](const auto& member) { return has_label(pack_->kinds.rows[member.first], rule.given); };
    if (std::ranges::none_of(kinds_, is_given)) continue;
    for (std::size_t index = 0; index < shares.size(); ++index) {
      if (shares[index] == 0 || !has_label(pack_->kinds[profile.pool[index].kind], rule.then)) continue;
      shares[index] = std::clamp<Int>(scale_down(shares[index], rule.factor), 1, heaviest);
    }
  }
  return shares;
}

void Draft::add(KindId kind, Int copies) {
  members_.insert(members_.end(), index_of(copies), kind);
  count(kind, copies);
}

void Draft::remove_last() {
  count(members_.back(), -1);
  members_.pop_back();
}

void Draft::count(KindId kind, Int change) {
  muster::add(kinds_, index_of(kind), change);
  muster::add(demand_, pack_->kinds[kind], change);
  for (const auto& [rule, sides] : pack_->kinds[kind].exclusions) {
    sides_[rule] = joined_by(sides_[rule], {sides.first * change, sides.second * change});
  }
}

} // namespace muster

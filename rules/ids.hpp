// Names for things in a run and rows in a pack.
#pragma once

#include "units.hpp"

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace muster {

// Issued by the rules from 1 upwards, and never reused.
enum class EnemyId : Int {};
enum class GroupId : Int {};
enum class RequestId : Int {};

/// A director's place among those that run at once. See directors.hpp.
enum class DirectorId : Int {};

// Chosen by the host.
enum class PlayerId : Int {};
enum class LifeId : Int {};
enum class AreaId : Int {};
enum class IslandId : Int {};

// Rows of a pack's tables, from 0.
enum class AnchorId : Int {};
enum class BodyTypeId : Int {};
enum class CategoryId : Int {};
enum class CueId : Int {};
enum class DifficultyId : Int {};
enum class KindId : Int {};
enum class LabelId : Int {};
enum class MeterId : Int {};
enum class ProfileId : Int {};
enum class RationId : Int {};
enum class RoleId : Int {};
enum class StageId : Int {};
enum class TemplateId : Int {};

template <class Id> constexpr Int number_of(Id id) { return static_cast<Int>(id); }
template <class Id> constexpr std::size_t index_of(Id id) { return static_cast<std::size_t>(id); }

/// A list of named rows that only its own kind of id can index.
template <class Id, class Row> struct Table {
  std::vector<Row> rows;

  const Row& operator[](Id id) const { return rows[index_of(id)]; }
  Row& operator[](Id id) { return rows[index_of(id)]; }
  [[nodiscard]] auto begin() const { return rows.begin(); }
  [[nodiscard]] auto end() const { return rows.end(); }
  [[nodiscard]] std::size_t size() const { return rows.size(); }
  [[nodiscard]] bool empty() const { return rows.empty(); }

  Id add(Row row) {
    rows.push_back(std::move(row));
    return static_cast<Id>(rows.size() - 1);
  }

  [[nodiscard]] std::vector<Id> ids() const {
    std::vector<Id> all(rows.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Id>(i);
    return all;
  }

  [[nodiscard]] std::optional<Id> find(std::string_view name) const {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows[i].name == name) return static_cast<Id>(i);
    }
    return std::nullopt;
  }
};

} // namespace muster

// A reference to any part of a `Pack`. With it, one function can read, write or load every field.
#pragma once

#include "rules/names.hpp"

#include <cassert>
#include <span>
#include <string>

namespace muster::content::format {

struct Record;

/// The stated fields of a struct. fields.hpp defines it.
template <class T> const Record& record_of();

/// The sorts of C++ type that a `Pack` is made of. An id is a `number`, and an enumeration with names is a `word`.
enum class Sort { number, flag, word, text, position, optional, list, record };

class AnyRef {
public:
  template <class T> static AnyRef to(T& value) { return {&value, &type_of<T>}; }

  [[nodiscard]] Sort sort() const { return type_->sort; }
  template <class T> [[nodiscard]] bool is() const { return type_ == &type_of<T>; }

  template <class T> [[nodiscard]] T& as() const {
    assert(is<T>());
    return *static_cast<T*>(address_);
  }

  /// For a number, a flag (0 or 1), or a word (its index in `words`).
  [[nodiscard]] Int number() const { return type_->get(address_); }
  void set_number(Int number) const { type_->set(address_, number); }
  [[nodiscard]] std::span<const std::string_view> words() const { return type_->words; }

  /// Returns false, and changes nothing, if `word` is not one of `words`.
  [[nodiscard]] bool set_word(std::string_view word) const {
    const auto found = std::ranges::find(type_->words, word);
    if (found != type_->words.end()) set_number(found - type_->words.begin());
    return found != type_->words.end();
  }

  [[nodiscard]] std::string& text() const { return is<Named>() ? as<Named>().name : as<std::string>(); }

  /// For a list, or an optional, which counts as a list of at most one. `reset` replaces the items with new ones.
  [[nodiscard]] std::size_t size() const { return type_->size(address_); }
  [[nodiscard]] AnyRef item(std::size_t index) const { return {type_->at(address_, index), type_->item}; }
  [[nodiscard]] Sort item_sort() const { return type_->item->sort; }
  void reset(std::size_t size) const { type_->reset(address_, size); }

  [[nodiscard]] const Record& record() const { return type_->record(); }

private:
  /// The operations on one C++ type. Only the operations of its sort are set.
  struct Type {
    Sort sort{};
    Int (*get)(void*) = nullptr;
    void (*set)(void*, Int) = nullptr;
    std::span<const std::string_view> words{};
    const Type* item = nullptr;
    std::size_t (*size)(void*) = nullptr;
    void* (*at)(void*, std::size_t) = nullptr;
    void (*reset)(void*, std::size_t) = nullptr;
    const Record& (*record)() = nullptr;
  };

  AnyRef(void* address, const Type* type) : address_(address), type_(type) {}

  template <class T> static const Type type_of;
  template <class Enum> static constexpr auto words_of = names(Enum{});

  template <class T> static constexpr Type scalar(Sort sort, std::span<const std::string_view> words = {}) {
    return {sort, [](void* value) { return static_cast<Int>(*static_cast<T*>(value)); },
            [](void* value, Int number) { *static_cast<T*>(value) = static_cast<T>(number); }, words};
  }

  template <class Item> static std::vector<Item>& items(std::vector<Item>* list) { return *list; }
  template <class Id, class Row> static std::vector<Row>& items(Table<Id, Row>* table) { return table->rows; }

  template <class T, class Item> static constexpr Type list() {
    return {.sort = Sort::list,
            .item = &type_of<Item>,
            .size = [](void* list) { return static_cast<T*>(list)->size(); },
            .at = [](void* list, std::size_t index) -> void* { return &items(static_cast<T*>(list))[index]; },
            .reset = [](void* list, std::size_t size) { items(static_cast<T*>(list)) = std::vector<Item>(size); }};
  }

  // The pointer that `describe` takes only chooses the overload.
  static constexpr Type describe(bool* /*type*/) { return scalar<bool>(Sort::flag); }
  static constexpr Type describe(std::string* /*type*/) { return {Sort::text}; }
  static constexpr Type describe(Named* /*type*/) { return {Sort::text}; }
  static constexpr Type describe(Position* /*type*/) { return {Sort::position}; }
  template <class T> static constexpr Type describe(std::vector<T>* /*type*/) { return list<std::vector<T>, T>(); }
  template <class Id, class T> static constexpr Type describe(Table<Id, T>* /*type*/) {
    return list<Table<Id, T>, T>();
  }

  template <class Unit> static constexpr Type describe(Quantity<Unit>* /*type*/) {
    return {Sort::number, [](void* value) { return static_cast<Quantity<Unit>*>(value)->value; },
            [](void* value, Int number) { static_cast<Quantity<Unit>*>(value)->value = number; }};
  }

  template <class T> static constexpr Type describe(std::optional<T>* /*type*/) {
    using Optional = std::optional<T>;
    return {.sort = Sort::optional,
            .item = &type_of<T>,
            .size = [](void* value) -> std::size_t { return static_cast<Optional*>(value)->has_value() ? 1 : 0; },
            .at = [](void* value, std::size_t /*index*/) -> void* { return &**static_cast<Optional*>(value); },
            .reset = [](void* value,
                        std::size_t size) { *static_cast<Optional*>(value) = size == 0 ? Optional() : Optional(T{}); }};
  }

  template <class T> static constexpr Type describe(T* /*type*/) {
    if constexpr (std::is_class_v<T>) {
      return {.sort = Sort::record, .record = record_of<T>};
    } else if constexpr (requires { names(T{}); }) {
      return scalar<T>(Sort::word, words_of<T>);
    } else {
      return scalar<T>(Sort::number);
    }
  }

  void* address_;
  const Type* type_;
};

template <class T> constinit const AnyRef::Type AnyRef::type_of = describe(static_cast<T*>(nullptr));

} // namespace muster::content::format

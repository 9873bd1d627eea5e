// How a field is stated. This one statement, for example,
//
//   profile.with_default("patience_s", seconds(), "25", "How long a choice that does not fit yet is saved for.")
//       .fills<&Profile::patience>("patience_ms");
//
// makes the reader check `patience_s` and fill `Profile::patience`, makes the compiled form write and load
// `patience_ms`, and puts the field in the schema and in the manual's table. The statements are in *_fields.cpp.
#pragma once

#include "any_ref.hpp"
#include "shape.hpp"

#include <functional>

namespace muster::content::format {

/// Collects the statements about the struct `Owner`. The order of the statements is the order of the fields in the
/// schema, the manual and the compiled form.
template <class Owner> struct Fields : Record {
  // Each of these three starts the statement of a field that an author can write.

  Fields& required(std::string_view name, const Shape& shape, std::string_view description) {
    add(name, shape, true, "", description);
    return *this;
  }

  /// If the field is left out, its member keeps the value that the struct, or code in content/resolve/, gives it.
  Fields& optional(std::string_view name, const Shape& shape, std::string_view description) {
    return with_default(name, shape, "", description);
  }

  /// The default is JSON, and is read as if the author had written it.
  Fields& with_default(std::string_view name, const Shape& shape, std::string_view json, std::string_view description) {
    add(name, shape, false, json, description);
    return *this;
  }

  /// The reader puts the field's value in `member`. The compiled key is `key`, or else the field's name.
  /// A name becomes an id, and a decimal becomes a whole number of the member's unit.
  template <auto member> Fields& fills(std::string_view key = {}) {
    fields.back().fills = get<member>;
    return computed<member>(key);
  }

  /// `member` is compiled, but only code in content/resolve/ or `derive` sets it. This may also start a statement.
  template <auto member> Fields& computed(std::string_view key = {}) {
    add_compiled(key, get<member>);
    return *this;
  }

  /// The compiled form leaves the key out while the member is as in `Owner{}`, so that a pack that does not use the
  /// field keeps its hash. Every field that is added to a released struct needs this, and the member's initial value
  /// must then be the field's default.
  Fields& omitted_at_default() {
    compiled.back().blank_owner = [] {
      static Owner blank{};
      return AnyRef::to(blank);
    };
    return *this;
  }

  /// Format 2 has another default. The member's initial value is format 1's.
  Fields& in_format_2(std::string_view json) {
    Field& field = fields.back();
    field.default_in_format_2 = json;
    field.default_is_in_words = true;
    field.description += " By default, `" + std::string(json) + "` in format 2 and `" +
                         std::string(field.default_json) + "` in format 1.";
    return *this;
  }

  Fields& special(Special form) {
    compiled.back().special = form;
    return *this;
  }

  /// The field is an object that only groups more fields of `Owner`. The compiled form has no such object.
  Fields& flattened(const Fields& group) {
    fields.back().fills = [](AnyRef owner) { return owner; };
    compiled.insert(compiled.end(), group.compiled.begin(), group.compiled.end());
    return *this;
  }

private:
  template <auto member> static AnyRef get(AnyRef owner) { return AnyRef::to(std::invoke(member, owner.as<Owner>())); }
};

// Each struct in a `Pack` has one `state`. These are the ones that other files use, under the file that defines them.

// pack_fields.cpp
void state(Fields<Pack>& pack);
void state(Fields<Population>& population);

// enemy_fields.cpp
void state(Fields<KindCount>& count);
void state(Fields<Kind>& enemy);
void state(Fields<BodyType>& body);
void state(Fields<Template>& group);

// profile_fields.cpp
void state(Fields<Coefficient>& coefficient);
void state(Fields<Scale>& scale);
void state(Fields<PoolEntry>& entry);
void state(Fields<Profile>& profile);
void state(Fields<Boss>& boss);
void state(Fields<Stage>& stage);

// pacing_fields.cpp
void state(Fields<MeterRange>& bounds);
void state(Fields<When>& when);
void state(Fields<Meter>& meter);
void state(Fields<MeterScale>& scale);
void state(Fields<Anchor>& anchor);
void state(Fields<Cue>& cue);
void state(Fields<Encounter>& encounter);
void state(Fields<Ration>& ration);

// squad_fields.cpp
void state(Fields<Squads>& squads);
void state(Fields<Cooperation>& cooperate);
void state(Fields<Role>& role);
void state(Fields<Skill>& skill);
void state(Fields<Command>& command);
void state(Fields<Tactics>& tactics);

template <class T> void state(Fields<Range<T>>& range) {
  range.template computed<&Range<T>::min>("min");
  range.template computed<&Range<T>::max>("max");
}

/// The object that fills a `T`, as the `state` for `T` gives it.
template <class T> const Shape& object() {
  static const Shape shape = [] {
    Fields<T> fields;
    state(fields);
    return make_shape({std::move(fields)});
  }();
  return shape;
}

template <class T> const Record& record_of() { return std::get<Record>(object<T>()->is); }

/// A row of a profile's `levels`. It fills a copy of the profile.
const Shape& level();

/// The rows of `expect` and `waive`, which are no part of a `Pack`.
Shape expectation();
Shape waiver();

} // namespace muster::content::format

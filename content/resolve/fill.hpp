// Fills the structs of a `Pack` from checked values, by walking the statements in content/format/.
#pragma once

#include "content/format/fields.hpp"
#include "source.hpp"

namespace muster::content::resolve {

/// Sets each member of `target` that a field of `shape` fills, and then calls the struct's `finish`, if it has one.
/// A field that is left out and has no default leaves its member as it was.
void fill(format::AnyRef target, const Value& written, const format::AnyShape& shape, const Source& source);

/// `start`, with the written fields filled in.
template <class T> T filled(T start, const Value& written, const Source& source) {
  fill(format::AnyRef::to(start), written, *format::object<T>(), source);
  return start;
}

// A `finish` does what one field's statement cannot say: the defaults and the checks that involve several fields.
// Each is also listed in fill.cpp.

// pacing.cpp
void finish(MeterRange& bounds, const Value& written, const Source& source);
void finish(When& when, const Value& written, const Source& source);
void finish(Meter& meter, const Value& written, const Source& source);
void finish(MeterScale& scale, const Value& rows, const Source& source);
void finish(Cue& cue, const Value& written, const Source& source);
void finish(Encounter& encounter, const Value& written, const Source& source);

// profiles.cpp
void finish(Template& group, const Value& written, const Source& source);
void finish(Coefficient& coefficient, const Value& written, const Source& source);
void finish(Scale& scale, const Value& written, const Source& source);
void finish(Profile& profile, const Value& written, const Source& source);

// stages.cpp
void finish(Boss& boss, const Value& written, const Source& source);
void finish(Stage& stage, const Value& written, const Source& source);

// tactics.cpp
void finish(Command& command, const Value& written, const Source& source);
void finish(Tactics& tactics, const Value& written, const Source& source);

} // namespace muster::content::resolve

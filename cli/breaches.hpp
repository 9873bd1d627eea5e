// The cause and the fix of a guarantee that the monitors find broken in a run.
#pragma once

#include "content/document.hpp"
#include "engine/trace/run.hpp"
#include "properties/concessions.hpp"
#include "solver/questions/answer.hpp"

namespace muster::cli {

/// What to change so that the pack no longer gives the guarantee up, or else to waive it.
std::string fix_of(const properties::Concession& concession);

/// Follows one run from its first line. The document must outlive this object.
class BreachAdviser {
public:
  explicit BreachAdviser(const content::Document& document) : document_(&document) {}

  void follow(const engine::Line& line);

  /// `state` is the run's, just after the breach. Where no field is known to be at fault, the advice is the general
  /// text of `muster explain`. An `id` that is not a guarantee's gets none.
  [[nodiscard]] solver::Advice advice_on(std::string_view id, const Snapshot& state) const;

private:
  const content::Document* document_;
  std::optional<KindId> splitter_;
};

/// The lines that stand under a fault, as they do under a finding of `check`. Either may be empty.
std::string cause_and_fix_text(const std::string& cause, const std::string& fix);

} // namespace muster::cli

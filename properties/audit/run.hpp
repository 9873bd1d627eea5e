// Audits one run, which is the lines under one header.
//
// What a log leaves out is known only at its end, and it is read once. So up to three judges follow it: the monitors,
// the monitors without the placement handshake, and the judge of events. The strictest that the log can satisfy, by
// the kinds of line that it holds, gives the verdict.
#pragma once

#include "events.hpp"
#include "gaps.hpp"
#include "properties/monitors/monitors.hpp"
#include "unjudged.hpp"

namespace muster::audit {

struct RunVerdict {
  std::vector<Finding> findings;
  std::vector<Unjudged> unjudged{};
  std::string omission{}; ///< a kind of line that it leaves out, such as "`party`"; empty for a whole trace
  Int unknown_choices = 0;
};

/// The pack must outlive the audit.
class RunAudit {
public:
  /// With `by_events`, the monitors do not judge, whatever the log holds.
  RunAudit(const Pack& pack, DifficultyId difficulty, properties::Leeway leeway, bool by_events);

  /// Returns what `EventJudge::watch` does. Throws `BadLine` if a port's trace lacks a field.
  std::vector<engine::Line> watch(const engine::Logged& logged, Int number);

  /// It grows at a line that may become the first of a finding.
  [[nodiscard]] std::size_t kinds_found() const;

  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] RunVerdict verdict() const;

private:
  struct Monitored {
    properties::Monitors monitors;
    Gaps gaps{};
    Findings findings{};
    bool has_breach = false; ///< one that the pack's own fields do not cause
    Int unknown_choices = 0;
  };

  void monitor(Monitored& judge, engine::Logged logged, Int number, bool handshake);

  const Pack* pack_;
  properties::Leeway leeway_;
  bool by_events_;
  Contents contents_;
  EventJudge events_;
  std::optional<Monitored> whole_;
  std::optional<Monitored> unplaced_; ///< it is given the lines without their handshake
  bool could_skip_ = false;
};

} // namespace muster::audit

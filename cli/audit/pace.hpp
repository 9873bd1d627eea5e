// Measures `sim`'s pace tables from a game's log, and plays simulated matches like its runs to set beside them.
#pragma once

#include "cli/commands/commands.hpp"
#include "outcome.hpp"

namespace muster::cli {

/// The pack must outlive the meter.
class PaceMeter {
public:
  explicit PaceMeter(const Pack& pack) : pack_(&pack) {}

  void begin_run(DifficultyId difficulty);

  /// Takes a line as `RunAudit::watch` gives it.
  void add(engine::Line line);

  void end_run(const audit::Contents& contents);

  /// Plays matches like the longest run. `flags` may replace what the log says of them. Throws `Unusable`.
  [[nodiscard]] PaceReport report(const SimCommand& flags, const content::Document& document, const stage::Stage& stage,
                                  const Console& console) const;

private:
  /// What a run's log says of its match.
  struct Setting {
    DifficultyId difficulty{};
    Millis length{};
    std::optional<Int> players{}; ///< the largest party
    std::optional<input::StartStage> first_stage{};
    std::optional<Millis> stage_time{};
  };

  const Pack* pack_;
  std::optional<sim::RunCounter> counter_;
  Setting present_;
  Setting longest_;
  std::vector<sim::Sheet> sheets_;
  bool may_overcount_ = false;
};

} // namespace muster::cli

// Takes the measures of one match, line by line.
#pragma once

#include "content/question.hpp"
#include "engine/trace/run.hpp"

#include <limits>

namespace muster::quick {

/// The time of a birth that did not come.
inline constexpr double never = std::numeric_limits<double>::infinity();

/// One of `content::Measure`. With a profile, only the time in which some director runs it is measured.
class Gauge {
public:
  Gauge(const Pack& pack, content::Measure measure, std::optional<LabelId> of, std::optional<ProfileId> profile = {});

  /// `state` is the snapshot after the line.
  void take(const engine::Line& line, const Snapshot& state);

  /// In the measure's own unit, for the match so far.
  [[nodiscard]] double value() const;

  /// Whether the rest of the match can make no difference.
  [[nodiscard]] bool is_final() const { return measure_ == content::Measure::first && first_birth_; }

  /// The number of the input that set the value, counted from 1. For a rate or a share it is the last.
  [[nodiscard]] Int moment() const { return moment_ > 0 ? moment_ : inputs_; }

  [[nodiscard]] std::optional<Millis> first_birth() const { return first_birth_; }
  [[nodiscard]] Millis time_measured() const { return time_; }

private:
  struct Earner {
    const Profile* profile = nullptr;
    Purse<Int> purse;
  };

  [[nodiscard]] bool counts(KindId kind) const { return !of_ || has_label(pack_->kinds[kind], *of_); }
  [[nodiscard]] Int alive_in(const Snapshot& state) const;
  void raise_to(Int value);
  void count_income(const Snapshot& state);
  void note_earners(const Snapshot& state);
  void take(const Event& event, const Snapshot& state);
  void serve(AreaId area, const std::vector<event::Member>& members, const Snapshot& state);
  void note_waits(const Snapshot& state);

  const Pack* pack_;
  content::Measure measure_;
  std::optional<LabelId> of_;
  std::optional<ProfileId> profile_;

  Int inputs_ = 0;
  Int moment_ = 0;
  Millis now_;
  Millis time_;
  bool measuring_ = false;
  std::optional<Millis> first_birth_;
  Int most_ = 0;     ///< the longest wait, or the most alive
  double total_ = 0; ///< births, or the credits spent or wasted
  double income_ = 0;
  std::vector<std::optional<Millis>> waits_; ///< since when; one for each player under `neglect`, and otherwise one

  // As they were after the last line, and so throughout the next `advance`.
  std::vector<Earner> earners_;
  std::vector<Int> meters_;
};

/// The population of one match over time.
class Census {
public:
  /// It counts at 0, and at so many even steps through the match.
  static constexpr Int steps = 120;

  explicit Census(Millis length) : every_(greatest(Millis{length.value / steps}, Millis{1})) {}

  void take(const engine::Totals& totals);

  [[nodiscard]] Millis every() const { return every_; }
  [[nodiscard]] std::vector<Int> counts() const;
  [[nodiscard]] double mean() const;

private:
  Millis every_;
  Millis now_;
  Int alive_ = 0;
  double alive_ms_ = 0;
  std::vector<Int> counts_;
};

} // namespace muster::quick

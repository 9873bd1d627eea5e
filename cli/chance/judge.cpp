// Each setting is looked at after 40 matches, 80, 160 and so on, and each look has an equal part of the error. So all
// the intervals hold together, and it is safe to stop at whichever look first clears the threshold. A pass needs every
// setting to clear it, so it is wrong only if the worst setting's own interval is. A failure needs only one, so its
// error is also divided among the settings.
#include "judge.hpp"

#include "engine/statistics/statistics.hpp"

#include <algorithm>

namespace muster::cli {
namespace {

constexpr Int first_look = 40;
constexpr int look_count = 13;
constexpr Int last_look = first_look << (look_count - 1);

// Limits in the units of `add_work`, of which a core does about a million a second.
constexpr Int work_to_reach_a_pass = 100'000'000;
constexpr Int work_on_close_calls = 15'000'000;
constexpr Int work_to_find_the_worst = 4'000'000;

constexpr double comfort = 0.05; ///< how much of the way from the threshold to 1 a hasty judge wants

constexpr std::size_t settings_at_once = 16;

/// One setting, as of its last look.
struct Standing {
  Sample sample;
  Range<double> interval{0, 1};
  Result result = Result::undecided;
};

/// A setting in which the named profile never runs is no part of the question.
bool is_beside_the_point(const Standing& standing) {
  return standing.sample.values.empty() && standing.sample.played >= first_look * 4;
}

auto badness_of(const Standing& standing) {
  const Sample& sample = standing.sample;
  return std::tuple(standing.result == Result::fail,
                    standing.result == Result::undecided && !is_beside_the_point(standing), !sample.values.empty(),
                    1 - share_of(sample), sample.stray / static_cast<double>(sample.values.size() + 1));
}

class Judge {
public:
  Judge(Factor threshold, const std::vector<content::Scope>& settings, const Extend& extend, Care care)
      : threshold_(*in_units(threshold.value)), extend_(extend), care_(care) {
    for (const content::Scope& setting : settings) standings_.push_back({{setting}});
    while (enough_ < last_look && interval(enough_, enough_).min < threshold_) enough_ *= 2;
    if (threshold == unit_factor) enough_ = first_look * 4; // no number is enough, so it only looks for a miss
  }

  Judged run() {
    Int runs = 1; // not a look: it shows what a match costs in each setting, and which are likely to be worst
    try {
      while (runs <= last_look && play_to(runs)) runs = std::max(runs * 2, first_look);
    } catch (const TooHeavy&) {
      runs = std::min(runs, enough_);
    }
    const Standing& worst = worst_standing();
    Judged judged{worst.result, worst.sample, worst.interval, std::ssize(standings_)};
    for (const Standing& standing : standings_) {
      judged.matches += standing.sample.played;
      judged.unmeasured += standing.sample.played - std::ssize(standing.sample.values);
    }
    judged.too_heavy =
        runs <= (has_failed_ ? first_look : enough_) && judged.result != Result::pass && stopped_for_cost(runs);
    return judged;
  }

private:
  [[nodiscard]] Range<double> interval(Int hits, Int runs) const {
    constexpr double tail = judging_error / look_count;
    return statistics::clopper_pearson(hits, runs, {tail, tail / static_cast<double>(standings_.size())});
  }

  void look_at(Standing& standing) {
    const Sample& sample = standing.sample;
    if (sample.played < first_look || sample.values.empty()) return;
    standing.interval = interval(sample.hits, std::ssize(sample.values));
    const bool looks_short = care_ == Care::hasty && share_of(sample) < threshold_ + (1 - threshold_) * comfort;
    if (standing.interval.min >= threshold_) {
      standing.result = Result::pass;
    } else if (standing.interval.max < threshold_ || looks_short || (threshold_ == 1 && sample.first_miss)) {
      standing.result = Result::fail;
      has_failed_ = true;
    }
  }

  [[nodiscard]] const Standing& worst_standing() const {
    return *std::ranges::max_element(standings_, std::less{}, badness_of);
  }

  [[nodiscard]] bool stopped_for_cost(Int runs) const {
    return std::ranges::any_of(standings_, [&](const Standing& standing) {
      return standing.result != Result::pass && !is_beside_the_point(standing) && standing.sample.played < runs;
    });
  }

  /// After a failure, the settings that may still be the worst. Before one, those that are undecided. The worst come
  /// first.
  std::vector<Standing*> still_open() {
    const double ceiling = has_failed_ ? worst_standing().interval.max : 1;
    std::vector<Standing*> open;
    for (Standing& standing : standings_) {
      if (standing.result != Result::pass && !is_beside_the_point(standing) && standing.interval.min <= ceiling)
        open.push_back(&standing);
    }
    std::ranges::stable_sort(open, std::greater{}, [](const Standing* standing) { return badness_of(*standing); });
    return open;
  }

  static Int work_to(Int runs, std::span<Standing* const> standings) {
    Int work = 0;
    for (const Standing* standing : standings) {
      const Sample& sample = standing->sample;
      work += (runs - sample.played) * sample.work / std::max<Int>(sample.played, 1);
    }
    return work;
  }

  [[nodiscard]] Int budget_for(Int runs, bool can_pass) const {
    if (has_failed_) return care_ == Care::verdict && runs <= first_look * 16 ? work_to_find_the_worst : 0;
    if (runs <= enough_ * 4) return can_pass ? work_to_reach_a_pass : work_on_close_calls;
    return threshold_ < 1 && (care_ == Care::verdict || runs <= first_look * 32) ? work_on_close_calls : 0;
  }

  /// Returns whether every open setting was played so far, and another look may follow.
  bool play_to(Int runs) {
    const std::vector<Standing*> open = still_open();
    const bool can_pass = runs > 1 && spent_ + work_to(std::max(runs, enough_), open) <= work_to_reach_a_pass;
    for (std::span rest(open); !rest.empty();) {
      const std::span some = rest.first(std::min(rest.size(), runs == 1 ? 1 : settings_at_once));
      if (spent_ + work_to(runs, some) >= budget_for(runs, can_pass)) return false;
      std::vector<Sample*> samples;
      for (Standing* standing : some) {
        samples.push_back(&standing->sample);
        spent_ -= standing->sample.work;
      }
      extend_(samples, runs);
      for (Standing* standing : some) {
        spent_ += standing->sample.work;
        look_at(*standing);
      }
      rest = rest.subspan(some.size());
    }
    return !open.empty();
  }

  double threshold_;
  const Extend& extend_;
  Care care_;
  std::vector<Standing> standings_;
  Int enough_ = first_look; ///< the first look at which a setting with no miss passes
  Int spent_ = 0;
  bool has_failed_ = false;
};

} // namespace

Judged judge(Factor threshold, const std::vector<content::Scope>& settings, const Extend& extend, Care care) {
  return Judge(threshold, settings, extend, care).run();
}

} // namespace muster::cli

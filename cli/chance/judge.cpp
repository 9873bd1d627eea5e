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
constexpr int looks = 13;
constexpr Int last_look = first_look << (looks - 1);

// Limits in the units of `work_of`, of which a core does about a million a second.
constexpr Int work_to_reach_a_pass = 100'000'000;
constexpr Int work_on_close_calls = 15'000'000;
constexpr Int work_to_find_the_worst = 4'000'000;

constexpr double comfort = 0.05; ///< how much of the way from the threshold to 1 a hasty judge wants

class Judge {
public:
  Judge(Factor threshold, const std::vector<content::Scope>& settings, Care care)
      : threshold_(*in_units(threshold.value)), care_(care) {
    for (const content::Scope& setting : settings) samples_.push_back({setting});
    while (enough_ < last_look && interval(enough_, enough_).min < threshold_) enough_ *= 2;
    if (threshold == unit_factor) enough_ = first_look * 4; // no number is enough, so it only looks for a miss
  }

  Judged run(const Extend& extend) {
    extend(std::array{&samples_.front()}, 1); // to learn what a match costs
    Int runs = first_look;
    for (; runs <= last_look; runs *= 2) {
      const std::vector<Sample*> open = still_open();
      if (open.empty() || !is_worth_it(open, runs)) break;
      extend(open, runs);
    }
    const Sample& worst = *worst_sample();
    Judged judged{result_of(worst), worst, interval(worst), std::ssize(samples_), total(count_of)};
    judged.too_heavy = judged.result == Result::undecided && runs <= enough_;
    judged.measured = total([](const Sample& sample) { return sample.unmeasured; }) < judged.matches;
    return judged;
  }

private:
  static Int count_of(const Sample& sample) { return std::ssize(sample.values); }

  [[nodiscard]] Int total(Int (*part)(const Sample&)) const {
    Int sum = 0;
    for (const Sample& sample : samples_) sum += part(sample);
    return sum;
  }

  [[nodiscard]] Range<double> interval(Int hits, Int runs) const {
    constexpr double tail = judging_error / looks;
    return statistics::clopper_pearson(hits, runs, {tail, tail / static_cast<double>(samples_.size())});
  }

  [[nodiscard]] Range<double> interval(const Sample& sample) const {
    return count_of(sample) < first_look ? Range<double>{0, 1} : interval(sample.hits, count_of(sample));
  }

  [[nodiscard]] Result result_of(const Sample& sample) const {
    const Range<double> range = interval(sample);
    if (range.min >= threshold_) return Result::pass;
    const bool looks_short = care_ == Care::hasty && count_of(sample) >= first_look &&
                             share_of(sample) < threshold_ + (1 - threshold_) * comfort;
    const bool is_refuted = threshold_ == 1 && sample.first_miss;
    return range.max < threshold_ || looks_short || is_refuted ? Result::fail : Result::undecided;
  }

  [[nodiscard]] const Sample* worst_sample() const {
    const auto badness = [&](const Sample& sample) {
      if (sample.values.empty()) return std::tuple(false, false, 0.0, 0.0);
      const Result result = result_of(sample);
      return std::tuple(result == Result::fail, result == Result::undecided, 1 - share_of(sample),
                        sample.stray / static_cast<double>(count_of(sample)));
    };
    return &*std::ranges::max_element(samples_, std::less{}, badness);
  }

  [[nodiscard]] bool has_failed() const { return result_of(*worst_sample()) == Result::fail; }

  /// After a failure, the settings that may still be the worst. Before one, those that are undecided.
  std::vector<Sample*> still_open() {
    const double ceiling = has_failed() ? interval(*worst_sample()).max : 1;
    std::vector<Sample*> open;
    for (Sample& sample : samples_) {
      if (result_of(sample) != Result::pass && interval(sample).min <= ceiling) open.push_back(&sample);
    }
    return open;
  }

  [[nodiscard]] bool is_worth_it(const std::vector<Sample*>& open, Int runs) const {
    const Int spent = total([](const Sample& sample) { return sample.work; });
    Int more = 0;
    for (const Sample* sample : open) more += runs - count_of(*sample);
    const Int work = spent + more * (spent / total(count_of));
    if (has_failed()) return care_ == Care::verdict && runs <= first_look * 16 && work <= work_to_find_the_worst;
    if (runs <= enough_ * 4) return work <= work_to_reach_a_pass;
    return threshold_ < 1 && (care_ == Care::verdict || runs <= first_look * 32) && work <= work_on_close_calls;
  }

  double threshold_;
  Care care_;
  std::vector<Sample> samples_;
  Int enough_ = first_look; ///< the first look at which a setting with no miss passes
};

} // namespace

Judged judge(Factor threshold, const std::vector<content::Scope>& settings, const Extend& extend, Care care) {
  return Judge(threshold, settings, care).run(extend);
}

} // namespace muster::cli

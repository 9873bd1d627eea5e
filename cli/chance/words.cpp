#include "words.hpp"

#include "cli/console.hpp"
#include "cli/wording.hpp"
#include "content/text.hpp"
#include "engine/statistics/statistics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace muster::cli {

using content::Measure;

namespace {

std::string why_none_came(const Pack& pack, LabelId label) {
  const std::string& name = pack.labels[label].name;
  std::vector<std::string_view> carried;
  for (const Kind& kind : pack.kinds) {
    if (has_label(kind, label)) return fmt::format("no {} was born in any match", content::ticked(name));
    for (const LabelId other : kind.labels) carried.push_back(pack.labels[other].name);
  }
  const std::optional<std::string> similar = content::nearest(name, carried);
  return fmt::format("no enemy has the label {}{}", content::ticked(name),
                     similar ? ", though one has " + content::ticked(*similar) : "");
}

} // namespace

std::string percent_in_words(double share) {
  for (double scale = 10;; scale *= 10) {
    const double percent = std::round(share * 100 * scale) / scale;
    if ((percent > 0 && percent < 100) || share <= 0 || share >= 1 || scale > 1e6)
      return fmt::format("{:.10g}%", percent);
  }
}

std::string measure_in_words(const Pack& pack, const content::ChanceQuestion& question) {
  constexpr auto of_all =
      words("the time to the first birth", "the longest time without a birth", "the longest rest with nobody alive",
            "the most alive at once", "the rate of births", "the rate of spending",
            "a player's longest wait for a group", "the share of income lost at the ceiling");
  constexpr auto of_label =
      words("the time to the first {}", "the longest time with no {} born", "the longest rest with no {} alive",
            "the most {} alive at once", "the rate of {} births", "the rate of spending on {}",
            "a player's longest wait for a group with any {}");
  const std::size_t index = index_of(question.measure);
  if (!question.of) return std::string(of_all[index]);
  return fmt::format(fmt::runtime(of_label.at(index)), content::ticked(pack.labels[*question.of].name));
}

std::string amount_in_words(Measure measure, double value) {
  if (value == quick::never) return "never";
  if (measure == Measure::wasted) return percent_in_words(value);
  std::string number = content::format_thousandths(std::llround(value * 1000));
  if (is_time(measure)) return number + " s";
  if (measure == Measure::alive) return number;
  return number + (measure == Measure::spent ? " credits a minute" : " a minute");
}

std::string claim_in_words(const Pack& pack, const content::ChanceQuestion& question) {
  const auto amount = [&](std::optional<Int> bound) { return amount_in_words(question.measure, *in_units(bound)); };
  std::string text = measure_in_words(pack, question);
  if (question.at_least && question.at_most)
    return fmt::format("{} is from {} to {}", text, amount(question.at_least), amount(question.at_most));
  if (question.at_least) text += " is at least " + amount(question.at_least);
  return question.at_most ? text + " is at most " + amount(question.at_most) : text;
}

std::string expectation_in_words(const Pack& pack, const content::ExpectedChance& expected) {
  return fmt::format("in {} of matches{}, {}", percent_in_words(*in_units(expected.chance.value)),
                     scope_in_words(pack, expected.scope), claim_in_words(pack, expected.question));
}

std::string start_in_words(const Pack& pack, const content::ChanceQuestion& question, const content::Scope& setting) {
  return (question.onward ? " starting" : "") + scope_in_words(pack, setting);
}

std::string matches_in_words(const content::ChanceQuestion& question) {
  const Int minutes = question.length.value / 60;
  std::string text =
      fmt::format("quick matches of {} minute{}", content::format_thousandths(minutes), minutes == 1000 ? "" : "s");
  if (question.stage_time < question.length) {
    text += question.onward ? " through the stages, with the boss or the next stage after "
                            : " in one stage, with any boss after ";
    text += time_in_words(question.stage_time.value);
  }
  return text + ", against a simple party of skill " + content::format_thousandths(question.skill.value);
}

std::vector<std::string> caveats_on(const Pack& pack, const content::ChanceQuestion& question, const Sample& sample) {
  std::vector<std::string> caveats;
  const Int measured = std::ssize(sample.values);
  if (measured < sample.played) {
    caveats.push_back(fmt::format("{} never ran in {} of the {} played, which are left out",
                                  content::ticked(pack.profiles[*sample.setting.profile].name),
                                  sample.played - measured, sample.played));
  }
  if (sample.met == measured) return caveats;
  if (sample.met == 0 && question.of) caveats.push_back(why_none_came(pack, *question.of));
  if (question.measure == Measure::rest)
    caveats.push_back(fmt::format("{} of the matches had no such birth, and so no rest", measured - sample.met));
  if (question.measure == Measure::first && std::max(question.at_least, question.at_most) > question.length.value) {
    caveats.push_back(
        fmt::format("a match ends at {}, before the bound, and {} with no such birth count as later than it",
                    time_in_words(question.length.value), measured - sample.met));
  }
  return caveats;
}

std::array<double, 3> percentiles_of(const Sample& sample) {
  std::vector<double> sorted = sample.values;
  std::ranges::sort(sorted);
  const auto at = [&](std::size_t percent) { return statistics::percentile<double>(sorted, percent); };
  return {at(5), at(50), at(95)};
}

std::string percentiles_in_words(Measure measure, const Sample& sample) {
  const auto [low, median, high] = percentiles_of(sample);
  if (low == high) return "in 9 matches of 10 or more, it is " + amount_in_words(measure, median);
  return fmt::format("the median is {}, and 9 matches in 10 lie from {} to {}", amount_in_words(measure, median),
                     amount_in_words(measure, low), amount_in_words(measure, high));
}

std::string worst_in_words(const Pack& pack, const content::ChanceQuestion& question, const Judged& judged) {
  const std::string where = start_in_words(pack, question, judged.worst.setting);
  if (judged.worst.values.empty()) return "an unknown share of matches" + where;
  const char* which = judged.too_heavy ? " in the worst setting that was tried," : " in the worst setting,";
  return fmt::format("{} of {} quick matches (likely {} to {}){}{}", percent_in_words(share_of(judged.worst)),
                     judged.worst.values.size(), percent_in_words(judged.interval.min),
                     percent_in_words(judged.interval.max), judged.settings > 1 ? which : "", where);
}

std::string repeat_in_words(const Pack& pack, const content::ChanceQuestion& question, const Repeat& repeat) {
  const std::string value =
      repeat.value == quick::never ? "longer than the match" : amount_in_words(question.measure, repeat.value);
  return fmt::format("with seed {}, {} is {}", repeat.script.seed, measure_in_words(pack, question), value);
}

} // namespace muster::cli

#include "ask_chance.hpp"

#include "cli/chance/charts.hpp"
#include "cli/chance/words.hpp"
#include "cli/files.hpp"
#include "cli/formats/answers.hpp"
#include "cli/formats/json.hpp"
#include "cli/load.hpp"
#include "cli/output/file.hpp"
#include "cli/witnesses.hpp"
#include "content/text.hpp"
#include "engine/page/page.hpp"
#include "engine/statistics/statistics.hpp"
#include "engine/trace/write.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

namespace muster::cli {
namespace {

constexpr Int usual_matches = 4000;
constexpr Int usual_work = 10'000'000; ///< without `--runs`, fewer matches are played if they cost more than this
constexpr Int most_matches = 10'000'000;
constexpr double interval_tail = 0.005;

content::ChanceQuestion chance_question_of(const Pack& pack, const AskCommand& command) {
  using content::Measure;
  content::ChanceQuestion question{enum_named<Measure>("measure", *command.measure),
                                   named(pack.labels, "label", command.of)};
  const bool is_share = question.measure == Measure::wasted;
  if (is_share && question.of)
    throw Unusable("--of does not go with the measure `wasted`; --profile narrows it to one director");
  const Range<Int> amounts{0, is_share ? unit_factor.value : 1'000'000'000'000};
  if (command.at_least) question.at_least = thousandths("--at-least", *command.at_least, amounts);
  if (command.at_most) question.at_most = thousandths("--at-most", *command.at_most, amounts);
  if (question.at_most && question.at_least > question.at_most)
    throw Unusable("--at-least is above --at-most, so no match could lie between them");
  if (command.minutes) question.length = match_length(*command.minutes);
  if (command.stage_time)
    question.stage_time = {thousandths("--stage-time", *command.stage_time, {1000, limits::run_time.value})};
  if (command.skill) question.skill = {thousandths("--skill", *command.skill, {0, limits::factor.value})};
  question.onward = command.onward;
  return question;
}

struct Estimated {
  const content::Document& document;
  Sampler sampler;
  Sample sample;
  Range<double> interval{};
  bool out_of_time = false;
  Repeat shown{}; ///< the first miss, or else the first match
  std::optional<std::string> witness{};
};

void play_matches(Estimated& estimated, const AskCommand& command, const Console& console) {
  const Deadline deadline = deadline_of(command.time_limit);
  const Int wanted = command.runs ? whole_number("--runs", *command.runs, {1, most_matches}) : usual_matches;
  Sample& sample = estimated.sample;
  ProgressLine progress(console);
  for (Int runs = 0; runs < wanted;) {
    estimated.out_of_time = runs > 0 && deadline && std::chrono::steady_clock::now() >= *deadline;
    if (estimated.out_of_time || (!command.runs && sample.work > usual_work)) break;
    constexpr Int work_of_a_batch = 500'000;
    runs = std::min(wanted, runs + std::max<Int>(work_of_a_batch * runs / (sample.work + 1), 2));
    estimated.sampler.extend(std::array{&sample}, runs);
    progress.show(fmt::format("played {} of {}", runs, wanted));
  }
  if (sample.values.empty()) {
    throw Unusable(fmt::format(
        "{} ran in none of {} quick matches, so there is nothing to measure: raise --minutes, or lower --stage-time",
        content::ticked(*command.profile), sample.played));
  }
  estimated.interval =
      statistics::clopper_pearson(sample.hits, std::ssize(sample.values), {interval_tail, interval_tail});
}

std::string headline_of(const Estimated& estimated) {
  const content::ChanceQuestion& question = estimated.sampler.question;
  const Sample& sample = estimated.sample;
  const std::string claim = claim_in_words(estimated.document.pack, question);
  const std::string matches =
      fmt::format("{} quick match{}", sample.values.size(), sample.values.size() == 1 ? "" : "es");
  if (!question.at_least && !question.at_most) return fmt::format("{}, in {}", claim, matches);
  return fmt::format("{} in {} of {} (99% interval: {} to {})", claim, percent_in_words(share_of(sample)), matches,
                     percent_in_words(estimated.interval.min), percent_in_words(estimated.interval.max));
}

std::string scope_of_estimate(const Estimated& estimated) {
  return fmt::format("{},{}; an estimate, which says nothing of what can never happen",
                     matches_in_words(estimated.sampler.question),
                     start_in_words(estimated.document.pack, estimated.sampler.question, estimated.sample.setting));
}

std::vector<std::string> caveats_of(const Estimated& estimated) {
  std::vector<std::string> caveats = caveats_on(estimated.document.pack, estimated.sampler.question, estimated.sample);
  if (estimated.out_of_time) caveats.emplace_back("the time limit stopped the sampling");
  return caveats;
}

engine::Shows shows_of_match(const Estimated& estimated) {
  return {.severity = engine::Gravity::note,
          .code = "chance",
          .message = repeat_in_words(estimated.document.pack, estimated.sampler.question, estimated.shown) +
                     (estimated.sample.first_miss ? ", which is outside the bounds; " : "; ") + headline_of(estimated),
          .line = estimated.shown.line};
}

std::string chance_page(const Estimated& estimated) {
  const Pack& pack = estimated.document.pack;
  const engine::Script& script = estimated.shown.script;
  const engine::Shows shows = shows_of_match(estimated);
  page::Recorder recorder(pack, script.difficulty);
  engine::Run run(pack, script.seed, script.difficulty);
  Int line = 1;
  for (const Input& input : script.inputs) {
    recorder.record(run.play(input));
    if (++line == shows.line) recorder.mark({.id = shows.code, .message = shows.message, .fails = false});
  }
  page::Histogram histogram = histogram_of(pack, estimated.sampler.question, estimated.sample);
  histogram.sentence = headline_of(estimated);
  const std::string start = start_in_words(pack, estimated.sampler.question, estimated.sample.setting);
  page::ManyMatches matches{
      fmt::format("{} {},{}", estimated.sample.censuses.size(), matches_in_words(estimated.sampler.question), start),
      {bands_of("", estimated.sample.censuses)},
      {histogram}};
  std::ranges::move(histograms_of_expectations(estimated.document, estimated.sampler.sampling.jobs),
                    std::back_inserter(matches.histograms));
  return recorder.html(
      {.caption = fmt::format("a quick match with seed {},{}", script.seed, start), .matches = matches});
}

std::string way_to_watch(const Estimated& estimated, const AskCommand& command) {
  if (!estimated.witness) return "";
  if (command.trace && !(is_lasting(command.pack) && is_lasting(*command.trace)))
    return "save both the pack and the trace as files, and give them to `replay`";
  return replay_command(command.pack, command.root, *estimated.witness);
}

std::string chance_text(const Estimated& estimated, const AskCommand& command, bool colour) {
  const Pack& pack = estimated.document.pack;
  const content::ChanceQuestion& question = estimated.sampler.question;
  const Sample& sample = estimated.sample;
  return paint(headline_of(estimated), Ink::bold, colour) + '\n' +
         labelled("over", scope_of_estimate(estimated), colour) +
         labelled("but", fmt::format("{}", fmt::join(caveats_of(estimated), "; ")), colour) +
         labelled("usual", percentiles_in_words(question.measure, sample), colour) +
         labelled("miss", sample.first_miss ? repeat_in_words(pack, question, estimated.shown) : "", colour) +
         labelled("watch", way_to_watch(estimated, command), colour) + '\n' +
         histogram_text(histogram_of(pack, question, sample), colour);
}

std::string chance_json(const Estimated& estimated) {
  const Sample& sample = estimated.sample;
  const auto finite = [](double value) { return value == quick::never ? Json() : Json(value); };
  const auto bar_json = [](const page::Bar& bar) {
    return Json::Object{{"from", bar.from}, {"to", bar.to}, {"matches", bar.matches}, {"within", bar.within}};
  };
  const page::Histogram histogram = histogram_of(estimated.document.pack, estimated.sampler.question, sample);
  const auto [low, median, high] = percentiles_of(sample);
  return printed(
      Json::Object{{"chance", share_of(sample)},
                   {"low", estimated.interval.min},
                   {"high", estimated.interval.max},
                   {"runs", sample.values.size()},
                   {"percentiles", Json::Object{{"5", finite(low)}, {"50", finite(median)}, {"95", finite(high)}}},
                   {"miss_seed", sample.first_miss ? Json(std::to_string(estimated.shown.script.seed)) : Json()},
                   {"witness", estimated.witness},
                   {"histogram", array_of(histogram.bars, bar_json)},
                   {"never", histogram.never ? histogram.never->matches : 0},
                   {"leaves_out", array_of(caveats_of(estimated), std::identity{})},
                   {"out_of_time", estimated.out_of_time},
                   {"message", headline_of(estimated)},
                   {"scope", scope_of_estimate(estimated)}});
}

} // namespace

Status ask_chance(const content::Document& document, const content::Scope& scope, const AskCommand& command,
                  WitnessFolder& folder, const Flags& flags, const Console& console) {
  const Pack& pack = document.pack;
  const Sampling sampling{command.seed ? seed_of(*command.seed) : 1, job_count(command.jobs)};
  Estimated estimated{document,
                      {pack, chance_question_of(pack, command), sampling, command.html ? most_censuses : 0},
                      {setting_of(pack, scope)}};
  const std::optional<Target> trace_target = console.files->claim_if("--trace", command.trace, "the trace");
  const std::optional<Target> html_target = console.files->claim_if("--html", command.html, "the page");
  // Opened first, so that a bad path is reported before any match is played.
  std::optional<OutputFile> trace(trace_target);
  std::optional<OutputFile> html(html_target);

  play_matches(estimated, command, console);
  estimated.shown = repeat_match(estimated.sampler, estimated.sample, estimated.sample.first_miss.value_or(0));
  if (trace) {
    trace->write(engine::trace_text(pack, estimated.shown.script, shows_of_match(estimated)));
    trace->finish();
    estimated.witness = command.trace;
  } else if (estimated.sample.first_miss && is_worth_saving(estimated.shown)) {
    estimated.witness = folder.save("chance", flags, estimated.shown.script, shows_of_match(estimated));
  }
  report_problems(console, folder.problems(), folder.status());
  console.out << (command.format == Format::json ? chance_json(estimated)
                                                 : chance_text(estimated, command, console.colour_out));
  if (html) {
    html->write(chance_page(estimated));
    html->finish();
  }
  return folder.status();
}

} // namespace muster::cli

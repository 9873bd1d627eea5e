// Enforces the expectations of a chance in a pack's `expect`.
#include "steps.hpp"

#include "cli/chance/words.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/witnesses.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace muster::cli {
namespace {

std::string range_of_chance(const Pack& pack, const content::ExpectedChance& expected, const Judged& judged) {
  const content::Scope& scope = expected.scope;
  std::vector<std::string> parts;
  if (!scope.stage && pack.stages.size() > 1)
    parts.emplace_back(scope.profile ? "each stage with that profile" : "every stage");
  if (!scope.players && pack.max_players > 1) parts.push_back(fmt::format("1 to {} players", pack.max_players));
  if (!scope.difficulty && pack.difficulties.size() > 1) parts.emplace_back("every difficulty");
  if (parts.empty()) parts.emplace_back("that one setting");
  std::string text = fmt::format("{}; an estimate from {} {}", fmt::join(parts, ", "), judged.matches,
                                 matches_in_words(expected.question));
  if (judged.unmeasured > 0) text += fmt::format("; {} in which the profile never ran are left out", judged.unmeasured);
  Sample measured = judged.worst;
  measured.played = std::ssize(measured.values);
  for (const std::string& caveat : caveats_on(pack, expected.question, measured)) text += "; in that setting " + caveat;
  return text;
}

std::string help_for(const content::ExpectedChance& expected, const Judged& judged, const Card& card) {
  if (judged.result == Result::fail)
    return fmt::format("`muster tune{}` looks for a small edit that mends it",
                       is_lasting(card.path) ? ' ' + pack_words(card.path, card.root) : "");
  if (judged.too_heavy)
    return "these matches take too long to play enough of them: lower `minutes`, or name `players`, `difficulty` or "
           "`stage`";
  if (judged.worst.played > 2 * std::ssize(judged.worst.values))
    return "the profile runs in too few of the matches: raise `minutes`, lower `stage_time_s`, or name another profile";
  if (expected.chance == unit_factor)
    return "no number of matches can show a chance of 1: ask for 0.99, or use an exact question";
  return "the truth is too close to `chance` to tell: give the pack more margin, as `muster tune` does, or move "
         "`chance`";
}

content::Finding finding_of(const content::Document& document, const content::ExpectedChance& expected,
                            const Judged& judged, const Card& card) {
  const Pack& pack = document.pack;
  const bool broken = judged.result == Result::fail;
  return {"expectation",
          broken ? content::Severity::error : content::Severity::warning,
          document.locations.find({"expect", std::to_string(expected.row), "chance"}),
          fmt::format("the pack expects that in {} of matches {}, {} that holds in {}",
                      percent_in_words(*in_units(expected.chance.value)), claim_in_words(pack, expected.question),
                      broken ? "but" : "which is undecided:", worst_in_words(pack, expected.question, judged)),
          judged.worst.values.empty()
              ? std::vector<std::string>{}
              : std::vector{"there, " + percentiles_in_words(expected.question.measure, judged.worst)},
          help_for(expected, judged, card),
          subjects_of(pack, expected)};
}

} // namespace

void enforce_chances(const content::Document& document, const Sampling& sampling, const SaveWitness& save, Card& card) {
  const Pack& pack = document.pack;
  for (const content::ExpectedChance& expected : document.chances) {
    const Sampler sampler{pack, expected.question, sampling};
    const Judged judged = judge(sampler, expected.chance, every_setting(pack, expected.scope), Care::verdict);
    Expected outcome{fmt::format("{} in {}", claim_in_words(pack, expected.question),
                                 worst_in_words(pack, expected.question, judged)),
                     range_of_chance(pack, expected, judged), judged.result};
    outcome.row = expected.row;
    outcome.demand = expectation_in_words(pack, expected);
    outcome.worst = judged.worst.setting;
    outcome.estimate = {share_of(judged.worst), judged.interval, std::ssize(judged.worst.values)};

    if (judged.result != Result::pass) {
      content::Finding finding = finding_of(document, expected, judged, card);
      if (const std::optional<std::size_t> miss = judged.worst.first_miss) {
        const Repeat repeat = repeat_match(sampler, judged.worst, *miss);
        finding.notes.push_back(repeat_in_words(pack, expected.question, repeat));
        engine::Shows shows = shows_of(document, finding);
        shows.line = repeat.line;
        if (is_worth_saving(repeat))
          attach_witness(finding, card, save(fmt::format("expect-{}", expected.row + 1), repeat.script, shows));
      }
      outcome.witness = finding.witness;
      card.findings.push_back(std::move(finding));
    }
    card.expectations.push_back(std::move(outcome));
  }
}

} // namespace muster::cli

#include "conformance.hpp"

#include "cli/commands/trace_faults.hpp"
#include "cli/console.hpp"
#include "cli/witnesses.hpp"
#include "content/text.hpp"
#include "engine/trace/write.hpp"
#include "json.hpp"

#include <fmt/format.h>

#include <sstream>

namespace muster::cli {
namespace {

using namespace conformance;

constexpr std::size_t inputs_shown = 20;
constexpr std::size_t stderr_lines_shown = 10;

std::string_view kind_of(const Fault& fault) {
  constexpr auto kinds = words("cannot-start", "hang", "crash", "junk", "flood");
  if (fault.trouble) return kinds[index_of(*fault.trouble)];
  return fault.difference->field == "error" ? "port-error" : "mismatch";
}

std::string message_of(const Fault& fault) {
  if (!fault.difference) return fault.message;
  if (fault.difference->field == "error") return "the port replied with the error " + fault.difference->got;
  return fmt::format("`{}` differs", fault.difference->field);
}

std::string brief(std::string_view line, std::size_t longest = 300) {
  return content::printable(line.substr(0, longest)) + (line.size() > longest ? "..." : "");
}

std::string inputs_text(const Failure& failure) {
  const auto* play = std::get_if<Play>(&failure.where.task);
  if (play == nullptr || play->script.inputs.empty())
    return failure.fault.request.empty() ? "" : "  request: " + brief(failure.fault.request) + '\n';
  const Pack& pack = play->content->pack;
  const std::vector<Input>& inputs = play->script.inputs;
  std::string text = fmt::format("  seed {}, difficulty {}, {}", play->script.seed,
                                 content::ticked(pack.difficulties[play->script.difficulty].name),
                                 counted(std::ssize(inputs), "input"));
  if (failure.is_of_another_run) {
    text += " (a shorter example, from another run)";
  } else if (failure.first_found_at > inputs.size()) {
    text += fmt::format(" (shrunk from {})", failure.first_found_at);
  }
  text += inputs.size() > inputs_shown ? fmt::format("; the last {}:\n", inputs_shown) : "\n";
  const std::size_t width = std::max<std::size_t>(std::to_string(inputs.size()).size(), 3);
  for (std::size_t index = inputs.size() - std::min(inputs.size(), inputs_shown); index < inputs.size(); ++index) {
    text += fmt::format("  {}{:>{}}  {}\n", index + 1 == inputs.size() ? '>' : ' ', index + 1, width,
                        brief(engine::input_text(pack, inputs[index])));
  }
  return text;
}

std::string stderr_tail(const std::string& complaints) {
  std::vector<std::string> lines;
  std::istringstream stream(complaints);
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  std::string text = lines.empty() ? "" : "  = its stderr ends:\n";
  for (std::size_t index = lines.size() - std::min(lines.size(), stderr_lines_shown); index < lines.size(); ++index) {
    text += "    | " + brief(lines[index]) + '\n';
  }
  return text;
}

std::string sides_text(const Difference& difference) {
  constexpr std::size_t longest_event = 1000;
  const std::string expected = brief(difference.expected_event, longest_event);
  const std::string got = brief(difference.got_event, longest_event);
  const bool is_whole_event = !expected.empty() && difference.field.find('.') == std::string::npos;
  std::string values = fmt::format("  = reference: {}\n  = port:      {}\n",
                                   is_whole_event ? expected : content::printable(difference.expected),
                                   is_whole_event ? got : content::printable(difference.got));
  if (expected.empty() || is_whole_event) return values;
  return values + fmt::format("  = the reference's event: {}\n  = the port's event:      {}\n", expected, got);
}

std::string failure_text(const Failure& failure, const SavedRun& saved, bool colour) {
  const Fault& fault = failure.fault;
  std::string text =
      fmt::format("{}: {}{}\n  --> suite `{}`: {}{}\n", fault_head(kind_of(fault), false, colour),
                  fault.inputs > 0 ? fmt::format("step {}: ", fault.inputs) : "", content::printable(message_of(fault)),
                  name_of(failure.where.suite), content::printable(failure.where.name),
                  saved.line ? fmt::format(", line {}", *saved.line) : "");
  text += inputs_text(failure);
  if (kind_of(fault) == "mismatch") text += sides_text(*fault.difference);
  for (const Citation& cited : failure.rules) {
    text += fmt::format("  = {} {}: {} ({})\n", &cited == &failure.rules.front() ? "rule" : "  or", cited.rule,
                        cited.topic, page_of(cited.rule));
  }
  if (!failure.repeats) {
    text += "  = note: this run did not fail again by itself; the port may keep state from one run to the next\n";
  }
  text += stderr_tail(fault.stderr_tail);
  if (saved.pack) text += "  = the reference's side: " + replay_command(*saved.pack, std::nullopt, *saved.trace) + '\n';
  return text + "  = to repeat it: " + saved.repeat + '\n';
}

Json failure_json(const Failure& failure, const SavedRun& saved) {
  const Fault& fault = failure.fault;
  const auto citation = [](const Citation& cited) {
    return Json::Object{{"rule", cited.rule}, {"topic", cited.topic}, {"page", page_of(cited.rule)}};
  };
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json::Object json{
      {"kind", kind_of(fault)},     {"message", message_of(fault)},   {"suite", name_of(failure.where.suite)},
      {"case", failure.where.name}, {"step", fault.inputs},           {"shrunk_from", failure.first_found_at},
      {"repeats", failure.repeats}, {"request", brief(fault.request)}};
  if (fault.difference) {
    json.insert(json.end(), {{"field", fault.difference->field},
                             {"reference", fault.difference->expected},
                             {"port", fault.difference->got},
                             {"reference_event", or_null(fault.difference->expected_event)},
                             {"port_event", or_null(fault.difference->got_event)}});
  }
  json.insert(json.end(), {{"rules", array_of(failure.rules, citation)},
                           {"stderr", fault.stderr_tail},
                           {"trace", saved.trace},
                           {"pack", saved.pack},
                           {"from_another_run", failure.is_of_another_run},
                           {"line", saved.line},
                           {"repeat", saved.repeat}});
  return json;
}

std::string_view name_of_tally(const Tally& tally, const Settings& settings) {
  if (tally.addition) return name_of(*tally.addition);
  if (tally.suite) return name_of(*tally.suite);
  return settings.recorded ? "trace" : "generated";
}

} // namespace

std::string conformance_text(const Settings& settings, const Verdict& verdict, const SavedRun& saved, bool colour) {
  std::string text;
  for (const Tally& tally : verdict.passed) {
    if (tally.cases == 0) continue;
    text += fmt::format("{:<{}} {}{} passed\n", name_of_tally(tally, settings), tally.addition ? 20 : 10,
                        counted(tally.cases, tally.suite ? "vector" : "run"),
                        tally.steps > 0 ? " of " + counted(tally.steps, "step") : "");
  }
  text += cuts_text(saved.cuts, "played");
  if (verdict.failure) {
    return text + failure_text(*verdict.failure, saved, colour) + paint("fail", Ink::red, colour) +
           ": the port does not match the reference\n";
  }
  if (settings.recorded)
    return text + paint("pass", Ink::green, colour) +
           ": the port matched the reference on this trace; nothing else was tested\n";
  if (!verdict.untested.empty()) {
    text += fmt::format(
        "not tested: {}, which the port's `hello` reply does not list under `additions`; it cannot "
        "run a pack that turns them on{}\n",
        content::listed(names_of(verdict.untested), "and"),
        conformance::is_default_of_format_2(verdict.untested.front()) ? ", which most packs of format 2 do" : "");
  }
  return text + fmt::format("{}: the port matched the reference through the suite `{}`\n",
                            paint("pass", Ink::green, colour), name_of(settings.suite));
}

std::string conformance_json(const Settings& settings, const Verdict& verdict, const SavedRun& saved) {
  const auto tally = [&](const Tally& one) {
    return Json::Object{{"suite", name_of_tally(one, settings)}, {"cases", one.cases}, {"steps", one.steps}};
  };
  return printed(
      Json::Object{{"verdict", verdict.failure ? "fail" : "pass"},
                   {"suite", name_of(settings.suite)},
                   {"seed", std::to_string(settings.seed)},
                   {"passed", array_of(verdict.passed, tally)},
                   {"additions", array_of(settings.recorded ? additions_of(settings.pack->pack) : verdict.tested,
                                          name_of<Addition>)},
                   {"untested_additions", array_of(verdict.untested, name_of<Addition>)},
                   {"cut_lines", cuts_json(saved.cuts)},
                   {"failure", verdict.failure ? failure_json(*verdict.failure, saved) : Json()}});
}

} // namespace muster::cli

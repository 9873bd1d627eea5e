#include "commands.hpp"

#include "cli/explain/explanations.hpp"
#include "cli/formats/json.hpp"
#include "cli/load.hpp"
#include "rules/guarantee.hpp"

#include <fmt/format.h>

#include <ostream>

namespace muster::cli {
namespace {

std::string wrapped(std::string_view text) {
  constexpr std::size_t width = 96;
  std::string lines;
  while (text.size() > width) {
    const std::size_t end = text.rfind(' ', width);
    lines += fmt::format("  {}\n", text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  return lines + fmt::format("  {}\n", text);
}

std::string indented(std::string_view text) {
  std::string lines;
  for (const char c : text) lines.append(lines.empty() || lines.back() == '\n' ? "    " : "").push_back(c);
  return lines;
}

std::string example_text(const PackExample& example) {
  return fmt::format("  `muster check{}` reports it for this pack:\n\n{}", example.strict ? " --strict" : "",
                     indented(failing_pack(example)));
}

std::string example_text(const TraceExample& example) {
  return wrapped(fmt::format("No pack can break this, only a faulty director. {}", example.story)) +
         fmt::format("\n    the host sends   {}\n    the trace shows  {}\n", example.input, example.wrong);
}

bool can_be_waived(const Explanation& explanation) {
  const std::optional<Guarantee> guarantee = find_guarantee(explanation.code);
  return guarantee ? promise_of(*guarantee).waivable : explanation.subject == Subject::warning;
}

std::string explanation_text(const Explanation& explanation, bool colour) {
  const auto heading = [colour](std::string_view text) { return '\n' + paint(text, Ink::bold, colour) + '\n'; };
  const auto mend = [colour](const auto& example) {
    return fmt::format("\n    {}\n    {}\n", paint(fmt::format("- {}", example.wrong), Ink::red, colour),
                       paint(fmt::format("+ {}", example.right), Ink::green, colour));
  };
  const std::string title =
      fmt::format("{}[{}]: {}", name_of(explanation.subject), explanation.code, explanation.summary);
  return paint(title, Ink::bold, colour) + '\n' + heading("Why") + wrapped(explanation.reason) +
         wrapped(can_be_waived(explanation) ? "A pack can waive it, with a reason." : "It cannot be waived.") +
         heading("Example") +
         std::visit([](const auto& example) { return example_text(example); }, explanation.example) + heading("Fix") +
         wrapped(explanation.fix) + std::visit(mend, explanation.example);
}

Json example_json(const PackExample& example) {
  return Json::Object{{"failing", failing_pack(example)}, {"fixed", fixed_pack(example)}, {"strict", example.strict}};
}

Json example_json(const TraceExample& example) {
  return Json::Object{
      {"story", example.story}, {"input", example.input}, {"faulty", example.wrong}, {"correct", example.right}};
}

Json explanation_json(const Explanation& explanation) {
  return Json::Object{{"code", explanation.code},
                      {"kind", name_of(explanation.subject)},
                      {"summary", explanation.summary},
                      {"waivable", can_be_waived(explanation)},
                      {"reason", explanation.reason},
                      {"example", std::visit([](const auto& each) { return example_json(each); }, explanation.example)},
                      {"fix", explanation.fix}};
}

std::string list_text() {
  std::string text;
  for (const Explanation& explanation : explanations())
    text += fmt::format("{:<18} {:<10} {}\n", explanation.code, name_of(explanation.subject), explanation.summary);
  return text + "\n`muster explain CODE` gives the reason, an example and the fix.\n";
}

const Explanation& explanation_of(const std::string& code) {
  if (const Explanation* found = find_explanation(code)) return *found;
  std::vector<std::string_view> known;
  for (const Explanation& explanation : explanations()) known.push_back(explanation.code);
  refuse_name("code", code, known);
}

} // namespace

Status run(const ExplainCommand& command, const Console& console) {
  const bool json = command.format == Format::json;
  if (command.code.empty()) {
    console.out << (json ? printed(Json::Object{{"codes", array_of(explanations(), explanation_json)}}) : list_text());
  } else {
    const Explanation& explanation = explanation_of(command.code);
    console.out << (json ? printed(explanation_json(explanation)) : explanation_text(explanation, console.colour_out));
  }
  return Status::ok;
}

} // namespace muster::cli

#include "replay_shown.hpp"

#include "cli/breaches.hpp"
#include "cli/hashes.hpp"
#include "content/compile.hpp"

#include <fmt/format.h>

#include <array>

namespace muster::cli {
namespace {

std::string history_of(const Shown& shown) {
  return fmt::format("{} since this trace showed {}: {}", shown.outdated, shown_head(shown, false),
                     shown.shows.message);
}

} // namespace

std::optional<Shown> shown_by(const std::string& header_text, const engine::Header& header,
                              const content::Reading& reading, const Console& console) {
  std::optional<engine::Shows> shows;
  try {
    shows = engine::read_shows(header_text);
  } catch (const engine::BadLine& bad) {
    print_warning(console, fmt::format("the header's `shows` is ignored: {}", bad.what()));
  }
  if (!shows) return std::nullopt;
  Shown shown{*shows};
  if (header.pack_hash && header.pack_hash != content::pack_hash(reading.document->pack)) {
    shown.outdated = "the pack has changed";
  } else if (shows->checks_hash && shows->checks_hash != checks_hash(reading.text)) {
    shown.outdated = "the pack's `expect`, `waive` or `warn` has changed";
  }
  return shown;
}

bool is_complaint(const Shown& shown) {
  return shown.shows.severity == engine::Gravity::error || shown.shows.severity == engine::Gravity::warning;
}

bool fails(const Shown& shown) { return shown.outdated.empty() && shown.shows.severity == engine::Gravity::error; }

std::string shown_head(const Shown& shown, bool colour) {
  constexpr std::array inks{Ink::red, Ink::yellow, Ink::yellow, Ink::bold};
  const engine::Shows& shows = shown.shows;
  return paint(fmt::format("{}[{}]", name_of(shows.severity), shows.code), inks[index_of(shows.severity)], colour);
}

std::string shown_text(const Shown& shown, bool colour) {
  const std::string where = fmt::format("line {}: ", shown.line.value_or(1));
  if (!shown.outdated.empty())
    return fmt::format("{}: {}{}\n", paint("history", Ink::bold, colour), where, history_of(shown));
  return fmt::format("{}: {}{}\n{}", shown_head(shown, colour), where, shown.shows.message,
                     cause_and_fix_text(shown.shows.cause, shown.shows.fix));
}

Json shown_json(const Shown& shown) {
  const engine::Shows& shows = shown.shows;
  return Json::Object{{"severity", name_of(shows.severity)},
                      {"code", shows.code},
                      {"line", shown.line},
                      {"message", shows.message},
                      {"cause", shows.cause},
                      {"fix", shows.fix},
                      {"current", shown.outdated.empty()},
                      {"fails", fails(shown)}};
}

page::Mark shown_mark(const Shown& shown) {
  const engine::Shows& shows = shown.shows;
  if (!shown.outdated.empty()) return {.id = "history", .message = history_of(shown), .fails = false, .opens = true};
  const bool is_warning = shows.severity == engine::Gravity::warning;
  const bool is_waived = shows.severity == engine::Gravity::waived;
  return {.id = shows.code,
          .message = is_warning ? shown_head(shown, false) + ": " + shows.message : shows.message,
          .waived = is_waived,
          .cause = shows.cause,
          .fix = shows.fix,
          .fails = fails(shown) || is_waived,
          .opens = true};
}

} // namespace muster::cli

#include "event_log.hpp"

#include "content/text.hpp"
#include "content/utf8.hpp"
#include "engine/trace/clears.hpp"

#include <fmt/format.h>

namespace muster::page {
namespace {

constexpr Int most_entries = 3000; ///< of one topic
constexpr std::size_t longest_entry = 200;

std::optional<Topic> topic_of(const Action& action) {
  using namespace input;
  if (is_any<Party>(action)) return Topic::party;
  if (is_any<StartStage, BossEntered, input::BossPhase, Reset>(action)) return Topic::stages;
  if (is_any<PlacementFailed>(action)) return Topic::arrivals;
  if (is_any<input::Order, input::Stance>(action)) return Topic::squads;
  if (is_any<Observe>(action)) return Topic::detail;
  return std::nullopt;
}

/// Whether the event changes a squad's state. `SquadChanged` is also sent when only the squad's destination changes.
bool is_new_state(const Event& event, const Scene& scene) {
  const auto* changed = std::get_if<event::SquadChanged>(&event);
  const auto squad = changed != nullptr ? scene.squads.find(changed->group) : scene.squads.end();
  return squad != scene.squads.end() && squad->second.changed_at == scene.figures.line;
}

Topic topic_of(const Event& happened, const Scene& scene) {
  using namespace event;
  if (is_any<ProfileStarted>(happened)) return Topic::stages;
  if (is_any<DirectorStarted, DirectorStopped>(happened)) return Topic::directors;
  if (is_any<Summoned>(happened)) return Topic::summons;
  if (is_any<SummonDenied>(happened)) return Topic::denials;
  if (is_any<CueFired, Cued>(happened)) return Topic::cues;
  if (is_any<Purchased>(happened)) return Topic::purchases;
  if (is_any<Skipped>(happened)) return Topic::skips;
  if (is_any<Born, Cancelled, PlacementRefused>(happened)) return Topic::arrivals;
  if (is_any<Died, Removed>(happened)) return Topic::deaths;
  if (is_any<Joined, Left, SupportStarted, SupportEnded>(happened) || is_new_state(happened, scene))
    return Topic::squads;
  return Topic::detail;
}

Int director_of(const Event& happened) {
  if (const auto* purchased = std::get_if<event::Purchased>(&happened)) return number_of(purchased->director);
  if (const auto* skipped = std::get_if<event::Skipped>(&happened)) return number_of(skipped->director);
  return none;
}

/// Cuts the middle out of a long sentence, since its figures stand at its end.
std::string shortened(std::string text) {
  constexpr std::size_t ending = 40;
  if (content::skip_code_points(text, longest_entry).empty()) return text;
  const std::size_t from = text.size() - content::skip_code_points(text, longest_entry - ending).size();
  std::size_t to = text.size() - ending;
  while ((static_cast<unsigned char>(text[to]) & 0xC0U) == 0x80U) --to; // to the start of a code point
  return text.replace(from, to - from, "…");
}

void add_sentence(EventLog& log, Topic topic, const Figures& after, std::string sentence, Int director = none) {
  TopicCount& counts = log.topics[index_of(topic)];
  if (counts.seen % counts.stride == 0) {
    log.entries.push_back(
        {after.line, after.elapsed, after.t, topic, counts.seen, shortened(std::move(sentence)), director});
  }
  if (++counts.seen <= most_entries * counts.stride) return;
  counts.stride *= 2;
  std::erase_if(log.entries,
                [&](const Entry& entry) { return entry.topic == topic && entry.ordinal % counts.stride != 0; });
}

/// Logs one sentence under `topic`. `part()` returns a copy of the line with only its input, or only one event.
void add_entry(EventLog& log, Topic topic, const Figures& after, auto part, Int director = none) {
  TopicCount& counts = log.topics[index_of(topic)];
  // The describer learns each enemy's kind from the other topics, so only these two may skip it when not kept.
  if (counts.seen % counts.stride != 0 && (topic == Topic::detail || topic == Topic::squads)) {
    ++counts.seen;
    return;
  }
  std::vector<std::string> sentences = log.describer.describe(part());
  if (!sentences.empty()) add_sentence(log, topic, after, std::move(sentences.front()), director);
}

/// No event tells of a rest, so the log says at a clear who will rest.
void add_rests(EventLog& log, const Pack& pack, const Scene& scene) {
  std::string rests;
  for (const auto& [id, director] : scene.directors) {
    if (director.profile == none) continue;
    const Profile& profile = pack.profiles[ProfileId{director.profile}];
    if (profile.rest == Millis{0}) continue;
    rests += fmt::format("{}{} rests for {} s", rests.empty() ? "" : ", ", content::printable(profile.name),
                         content::format_seconds(profile.rest));
  }
  if (!rests.empty()) add_sentence(log, Topic::rests, scene.figures, "no enemy is left: " + rests);
}

} // namespace

void log_line(EventLog& log, const Pack& pack, const engine::Line& line, const Scene& scene) {
  const Figures& after = scene.figures;
  if (was_ignored(line)) return add_entry(log, Topic::detail, after, [&] { return line; });
  for (const PlayerId player : scene.left)
    add_sentence(log, Topic::leaves, after, fmt::format("player {} leaves", number_of(player)));
  for (const PlayerId player : scene.joined)
    add_sentence(log, Topic::joins, after, fmt::format("player {} joins", number_of(player)));
  if (const std::optional<Topic> topic = topic_of(line.in.action)) {
    add_entry(log, *topic, after, [&] { return engine::Line{line.in, {}, line.totals}; });
  }
  for (const Event& event : line.out) {
    add_entry(
        log, topic_of(event, scene), after,
        [&] {
          return engine::Line{{input::Advance{}}, {event}, line.totals};
        },
        director_of(event));
  }
  if (engine::is_clear(line)) add_rests(log, pack, scene);
}

} // namespace muster::page

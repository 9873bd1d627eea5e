#include "event_log.hpp"

#include "content/utf8.hpp"

namespace muster::page {
namespace {

constexpr Int most_entries = 3000; ///< of one topic
constexpr std::size_t longest_entry = 200;

template <class... Types> bool is_any(const auto& variant) { return (std::holds_alternative<Types>(variant) || ...); }

std::optional<Topic> topic_of(const Action& action) {
  using namespace input;
  if (is_any<Party>(action)) return Topic::party;
  if (is_any<StartStage, BossEntered, Reset>(action)) return Topic::stages;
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
  if (is_any<CueFired, Cued>(happened)) return Topic::cues;
  if (is_any<Purchased>(happened)) return Topic::purchases;
  if (is_any<Skipped>(happened)) return Topic::skips;
  if (is_any<Born, Cancelled, PlacementRefused>(happened)) return Topic::arrivals;
  if (is_any<Died, Removed>(happened)) return Topic::deaths;
  if (is_any<Joined, Left, SupportStarted, SupportEnded>(happened) || is_new_state(happened, scene))
    return Topic::squads;
  return Topic::detail;
}

std::string shortened(std::string text) {
  const std::size_t rest = content::skip_code_points(text, longest_entry).size();
  if (rest > 0) text.replace(text.size() - rest, rest, "…");
  return text;
}

/// Logs one sentence under `topic`. `part()` returns a copy of the line with only its input, or only one event.
void add_entry(EventLog& log, Topic topic, const Figures& after, auto part) {
  TopicCount& counts = log.topics[index_of(topic)];
  const bool kept = counts.seen % counts.stride == 0;
  // The describer learns each enemy's kind from the other topics, so only these two may skip it when not kept.
  if (!kept && (topic == Topic::detail || topic == Topic::squads)) {
    ++counts.seen;
    return;
  }
  std::vector<std::string> sentences = log.describer.describe(part());
  if (sentences.empty()) return;
  if (kept) {
    log.entries.push_back(
        {after.line, after.elapsed, after.t, topic, counts.seen, shortened(std::move(sentences.front()))});
  }
  if (++counts.seen <= most_entries * counts.stride) return;
  counts.stride *= 2;
  std::erase_if(log.entries,
                [&](const Entry& entry) { return entry.topic == topic && entry.ordinal % counts.stride != 0; });
}

} // namespace

void log_line(EventLog& log, const engine::Line& line, const Scene& scene) {
  const Figures& after = scene.figures;
  if (was_ignored(line)) return add_entry(log, Topic::detail, after, [&] { return line; });
  if (const std::optional<Topic> topic = topic_of(line.in.action)) {
    add_entry(log, *topic, after, [&] { return engine::Line{line.in, {}, line.totals}; });
  }
  for (const Event& event : line.out) {
    add_entry(log, topic_of(event, scene), after, [&] {
      return engine::Line{{input::Advance{}}, {event}, line.totals};
    });
  }
}

} // namespace muster::page

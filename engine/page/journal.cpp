#include "journal.hpp"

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

/// A squad also announces each new place to go in the same state.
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

/// `part` gives a line with only the input, or only one event.
void tell(Journal& journal, Topic topic, const Figures& after, auto part) {
  Thread& thread = journal.threads[index_of(topic)];
  const bool kept = thread.told % thread.stride == 0;
  // The storyteller must hear the other topics, kept or not, to know who is who.
  if (!kept && (topic == Topic::detail || topic == Topic::squads)) {
    ++thread.told;
    return;
  }
  std::vector<std::string> sentences = journal.storyteller.tell(part());
  if (sentences.empty()) return;
  if (kept) {
    journal.entries.push_back(
        {after.line, after.elapsed, after.t, topic, thread.told, shortened(std::move(sentences.front()))});
  }
  if (++thread.told <= most_entries * thread.stride) return;
  thread.stride *= 2;
  std::erase_if(journal.entries,
                [&](const Entry& entry) { return entry.topic == topic && entry.ordinal % thread.stride != 0; });
}

} // namespace

void write_up(Journal& journal, const engine::Line& line, const Scene& scene) {
  const Figures& after = scene.figures;
  if (!line.out.empty() && is_any<event::Ignored>(line.out.front())) {
    return tell(journal, Topic::detail, after, [&] { return line; });
  }
  if (const std::optional<Topic> topic = topic_of(line.in.action)) {
    tell(journal, *topic, after, [&] { return engine::Line{line.in, {}, line.totals}; });
  }
  for (const Event& event : line.out) {
    tell(journal, topic_of(event, scene), after, [&] {
      return engine::Line{{input::Advance{}}, {event}, line.totals};
    });
  }
}

} // namespace muster::page

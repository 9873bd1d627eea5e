// The story of a run, by topic. A topic with too much to tell is thinned evenly, and leaves the others whole.
#pragma once

#include "engine/trace/story.hpp"
#include "scene.hpp"

#include <array>

namespace muster::page {

enum class Topic { stages, party, cues, purchases, skips, arrivals, deaths, squads, detail };

inline constexpr auto topic_names =
    words("stages", "party", "cues", "purchases", "skips", "arrivals", "deaths", "squads", "detail");

struct Entry {
  Int line = 0;
  Int elapsed = 0;
  Int t = 0;
  Topic topic{};
  Int ordinal = 0; ///< within its topic
  std::string text;
};

struct Thread {
  Int told = 0;
  Int stride = 1; ///< one in this many is kept
};

struct Journal {
  engine::Storyteller storyteller;
  std::vector<Entry> entries;
  std::array<Thread, topic_names.size()> threads;
};

/// `scene` has followed the line.
void write_up(Journal& journal, const engine::Line& line, const Scene& scene);

} // namespace muster::page
